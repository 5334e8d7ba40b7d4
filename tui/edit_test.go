package tui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"robotsview/internal/input/cases"
	"robotsview/internal/launch"
	"robotsview/internal/safefile"
	"robotsview/internal/source"
	"robotsview/internal/test/testenv"
)

func TestTheVerdictFollowsEachEdit(t *testing.T) {
	const text = "\uFEFFUser-agent: *\r\nDisallow:\t/cart # \xff\r\n"
	d := driveText(t, text, "/cart").shows("!DRAFT")
	d.keys("tab tab space").shows("DRAFT", "ALLOWED", "it was BLOCKED", "Changes 1").keys("space").shows("!DRAFT")
	d.keys("e left left left left").types("s").shows("ALLOWED").keys("esc").holds(text)
	d.keys("e home delete").types("d").keys("enter").holds(strings.Replace(text, "Dis", "dis", 1))
	d.keys("a").types("Allow: /car").shows("BLOCKED").types("t").shows("ALLOWED").keys("enter")
	d.keys("d u u u").holds(text).shows("!DRAFT").keys("U U").shows("Allow: /cart")
	d.keys("a")
	d.send(tea.PasteMsg{Content: "Disallow: /x\rDisallow: /y\r"})
	if !strings.Contains(d.file.document().File.Text(), "\r\nDisallow: /x\r\nDisallow: /y\r\n") {
		t.Errorf("pasted into %q", d.file.document().File.Text())
	}
}

func TestALineAndItsVerdictShowInOneFrame(t *testing.T) {
	d := driveText(t, star+"Disallow: /car\n", "/carx").keys("tab tab G e x").shows("BLOCKED")
	d.Update(keyNamed("y")) // no background work runs
	d.shows("Disallow: /carxy", "ALLOWED")
}

func TestTheLastKeyInALineIsNeverLost(t *testing.T) {
	const text = star + "Disallow: /a\n"
	for name, keys := range map[string]string{"a proved edit": "B u e", "a reload": "r"} {
		t.Run(name, func(t *testing.T) {
			d := driveFile(t, testenv.Write(t, "robots.txt", text), "/b").keys("tab tab G")
			for key := range strings.FieldsSeq(keys + " e") {
				d.send(keyNamed(key))
			}
			d.Update(keyNamed("x"))
			d.until(func() bool { return !d.file.proof.Running() && !d.opener.job.Running() })
			d.holds(star + "Disallow: /ax\n")
		})
	}
}

func TestEveryViewFollowsALineThatIsTyped(t *testing.T) {
	d := drive(t, launch.Options{Document: source.FromText("robots.txt", star+"Disallow: /x\n")}, 200, 60)
	d.keys("tab tab G e").shows("✓ Googlebot", "all may crawl")
	d.keys("backspace").shows("BLOCKED", "✗ Googlebot", "!✓ Googlebot", "!all may crawl")
}

func TestALastLineThatIsClearedKeepsItsRow(t *testing.T) {
	for text, want := range map[string]int{star + "Allow: /a": 4, "Allow: /a": 3} {
		d := driveText(t, text, "").keys("tab tab G e ctrl+u").shows("!The file is empty")
		d.types("#").shows("#").holds(strings.Replace(text, "Allow: /a", "#", 1))
		if got := d.View().Cursor.Y; got != want {
			t.Errorf("%q: the cursor is in row %d, want %d", text, got, want)
		}
	}
}

func TestAClearedLineBetweenMixedLineEndsHidesNoRule(t *testing.T) {
	d := driveText(t, "User-agent: *\rAllow: /b\nDisallow: /a\n", "/a").keys("tab tab g down e ctrl+u")
	d.shows("3   Disallow: /a", "BLOCKED by line 3").keys("enter").holds("User-agent: *\r\n\nDisallow: /a\n")
	driveText(t, "#\r# b\n\n# c", "").keys("tab tab down d").holds("#\r\n\n# c")
}

func TestAnOldFindingIsNotShownOnAnotherLine(t *testing.T) {
	d := driveText(t, "Disallow: /a\n# a comment\n"+star, "").keys("tab tab g").shows("1 E Disallow", "error: ")
	d.Update(keyNamed("d")) // the new findings never arrive
	d.shows("1   # a comment", "!error: ")
}

func TestEnterOnARule(t *testing.T) {
	d := driveText(t, star+"Allow: /a\nDisallow: /a**\nDisallow: b\nUser-agent: FooBot\nDisallow: /*.pdf$", "").keys("tab tab")
	d.keys("down enter").shows("Line 2 never wins: line 3").keys("down down enter").shows("matches no path")
	d.keys("G enter").shows("as FooBot", "/x.pdf", "BLOCKED")
}

