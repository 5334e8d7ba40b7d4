package tui

import (
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"robotsview/internal/launch"
	"robotsview/internal/lesson"
)

func course(tb testing.TB) []lesson.Lesson {
	tb.Helper()
	// Reading a lesson holds each verdict that its text claims against the engine.
	lessons, err := lesson.Course()
	if err != nil {
		tb.Fatal(err)
	}
	return lessons
}

// answerTask gives an answer with the keys that a learner would use.
func (d *driver) answerTask(step lesson.Step, answer string) {
	switch {
	case step.Kind == lesson.Predict:
		d.types(answer).keys("enter")
	case step.Kind == lesson.Edit:
		d.keys("G" + strings.Repeat(" d", d.file.document().File.LineCount()-1) + " e ctrl+u")
		d.send(tea.PasteMsg{Content: answer})
	case step.SeeksCrawler():
		d.keys("ctrl+g").types(answer).keys("enter enter")
	default:
		d.keys("ctrl+u").types(answer).keys("enter")
	}
}

func wrongAnswer(step lesson.Step) string {
	switch {
	case step.Kind == lesson.Predict:
		return map[string]string{"allowed": "blocked", "blocked": "allowed"}[step.Solution]
	case step.Kind == lesson.Edit:
		return "User-agent: *\nDisallow: /\n"
	case step.SeeksCrawler():
		return step.Crawler.Token
	default:
		return step.Path
	}
}

// fits wants the whole step in sight at 80x24.
func (d *driver) fits() {
	d.tb.Helper()
	if d.file.list.Count > d.file.list.Height {
		d.tb.Errorf("the step does not fit:\n%s", d.screen())
	}
}

func TestEveryLessonCanBePlayed(t *testing.T) {
	lessons := course(t)
	d := drive(t, launch.Options{Lessons: lessons}, 80, 24)
	for _, l := range lessons {
		for _, step := range l.Steps {
			d.shows(l.Title).fits()
			if step.Kind == lesson.Read {
				d.keys("enter")
				continue
			}
			restart := func() {
				course := d.mode.(*lessonTab)
				d.send(course.begin(course.lesson, course.step))
				d.shows("!Right", "!to continue")
			}
			restart()
			if step.Kind == lesson.Predict {
				d.shows("The verdict shows once", "!●")
			}
			d.answerTask(step, wrongAnswer(step))
			d.shows("!Right").fits()
			if step.Kind != lesson.Predict {
				d.shows("Not yet")
			}
			restart()
			d.keys("ctrl+f").shows("Hint").fits()
			d.keys("ctrl+f").shows("Solved for you").fits()
			restart()
			d.answerTask(step, step.Solution)
			d.shows("✓ Right").fits()
			d.keys("enter")
		}
	}
	d.shows("The end").keys("q")
	if !d.leaving {
		t.Error("the course asks about unsaved edits")
	}
}
