package tui

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"robotsview/internal/launch"
	"robotsview/internal/source"
	"robotsview/internal/test/testenv"
)

// These are faults that come of state that outlives its file.

func TestSitemapsStayWithTheirSite(t *testing.T) {
	site := serve(t, map[string]string{"/robots.txt": star + "Sitemap: $SITE/map", "/map": "<urlset><url><loc>$SITE/a</loc></url></urlset>"})
	file := testenv.Write(t, "robots.txt", star+"Disallow: /")
	d := driveSite(t, site).keys("tab S").shows("URLs 1")
	d.keys("o").types(file).keys("enter").shows("BLOCKED", "!URLs 1", "!The sitemaps ask")

	// A list that the user named is theirs, and stays.
	d.keys("L").types(testenv.Write(t, "urls.txt", "/a\n/b\n")).keys("enter o").types(site).keys("enter").shows("URLs 2", "2 allowed")
}

func TestReloadAfterACancelledOpen(t *testing.T) {
	site := serve(t, map[string]string{"/robots.txt": star + "Disallow: /theirs"})
	d := driveFile(t, testenv.Write(t, "robots.txt", star), "/mine").keys("tab o").types(site + "/page")
	d.Update(keyNamed("enter")) // its request is never made
	d.keys("esc").shows("Stopped").keys("r").holds(star).shows("/mine")
}

func TestTheWatchOutlivesItsFolder(t *testing.T) {
	path := testenv.Write(t, "robots.txt", star)
	d := driveFile(t, path, "/a")
	if err := os.RemoveAll(filepath.Dir(path)); err != nil {
		t.Fatal(err)
	}
	d.awaits("deleted on disk")
	if err := os.Mkdir(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	write(t, path, star+"Disallow: /a\n")
	d.awaits("BLOCKED").shows("!deleted on disk")
}

func TestAMatchAfterWideCharactersIsInSight(t *testing.T) {
	for _, filler := range []string{"日本語", "é", "\x01"} {
		driveText(t, "# "+strings.Repeat(filler, 40)+"needle"+strings.Repeat("-", 200), "").keys("tab tab /").types("needl").shows("needl").keys("enter").shows("needl")
	}
}

func TestAnyBytesSurviveAnEditOfTheirLine(t *testing.T) {
	random := testenv.NewRandom(1)
	for round := range 150 {
		var line string
		for range random.IntN(12) {
			line += random.Pick(string([]byte{byte(random.IntN(256))}), "\t", "é", "日", "\u009b", "\uFFFD", "\U0010FF41", "\u202e", " ", "a")
		}
		line = "#" + strings.NewReplacer("\r", "", "\n", "").Replace(line)
		path := testenv.Write(t, "robots.txt", star+line+"\r\nDisallow: /\xff")
		d := driveFile(t, path, "").keys("tab tab g down")
		for name := range strings.FieldsSeq("e home < right ctrl+right left end > x backspace enter") {
			d.send(keyNamed(name)) // with no wait for the pause after typing
		}
		want := star + "<" + line + ">\r\nDisallow: /\xff"
		d.holds(want)
		if round >= 5 {
			continue // saving waits for the disk
		}
		d.keys("ctrl+s")
		if got := testenv.Read(t, path); got != want {
			t.Fatalf("saved %q, want %q", got, want)
		}
	}
}

// The parts get a view and return intents, so only these files may name the root.
func TestOnlyTheRootKnowsTheModel(t *testing.T) {
	root := []string{"model.go", "intent.go", "input.go", "actions.go", "view.go"}
	files, _ := filepath.Glob("*.go")
	for _, name := range files {
		if strings.Contains(testenv.Read(t, name), "*"+"Model") && !slices.Contains(root, name) && !strings.HasSuffix(name, "_test.go") {
			t.Errorf("%s takes the root model", name)
		}
	}
}

func TestAResizedDialogLooksAsIfOpenedAtThatSize(t *testing.T) {
	const folder = "/products/category/summer-collection/"
	options := launch.Options{Document: source.FromText("robots.txt", star+"Disallow: /p\nDisallow: "+folder+"*.pdf$\n"), Path: folder + "x.pdf"}
	for _, keys := range []string{"f1 G", "ctrl+x G"} {
		d := drive(t, options, 40, 15).keys(keys)
		d.send(tea.WindowSizeMsg{Width: 80, Height: 24})
		if want := drive(t, options, 80, 24).keys(keys).screen(); d.screen() != want {
			t.Errorf("after %s:\n%s\nwant:\n%s", keys, d.screen(), want)
		}
	}
}

func TestAFilteredGroupTestsTheCrawlerThatMatches(t *testing.T) {
	driveText(t, "User-agent: one\nUser-agent: two\nUser-agent: three\nDisallow: /\n", "").keys("tab /").types("three").shows("Test a path as three")
}
