package lesson_test

import (
	"strings"
	"testing"

	"robotsview/internal/lesson"
	"robotsview/internal/test/testenv"
	"robotsview/robots"
)

func TestFormat1(t *testing.T) {
	stored := testenv.Read(t, "testdata/format-1.txt")
	for _, text := range []string{stored, "\uFEFF" + strings.ReplaceAll(stored, "\n", " \r\n")} {
		l, err := lesson.Load(testenv.Write(t, "lesson.txt", text))
		if err != nil {
			t.Fatal(err)
		}
		first := l.Steps[0]
		if len(l.Steps) != 5 || first.Text != "Here /a is blocked for anyone else by line 4, and `/b` is not." ||
			first.Crawler.Reading != robots.Draft1996 || first.Document.Site != "https://example.com" || !l.Steps[3].SeeksCrawler() {
			t.Errorf("got %+v", l)
		}
	}
}

func TestAnyRightAnswerPasses(t *testing.T) {
	l, err := lesson.Load("testdata/format-1.txt")
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{"/abc/d.pdf": "", "/a": "must be like /*.pdf$", "/a.PDF": "", "/b.pdf": "/b.pdf is allowed", "https://": "Type a path"} {
		if j := l.Steps[2].Judge(lesson.Attempt{Path: path}); j.Right != (want == "") || !strings.Contains(j.Why, want) {
			t.Errorf("%s: got %+v", path, j)
		}
	}
	for rules, disproof := range map[string]string{"Disallow: /\nAllow: /c": "", "Disallow: /b$": "/bx", "Disallow: /b\nAllow: /*.css": "/b.css", "Disallow: /": "/c"} {
		if j := l.Steps[4].Judge(lesson.Attempt{File: robots.Parse("User-agent: *\n" + rules)}); j.Right != (disproof == "") || !j.Right && j.Path != disproof {
			t.Errorf("%q: got %+v, want the path %q", rules, j, disproof)
		}
	}
}

func TestFaultsNameTheirLine(t *testing.T) {
	const start = "title: T\n== file\nUser-agent: *\nDisallow: /a\n"
	for text, want := range map[string]string{
		"== file\n":                              "1: a lesson starts with",
		"title: T\nformat: 2":                    "2: this robotsview reads only format 1",
		"title: T\n== read\ntext: x":             "2: a step needs",
		"title: caf\xe9":                         "1: the line is not valid UTF-8",
		start:                                    "1: the lesson has no step",
		start + "@repeat 9999999 x":              "5: @repeat",
		start + "== quiz":                        `5: "quiz" is no section`,
		start + "== read\ntxet: x":               `6: "txet" is not a key`,
		start + "== read\ntext: x\ntext: y":      "7: text is given twice",
		start + "== read\ntext: {/a is open}":    "6: \"/a is open\" is not of the form",
		start + "== read\ntext: {/a is allowed}": "6: the text says that /a is allowed, but /a is blocked",
		start + "== predict\ntext: x\npath: /a":  "5: this predict step has no answer",
		start + "== predict\ntext: x\npath: /a\nanswer: allowed":               "8: the answer must be the engine's",
		start + "== find\ntext: x\ngoal: ? is blocked\nsolution: /b":           "8: the solution does not pass",
		start + "== find\ntext: x\ngoal: ? is allowed\nsolution: /b\npath: /c": "5: this task is solved before it starts",
		start + "== edit\ntext: x\ngoal: ? is allowed":                         "7: each goal of a find step",
		start + "== edit\ntext: x\ngoal: /a is allowed":                        "5: an edit step needs",
	} {
		if _, err := lesson.Parse("my.txt", text); err == nil || !strings.HasPrefix(err.Error(), "my.txt:"+want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(testenv.Read(f, "testdata/format-1.txt"))
	f.Fuzz(func(t *testing.T, text string) {
		l, _ := lesson.Parse("fuzz", text)
		for _, step := range l.Steps {
			if step.Kind != lesson.Read && (!step.Judge(step.Solved()).Right || step.Judge(step.Opening()).Right) {
				t.Errorf("a task cannot be done, or is done already: %+v", step)
			}
		}
	})
}

func TestNoEditOfTheCoursePassesAWrongFix(t *testing.T) {
	lessons, err := lesson.Course()
	if err != nil {
		t.Fatal(err)
	}
	for _, l := range lessons {
		for _, step := range l.Steps {
			if step.Kind != lesson.Edit {
				continue
			}
			start, token := step.Document.File.Text(), step.Crawler.Token
			wrong := []string{
				"", "User-agent: *\nDisallow: /\n", step.Solution + "Noindex: /thanks\n",
				step.Solution + "\nUser-agent: DuckDuckBot\nDisallow: /\n",
				step.Solution + "\nUser-agent: *\nUser-agent: Googlebot\nDisallow: /$\n",
				step.Solution + "\nUser-agent: *\nUser-agent: Googlebot\nDisallow: /unrelated\n",
			}
			if l.Name == "empty" || l.Name == "merge" {
				wrong = append(wrong, start+"Allow: /products\n", start+"Allow: /products\nAllow: /$\n", start+"User-agent: "+token+"\nAllow: /\n")
			}
			for _, text := range wrong {
				if j := step.Judge(lesson.Attempt{File: robots.Parse(text)}); j.Right || j.Why == "" {
					t.Errorf("%s passes:\n%s", l.Name, text)
				}
			}
			if j := step.Judge(lesson.Attempt{File: robots.Parse(start + "Disalloq: /x\n")}); !strings.Contains(j.Why, "misspelled") {
				t.Errorf("%s says of a typo: %s", l.Name, j.Why)
			}
		}
	}
}