func TestBlockAndAllowThisPath(t *testing.T) {
	d := driveText(t, star+"Disallow: /x\n", "/a").keys("tab B u").shows("For whom?")
	d.keys("e").holds(star+"Disallow: /x\nDisallow: /a$\n").shows("BLOCKED", "1 change, newly blocked")
	d.keys("B u e").shows("already does that").keys("A u a").shows("ALLOWED", "follows its own group")
	if text := d.file.document().File.Text(); !strings.HasSuffix(text, "Disallow: /x\nDisallow: /a$\n\nUser-agent: Googlebot\nDisallow: /x\n") || !strings.Contains(text, "Applebot") {
		t.Errorf("the draft is %q", text)
	}
}

func TestFindingsRepairAndChanges(t *testing.T) {
	d := driveText(t, star+"Crawl-delay: 5\nUser-agent: Pest\nDisallow: /\n", "/typed").shows("1 error", "1 E")
	d.keys("ctrl+t ctrl+t tab").shows("Two groups have become one", "!/typed")
	d.keys("f").shows("No mistakes", "ALLOWED").keys("ctrl+t ctrl+t ctrl+t").shows("newly allowed for Googlebot", "it was BLOCKED")
	d.keys("u").shows("1 error", "No edits yet")
}

func TestStaleWorkIsDropped(t *testing.T) {
	d := driveText(t, star+"Disallow: /a\n", "/a").keys("tab tab")
	_, stale := d.Update(keyNamed("space"))
	var outcomes []tea.Msg
	for _, cmd := range stale().(tea.BatchMsg) {
		outcomes = append(outcomes, cmd())
	}
	d.keys("u")
	for _, msg := range outcomes {
		d.send(msg)
	}
	d.shows("!Changes 1")
}

func TestURLsFlip(t *testing.T) {
	d := driveText(t, star+"Disallow: /a\nDisallow: /b\n", "").keys("tab L").types(testenv.Write(t, "u.txt", "/a1\n/a2\n/b\n/c\n")).keys("enter")
	d.shows("3 blocked, 1 allowed", "2× Disallow: /a", "!  /a2").keys("enter").shows("  /a2")
	d.keys("/").types("b").shows("1 blocked, 0 allowed").keys("esc tab g down space ctrl+t ctrl+t").shows("2 of 4 listed URLs change", "/a  no longer applies")
	d.keys("L").types(testenv.Write(t, "u.xlsx", "PK\x03\x04")).keys("enter").shows("Load a list", "u.xlsx: ").keys("esc").shows("URLs 4")
}

func TestPins(t *testing.T) {
	path := filepath.Join(t.TempDir(), "cases.csv")
	d := driveText(t, star+"Disallow: /a\n", "/a").keys("tab p esc down tab p q").shows("unsaved pins")
	d.keys("s").types(path).keys("enter")
	if !d.leaving {
		t.Error("it did not go on to quit")
	}
	if got := testenv.Read(t, path); got != cases.Header+"/a,Googlebot,google,blocked,2,Disallow: /a\n/a,bingbot,bing,blocked,2,Disallow: /a\n" {
		t.Errorf("saved %q", got)
	}
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := safefile.Write(path, text); err != nil {
		t.Fatal(err)
	}
}

func TestAFileThatChangesOnDisk(t *testing.T) {
	path := testenv.Write(t, "robots.txt", star)
	d := driveFile(t, path, "/b")
	for _, rule := range []string{"Disallow: /a\n", "Disallow: /b\n"} {
		write(t, path, star+rule)
		d.until(func() bool { return d.file.document().File.Text() == star+rule })
	}
	d.settle()
	d.shows("BLOCKED", "1 change", "!DRAFT")

	d.keys("tab tab G space")
	write(t, path, star+"Disallow: /c\n")
	d.until(func() bool { return d.file.disk.newer != nil })
	d.holds(star + "# Disallow: /b\n").shows("changed on disk").keys("ctrl+s").shows("Overwrite?")
	d.keys("esc")
	if testenv.Read(t, path) != star+"Disallow: /c\n" {
		t.Fatal("it was overwritten")
	}
	d.keys("ctrl+s o").shows("Saved", "!DRAFT", "!changed on disk")
	if got := testenv.Read(t, path); got != star+"# Disallow: /b\n" {
		t.Errorf("saved %q", got)
	}
}

