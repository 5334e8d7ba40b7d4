package tui

import (
	"slices"
	"strconv"

	"robotsview/internal/lesson"
	"robotsview/internal/output/styled"
	"robotsview/internal/output/words"
	"robotsview/internal/source"
)

// This file draws the present step of a lesson.

func (t *lessonTab) rows(v view) listing {
	s := t.current()
	blank := []row{{inert: true}}
	parts := [][]row{v.paragraph(styled.Prose(styled.Plain, s.Text)), t.taskRows(v, s)}
	switch {
	case t.done && s.Kind == lesson.Read:
		parts = append(parts, v.paragraph(styled.Prose(styled.Dim, "Try other paths below, if you like. Press `Enter` to continue.")))
	case t.done:
		parts = append(parts, v.paragraph(styled.Join(t.feedback, styled.Prose(styled.Plain, s.Why))), v.paragraph(styled.Prose(styled.Dim, "Press `Enter` to continue.")))
	case t.feedback != nil && s.Kind == lesson.Edit:
		parts = append(parts, v.paragraph(t.feedback, styled.Prose(styled.Dim, "Keys: `e` edit, `a` add, `d` delete, `u` undo.")))
	case t.feedback != nil:
		parts = append(parts, v.paragraph(t.feedback))
	default:
		parts = append(parts, v.paragraph(styled.Prose(styled.Dim, instruction(s))))
	}
	parts = slices.DeleteFunc(parts, func(part []row) bool { return len(part) == 0 })
	// Where room is short, the blank rows go first, and then the start of the text.
	all, room := slices.Concat(parts...), v.size.Y
	if len(all)+len(parts)-1 <= room {
		all = nil
		for _, part := range parts {
			all = slices.Concat(all, part, blank)
		}
		all = all[:len(all)-1]
	}
	shownRows := listing{rows: rowsOf(all...), title: map[lesson.Kind]string{lesson.Read: "Read", lesson.Predict: "Allowed or blocked?", lesson.Find: "Find it", lesson.Edit: "Fix the file"}[s.Kind]}
	if t.feedback != nil && len(all) > room {
		shownRows.home = len(all)
	}
	return shownRows
}

func instruction(s lesson.Step) string {
	switch {
	case s.Kind == lesson.Predict:
		return "Choose with `↑↓`, `a` or `b`, then press `Enter`."
	case s.Kind == lesson.Edit:
		return "Pick a line with `↑↓`. Press `e` to edit it or `a` to add one below, then `Enter`."
	case s.SeeksCrawler():
		return "Switch crawler with `↑↓` or `Ctrl+G`, then press `Enter`."
	default:
		return "Change the path below, then press `Enter`."
	}
}

func (t *lessonTab) taskRows(v view, s lesson.Step) []row {
	var task []row
	switch {
	case s.Kind == lesson.Predict && t.done:
		task = v.paragraph(styled.Text(styled.Strong, "For "+words.Name(s.Crawler)+", ").Add(styled.Code, s.Path).Add(styled.Strong, " is "+s.Solution+"."))
	case s.Kind == lesson.Predict:
		task = v.paragraph(styled.Text(styled.Strong, "For "+words.Name(s.Crawler)+", ").Add(styled.Code, s.Path).Add(styled.Strong, " is"))
		for _, guess := range []source.Outcome{source.Allowed, source.Blocked} {
			mark, tone := "( ) ", styled.Plain
			if guess == t.guess {
				mark, tone = "(●) ", styled.Accent
			}
			task = append(task, row{
				left: styled.Text(tone, "  "+mark+string(guess)), inert: true,
				choose: later(func() intent { return t.judge(lesson.Attempt{Guess: guess}) }),
			})
		}
	case s.Kind == lesson.Edit:
		for i, j := range t.goals {
			box := styled.Text(styled.Dim, "[ ] ")
			if j.Right {
				box = styled.Text(styled.GoodStrong, "[✓] ")
			}
			task = append(task, v.paragraph(box.Add(styled.Strong, s.Goals[i].String()))...)
		}
	}
	return task
}

// recap counts the tasks that were solved, and names the lessons to look at again.
func (t *lessonTab) recap() []styled.Line {
	solved, tasks := 0, 0
	var again []string
	for i, l := range t.lessons {
		missed := false
		for j, step := range l.Steps {
			if step.Kind == lesson.Read {
				continue
			}
			tasks++
			if t.firstTry[[2]int{i, j}] {
				solved++
			} else {
				missed = true
			}
		}
		if missed {
			again = append(again, strconv.Itoa(i+1))
		}
	}
	lines := []styled.Line{styled.Textf(styled.Strong, "You solved %d of %s by yourself.", solved, words.Count(tasks, "task"))}
	if len(again) > 0 && len(t.lessons) > 1 {
		lines = append(lines, styled.Text(styled.Plain, "Lessons to try again: "+words.Series(again...)+"."))
	}
	for _, rule := range []string{
		"",
		"A crawler follows the group with its own name, or else the `*` group.",
		"A rule matches the start of a path, and letter case matters.",
		"The longest matching rule wins, and Allow wins a tie.",
		"A blocked page can still be listed in search. Use noindex for that.",
		"",
		"To try a real site, run `robotsview example.com`.",
	} {
		lines = append(lines, styled.Prose(styled.Plain, rule))
	}
	return lines
}
