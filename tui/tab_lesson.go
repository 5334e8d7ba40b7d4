package tui

import (
	"robotsview/internal/draft"
	"robotsview/internal/lesson"
	"robotsview/internal/output/styled"
	"robotsview/internal/source"
	"robotsview/robots"
	"robotsview/tui/widget"
)

const lessonName = "Lesson"

// lessonTab leads through lessons, with the rest of the explorer live. It is
// the mode of the course too.
type lessonTab struct {
	lessons      []lesson.Lesson
	lesson, step int
	inView       bool
	firstTry     map[[2]int]bool // by lesson and step: whether the first answer was right
	stepState
}

// stepState is what the learner has done in the present step.
type stepState struct {
	done     bool
	hinted   bool
	guess    source.Outcome // chosen, but not yet checked
	revealed *robots.File   // that of the solution, once it is shown
	feedback styled.Line
	judged   *source.Document   // the last draft that an edit task has seen
	goals    []lesson.Judgement // of that task, as the text stands
	goalsOf  *source.Document
}

func (t *lessonTab) current() lesson.Step { return t.lessons[t.lesson].Steps[t.step] }

func (*lessonTab) title() (name, count string) { return lessonName, "" }
func (*lessonTab) width(screen int) int        { return widget.Clamp(screen*2/5, 44, 64) }

func (t *lessonTab) tabs() []tab { return []tab{t, &groupsTab{}, &crawlersTab{}, &findingsTab{}} }

// abilities has no edits where the answer is about the file as it stands.
func (t *lessonTab) abilities() ability {
	if t.current().Kind == lesson.Edit || t.done {
		return hasFile | canEdit
	}
	return hasFile
}

func (t *lessonTab) conceals(asked question) bool {
	s := t.current()
	return s.Kind == lesson.Predict && !t.done && asked.path == s.Path
}

func (t *lessonTab) heading() (left, right styled.Line) {
	if len(t.lessons) > 1 {
		left = styled.Textf(styled.Dim, "Lesson %d of %d  ", t.lesson+1, len(t.lessons))
	}
	steps := len(t.lessons[t.lesson].Steps)
	done := (float64(t.lesson) + float64(t.step)/float64(steps)) / float64(len(t.lessons))
	return left.Add(styled.Strong, t.lessons[t.lesson].Title), styled.Join(styled.Textf(styled.Dim, "step %d of %d  ", t.step+1, steps), widget.Bar(done, 10))
}

func (t *lessonTab) farewell() string {
	if len(t.lessons) == 1 {
		return ""
	}
	return "To go on with this lesson, run: robotsview learn " + t.lessons[t.lesson].Name
}

func (t *lessonTab) actions() []action {
	guessing := unless(func(view) bool { return !t.done && t.current().Kind == lesson.Predict && t.inView }, "There is no question here.")
	guess := func(outcome source.Outcome) func(view) intent {
		return do(func() { t.guess = outcome })
	}
	return []action{
		act(topicLesson, "Check the answer, or continue", "enter", anywhere, t.proceed).needing(0, unless(func(view) bool { return t.inView }, "Go to the Lesson view first.")),
		act(topicLesson, "Show a hint, then the solution", "ctrl+f", anywhere, t.help).hinted("hint").needing(0, unless(func(view) bool { return !t.done }, "There is nothing left to solve here. Press Enter to continue.")),
		act(topicLesson, "Go back a step", "ctrl+p <", anywhere, func(view) intent { return t.turn(-1) }).hinted("back"),
		act(topicLesson, "Skip to the next step", "ctrl+n >", anywhere, func(view) intent { return t.turn(1) }).hinted("skip"),
		act(topicLesson, "Choose a lesson", "ctrl+l", anywhere, func(view) intent { return t.choose() }).hinted("lessons"),
		// A learner may type "allowed" or "blocked", whose letters would otherwise be keys.
		act(topicLesson, "", "a up", ofList, guess(source.Allowed)).needing(0, guessing),
		act(topicLesson, "", "b down", ofList, guess(source.Blocked)).needing(0, guessing),
		act(topicLesson, "", "l o w e d c k", ofList, do(func() {})).needing(0, guessing),
	}
}

func (t *lessonTab) begin(lessonAt, stepAt int) intent {
	t.lesson, t.step = lessonAt, stepAt
	s := t.current()
	t.stepState = stepState{done: s.Kind == lesson.Read, judged: s.Document}
	start := inOrder{useDraft{draft.New(s.Document)}, showTab(lessonName), askAfresh{s.Crawler, s.Path}}
	switch s.Kind {
	case lesson.Predict:
		return append(start, focusOn(inList))
	case lesson.Edit:
		return append(start, focusOn(inSource), showLine(max(1, s.Crawler.Policy(s.Document.File).Decide(s.Path).Line())))
	default:
		return append(start, focusOn(inPath))
	}
}

