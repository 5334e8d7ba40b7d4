package tui

import (
	"strings"

	"robotsview/internal/display"
	"robotsview/internal/lesson"
	"robotsview/internal/source"
	"robotsview/robots/crawler"
)

// lessonTab leads through lessons, with the rest of the explorer live.
type lessonTab struct {
	lessons      []lesson.Lesson
	lesson, step int
	stepState
}

// stepState is what the learner has done in the present step.
type stepState struct {
	done     bool
	hinted   bool
	feedback display.Line
	judged   *source.Document   // the last draft that an edit task has seen
	goals    []lesson.Judgement // of that task, as the text stands
	goalsOf  *source.Document
}

func (t *lessonTab) current() lesson.Step { return t.lessons[t.lesson].Steps[t.step] }

func (*lessonTab) title() (name, count string) { return "Lesson", "" }
func (*lessonTab) width(screen int) int        { return clamp(screen*2/5, 43, 64) }

func (t *lessonTab) heading() display.Line {
	var number display.Line
	if len(t.lessons) > 1 {
		number = display.Textf(display.Dim, "Lesson %d of %d  ", t.lesson+1, len(t.lessons))
	}
	return number.Add(display.Strong, t.lessons[t.lesson].Title)
}

func (t *lessonTab) progress() display.Line {
	return display.Textf(display.Dim, "step %d of %d", t.step+1, len(t.lessons[t.lesson].Steps))
}

// allowsEdits is false where the answer is about the file as it stands.
func (t *lessonTab) allowsEdits() bool { return t.current().Kind == lesson.Edit || t.done }

func (t *lessonTab) conceals(asked question) bool {
	s := t.current()
	return s.Kind == lesson.Predict && !t.done && asked.path == s.Path
}

func (t *lessonTab) begin(m *Model, lessonAt, stepAt int) {
	t.lesson, t.step = lessonAt, stepAt
	s := t.current()
	t.stepState = stepState{done: s.Kind == lesson.Read, judged: s.Document}
	m.draft = nil
	m.show(s.Document)
	m.showTab(t)
	m.query.path.set(s.Path)
	t.askAs(m, s.Crawler)
	m.focus = map[lesson.Kind]focus{lesson.Predict: inList, lesson.Edit: inSource}[s.Kind]
	if s.Kind == lesson.Edit {
		m.source.pinned = max(1, s.Crawler.Policy(s.Document.File).Decide(s.Path).Line())
	}
}

func (*lessonTab) askAs(m *Model, c crawler.Crawler) {
	if m.query.crawler, m.query.reading = crawler.Named(c.Token), nil; c.Reading != m.query.crawler.Reading {
		m.query.reading = c.Reading
	}
}

func (t *lessonTab) turn(m *Model, direction int) {
	switch next := t.step + direction; {
	case 0 <= next && next < len(t.lessons[t.lesson].Steps):
		t.begin(m, t.lesson, next)
	case direction > 0 && t.lesson+1 < len(t.lessons):
		t.begin(m, t.lesson+1, 0)
	case direction > 0:
		m.confirm("The end", "That was the last step. To try a real site, run: robotsview example.com",
			option("q", "Quit", (*Model).quit), option("l", "Choose a lesson", t.choose))
	case t.lesson > 0:
		t.begin(m, t.lesson-1, len(t.lessons[t.lesson-1].Steps)-1)
	}
}

func (t *lessonTab) choose(m *Model) {
	var choices []choice
	for i, l := range t.lessons {
		choices = append(choices, choice{left: display.Textf(display.Dim, "%2d  ", i+1).Add(display.Plain, l.Title), run: func(m *Model) { t.begin(m, i, 0) }})
	}
	m.ask(&dialog{title: "Lessons", choices: func(string) []choice { return choices }})
}

// sync judges an edit task after each edit that is kept.
func (t *lessonTab) sync(m *Model) {
	s := t.current()
	if s.Kind != lesson.Edit {
		return
	}
	if t.goalsOf != m.document {
		t.goalsOf, t.goals = m.document, nil
		for _, goal := range s.Goals {
			t.goals = append(t.goals, goal.Check(m.document.File))
		}
	}
	if t.judged != m.document && m.source.editing == nil {
		t.judged = m.document
		t.judge(m, lesson.Attempt{File: m.document.File})
	}
}

// typeGuess lets a learner type "allowed" or "blocked", whose letters would
// otherwise be keys. It reports whether it took the key.
func (t *lessonTab) typeGuess(m *Model, key string) bool {
	if t.done || t.current().Kind != lesson.Predict || m.focus != inList || m.list.tab != t || len(key) != 1 || !strings.ContainsAny(key, "allowed blocked") {
		return false
	}
	if step, starts := map[string]int{"a": -1, "b": 1}[key]; starts {
		m.list.step(m, step)
	}
	return true
}

// proceed is Enter.
func (t *lessonTab) proceed(m *Model) {
	switch s := t.current(); {
	case t.done:
		t.turn(m, 1)
	case s.Kind != lesson.Predict:
		t.judge(m, lesson.Attempt{Path: m.query.path.text, Crawler: m.query.question().crawler, File: m.document.File})
	case m.focus == inList:
		m.list.choose(m)
	default:
		m.moveFocus(inList)
	}
}

func (t *lessonTab) judge(m *Model, attempt lesson.Attempt) {
	s := t.current()
	j := s.Judge(attempt)
	switch t.done = j.Right || s.Kind == lesson.Predict; {
	case j.Right:
		t.feedback = display.Text(display.GoodStrong, "✓ Right. ")
	case s.Kind == lesson.Predict:
		t.feedback = display.Text(display.BadStrong, "✗ No, it is "+s.Solution+". ")
	default:
		t.feedback = display.Text(display.Warn, "Not yet: ").Add(display.Plain, j.Why)
	}
	switch {
	case s.Kind == lesson.Predict:
		m.query.path.set(s.Path)
		t.askAs(m, s.Crawler)
		m.shown = shown{} // so that the source scrolls to the winner
	case j.Path != "" && s.Kind == lesson.Edit:
		m.query.path.set(j.Path)
		t.askAs(m, j.Crawler)
	}
}

// help gives the hint, and when asked again the solution.
func (t *lessonTab) help(m *Model) {
	s := t.current()
	m.showTab(t)
	switch solved := s.Solved(); {
	case t.done:
		m.tell("There is nothing left to solve here. Enter goes on.")
	case !t.hinted && s.Hint != "":
		t.hinted, t.feedback = true, display.Join(display.Text(display.Accent, "Hint: "), display.Prose(display.Plain, s.Hint))
		m.tell("^F again shows the solution.")
	default:
		m.query.path.set(solved.Path)
		t.askAs(m, solved.Crawler)
		if s.Kind == lesson.Edit {
			m.setText(solved.File.Text())
			t.judged = m.draft.Current()
		}
		t.judge(m, solved)
		t.feedback = display.Text(display.Accent, "Solved for you. ")
	}
}