func TestEditsAreNeverLostUnasked(t *testing.T) {
	path := testenv.Write(t, "robots.txt", star)
	d := driveFile(t, path, "").keys("tab tab space")
	d.keys("r").shows("Unsaved edits").keys("c o").types(path).keys("enter").shows("Unsaved edits").keys("esc").holds("# " + star)
	if err := os.RemoveAll(filepath.Dir(path)); err != nil {
		t.Fatal(err)
	}
	d.keys("q s").shows("Not saved").keys("esc").holds("# " + star)
	d.keys("ctrl+c")
	if d.leaving {
		t.Fatal("it quit without asking")
	}
	d.keys("ctrl+c")
	if !d.leaving {
		t.Error("it asked twice")
	}
}

func TestAFetchedDraftIsSavedUnderAName(t *testing.T) {
	path := testenv.Write(t, "mine.txt", "precious")
	d := driveSite(t, serve(t, map[string]string{"/robots.txt": star})).keys("tab tab space ctrl+s")
	d.types(path).keys("enter").shows("Overwrite?").keys("o").shows("saved as mine.txt", "!DRAFT")
	d.keys("q")
	if !d.leaving || testenv.Read(t, path) != "# "+star {
		t.Errorf("saved %q", testenv.Read(t, path))
	}
}

func TestSavingAsItsOwnFileByAnotherName(t *testing.T) {
	path := testenv.Write(t, "robots.txt", star)
	d := driveFile(t, path, "").keys("tab tab space W").types(filepath.Dir(path) + "/./robots.txt").keys("enter o").shows("!DRAFT")
	d.keys("u q").shows("unsaved edits")
}

func TestEditsByIntent(t *testing.T) {
	const ban = "\nUser-agent: GPTBot\nDisallow: /\n"
	d := driveText(t, star+"Disallow: /x\n", "/a/b").keys("tab B f e").holds(star + "Disallow: /x\nDisallow: /a/\n").keys("u")
	d.keys("t t tab tab /").types("gptbot").keys("enter down B enter").holds(star + "Disallow: /x\n" + ban).shows("blocked on every path: GPTBot")
	d.keys("A w").holds(star + "Disallow: /x\n")

	d = driveText(t, star, "").keys("tab g down down B").shows("all of AI training").keys("enter").shows("on every path: GPTBot, ClaudeBot")
	d.keys("u").holds(star)
}

func TestDeadRulesAreRemoved(t *testing.T) {
	const text = star + "Disallow: /a\nDisallow: /a/1\nDisallow: /a/2\n"
	d := driveText(t, text, "").keys("tab tab G f").holds(star + "Disallow: /a\nDisallow: /a/1\n")
	d.keys("u D").holds(star + "Disallow: /a\n").shows("Removed 2 rules").keys("u").holds(text)
}

func TestTheReportOfADraftIsSaved(t *testing.T) {
	path := filepath.Join(t.TempDir(), "report.md")
	driveText(t, star+"Disallow: /a\n", "").keys("tab tab R").shows("no changes").keys("G space R s").types(path).keys("enter").shows("Saved")
	if got := testenv.Read(t, path); !strings.Contains(got, "| newly allowed | old | 2 | `Disallow: /a` |") || !strings.Contains(got, "+# Disallow: /a") {
		t.Errorf("got %s", got)
	}
}

func TestALineCanStillBeCancelledAfterHelp(t *testing.T) {
	const text = star + "Disallow: /a\n"
	d := driveText(t, text, "/a").keys("tab tab G e x f1").shows("Marks")
	d.keys("esc ctrl+r y").shows("Disallow: /axy", "forced").keys("esc").shows("!DRAFT").holds(text)
}

func TestRulesThatArePastedIntoTheSourceGetAHint(t *testing.T) {
	d := driveText(t, star, "/a").keys("tab tab")
	d.send(tea.PasteMsg{Content: "Disallow: /a\nDisallow: /b\n"})
	d.shows("press a and paste").keys("a").send(tea.PasteMsg{Content: "Disallow: /a\nDisallow: /b\n"})
	d.holds(star + "Disallow: /a\nDisallow: /b\n")
}

func TestOnlyEditsOfALargeFileAskForACollection(t *testing.T) {
	for size, want := range map[int]int{100: 0, 800_000: 3} {
		d := driveText(t, star+strings.Repeat("#\n", size/2), "").keys("tab tab g e")
		collections := 0
		for key := range strings.FieldsSeq("x left x left x left x left x left x left x left x left") {
			d.send(keyNamed(key))
			if d.file.recycler.job.Running() {
				collections++
			}
			d.settle()
		}
		if collections != want {
			t.Errorf("%d bytes: %d collections, want %d", size, collections, want)
		}
	}
}