func (t *lessonTab) turn(direction int) intent {
	switch next := t.step + direction; {
	case 0 <= next && next < len(t.lessons[t.lesson].Steps):
		return t.begin(t.lesson, next)
	case direction > 0 && t.lesson+1 < len(t.lessons):
		return t.begin(t.lesson+1, 0)
	case direction > 0:
		return offer("The end", t.recap(), option("l", "Choose a lesson", t.choose()), option("q", "Quit", leave{}))
	case t.lesson > 0:
		return t.begin(t.lesson-1, len(t.lessons[t.lesson-1].Steps)-1)
	default:
		return refuse("This is the first step.")
	}
}

func (t *lessonTab) choose() intent {
	var choices []choice
	for i, l := range t.lessons {
		choices = append(choices, choice{Left: styled.Textf(styled.Dim, "%2d  ", i+1).Add(styled.Plain, l.Title), Value: later(func() intent { return t.begin(i, 0) })})
	}
	list := offer("Lessons", nil, choices...)
	list.Preselected = t.lesson
	return list
}

// react judges an edit task after each edit that is kept.
func (t *lessonTab) react(v view) intent {
	s := t.current()
	t.inView = v.inView
	if s.Kind != lesson.Edit {
		return nil
	}
	if t.goalsOf != v.document {
		t.goalsOf, t.goals = v.document, nil
		for _, goal := range s.Goals {
			t.goals = append(t.goals, s.Check(goal, v.document.File))
		}
	}
	if t.judged == v.document || v.typing || t.done && t.revealed != nil && t.revealed.Text() == v.document.File.Text() {
		return nil
	}
	t.judged = v.document
	return t.judge(lesson.Attempt{File: v.document.File})
}

// record notes whether a task was solved, the first time that it ends.
func (t *lessonTab) record(solved bool) {
	if t.firstTry == nil {
		t.firstTry = map[[2]int]bool{}
	}
	if _, ended := t.firstTry[[2]int{t.lesson, t.step}]; !ended {
		t.firstTry[[2]int{t.lesson, t.step}] = solved
	}
}

// proceed is Enter.
func (t *lessonTab) proceed(v view) intent {
	switch s := t.current(); {
	case t.done:
		return t.turn(1)
	case s.Kind != lesson.Predict:
		return t.judge(lesson.Attempt{Path: v.asked.path, Crawler: v.asked.crawler, File: v.document.File})
	case t.guess == "":
		return inOrder{focusOn(inList), tell("Choose an answer first: press a for allowed, or b for blocked.")}
	default:
		return t.judge(lesson.Attempt{Guess: t.guess})
	}
}

func (t *lessonTab) judge(attempt lesson.Attempt) intent {
	s := t.current()
	j := s.Judge(attempt)
	t.done = j.Right || s.Kind == lesson.Predict
	if t.done {
		t.guess = attempt.Guess
		t.record(j.Right)
	}
	switch {
	case j.Right:
		t.feedback = styled.Text(styled.GoodStrong, "✓ Right. ")
	case s.Kind == lesson.Predict:
		t.feedback = styled.Text(styled.BadStrong, "✗ No, it is "+s.Solution+". ")
	default:
		t.feedback = styled.Text(styled.Warn, "Not yet: ").Add(styled.Plain, j.Why)
	}
	switch {
	case s.Kind == lesson.Predict:
		return askAfresh{s.Crawler, s.Path}
	case s.Kind == lesson.Edit && j.Path != "":
		return askAfresh{j.Crawler, j.Path}
	case s.SeeksCrawler() && s.Path != "":
		return askAfresh{attempt.Crawler, s.Path} // the one that was judged, whatever was typed since
	default:
		return nil
	}
}

// help gives the hint, and when asked again the solution.
func (t *lessonTab) help(view) intent {
	s := t.current()
	if !t.hinted && s.Hint != "" {
		t.hinted, t.feedback = true, styled.Join(styled.Text(styled.Accent, "Hint: "), styled.Prose(styled.Plain, s.Hint))
		return inOrder{showTab(lessonName), tell("Press Ctrl+F again for the solution.")}
	}
	solved := s.Solved()
	next := inOrder{showTab(lessonName), askAfresh{solved.Crawler, solved.Path}}
	if s.Kind == lesson.Edit {
		next = append(next, setText(solved.File.Text()))
	}
	t.record(false)
	t.done, t.revealed, t.feedback = true, solved.File, styled.Text(styled.Accent, "Solved for you. ")
	return next
}
