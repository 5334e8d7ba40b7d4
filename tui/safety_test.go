package tui

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"robotsview/internal/input/cases"
	"robotsview/internal/launch"
	"robotsview/internal/source"
	"robotsview/internal/test/testenv"
	"robotsview/robots"
)

func TestChangesAreProvedInTheForcedReading(t *testing.T) {
	text := star + "Disallow: /a\nAllow: /a\n"
	d := drive(t, launch.Options{Document: source.FromText("robots.txt", text), Path: "/a", Reading: robots.Draft1996}, 80, 24)
	d.shows("BLOCKED").keys("tab tab space T").shows("ALLOWED", "newly allowed", "!Same")
}

func TestAGroupIsSummedUpByProof(t *testing.T) {
	driveText(t, "User-agent: YandexBot\nDisallow: *\nAllow: *\n", "").shows("all allowed", "!fully blocked")
	driveText(t, "User-agent: a\nDisallow: /\nUser-agent: a\nAllow: /\n", "").shows("!fully blocked")
	driveText(t, "User-agent: a\nDisallow: /****\nAllow: /a\n", "").shows("fully blocked")
}

func TestBlockAndAllowSayWhatElseChanges(t *testing.T) {
	own := "User-agent: FooBot\n"
	driveText(t, own+"Disallow: /x\n", "/a").keys("down tab B u").shows("/a is now blocked for FooBot", "No other URL changes")
	driveText(t, own+"Allow: /*a*b*\n", "/a/b").keys("down tab B u").shows("Other URLs change too")
	driveText(t, star+"Disallow: /\n", "/docs/index.html").keys("tab A u e").shows("Other URLs change too", "/docs/.")
	driveText(t, star+"Disallow: /x\n", "/a").keys("tab B u").shows("Googlebot and 3 more").keys("a").shows("Googlebot-Image", "!Applebot and")

	last := "Disallow: /last\n"
	full := own + "Disallow: /\n#" + strings.Repeat("x", robots.ReadLimit-len(own+"Disallow: /\n#\n"+star+last)) + "\n" + star + last
	driveText(t, full, "/some/long/path").keys("down tab A u").shows("grow past 500 KiB")
}

func TestABacktickInARuleIsNoMarkup(t *testing.T) {
	d := drive(t, launch.Options{Document: source.FromText("robots.txt", star+"Disallow: /a`b`\nAllow: /a`b`\n")}, 160, 40)
	d.keys("ctrl+t ctrl+t tab").shows("Disallow: /a`b` never wins: Allow: /a`b` on line 3")
}

func TestNoUsagePreferenceAppliesToABlockedPath(t *testing.T) {
	d := driveText(t, star+"Content-Usage: train-ai=y\nDisallow: /a\n", "/").shows("Content-Usage (line 2)")
	d.types("a").shows("BLOCKED", "!Content-Usage (line 2)")
}

func TestAnUndoneEditOutlivesAReload(t *testing.T) {
	path := testenv.Write(t, "robots.txt", star+"Disallow: /a\n")
	d := driveFile(t, path, "/a").keys("tab tab space")
	write(t, path, star+"Disallow: /theirs\n")
	d.awaits("changed on disk").keys("u").holds(star + "Disallow: /theirs\n")
	d.keys("U").holds(star + "# Disallow: /a\n").keys("ctrl+s").shows("Overwrite?")
}

func TestPinsOfTwoSitesStayApart(t *testing.T) {
	first, second := serve(t, map[string]string{"/robots.txt": star}), serve(t, map[string]string{"/robots.txt": star + "Disallow: /"})
	path := filepath.Join(t.TempDir(), "cases.csv")
	driveSite(t, first+"/a").keys("tab p o").types(second + "/a").keys("enter p P").types(path).keys("enter")
	want := cases.Header + first + "/a,Googlebot,google,allowed,0,\n" + second + "/a,Googlebot,google,blocked,2,Disallow: /\n"
	if got := testenv.Read(t, path); got != want {
		t.Errorf("saved %q", got)
	}
}

func TestQuittingNamesEditsAndPins(t *testing.T) {
	file, pins := testenv.Write(t, "robots.txt", star), filepath.Join(t.TempDir(), "cases.csv")
	d := driveFile(t, file, "/a").keys("tab tab p space ctrl+c").shows("unsaved edits and pins", "1 pin")
	d.keys("s").types(pins).keys("enter")
	if !d.leaving || testenv.Read(t, file) != "# "+star || !strings.Contains(testenv.Read(t, pins), "/a,") {
		t.Errorf("not all was saved:\n%s", d.screen())
	}
}

func TestAURLIsNoNameToSaveUnder(t *testing.T) {
	driveText(t, star, "").keys("tab W").types("https://me:secret@example.com/r").keys("enter").shows("is a URL", "!secret")
}

func TestAWindowsEditorMayHaveSpacesInItsPath(t *testing.T) {
	if got := windowsWords(`"C:\Program Files\Editor\e.exe"  --wait`); !slices.Equal(got, []string{`C:\Program Files\Editor\e.exe`, "--wait"}) {
		t.Errorf("got %q", got)
	}
}
