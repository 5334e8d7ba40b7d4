package tui

import (
	"slices"

	"robotsview/internal/display"
	"robotsview/internal/lesson"
	"robotsview/internal/source"
)

// This file draws the present step of a lesson.

func (t *lessonTab) rows(m *Model, _ string) rows {
	s := t.current()
	blank := []row{{inert: true}}
	parts := [][]row{m.paragraph(display.Prose(display.Plain, s.Text)), t.taskRows(m, s)}
	switch {
	case t.done && s.Kind == lesson.Read:
		parts = append(parts, m.paragraph(display.Prose(display.Dim, "Try other paths below, if you like. Press `Enter` to go on.")))
	case t.done:
		parts = append(parts, m.paragraph(display.Join(t.feedback, display.Prose(display.Plain, s.Why))), m.paragraph(display.Prose(display.Dim, "Press `Enter` to go on.")))
	case t.feedback != nil:
		parts = append(parts, m.paragraph(t.feedback))
	default:
		parts = append(parts, m.paragraph(display.Prose(display.Dim, instruction(s))))
	}
	parts = slices.DeleteFunc(parts, func(part []row) bool { return len(part) == 0 })
	// Where room is short, the blank rows go first, and then the start of the text.
	all, room := slices.Concat(parts...), m.layout.list.inner().height
	if len(all)+len(parts)-1 <= room {
		all = nil
		for _, part := range parts {
			all = slices.Concat(all, part, blank)
		}
		all = all[:len(all)-1]
	}
	shownRows := rowsOf(all...)
	if t.feedback != nil && len(all) > room {
		shownRows.home = len(all)
	}
	return shownRows
}

func instruction(s lesson.Step) string {
	switch {
	case s.Kind == lesson.Predict:
		return "Choose with `↑↓`, then press `Enter`."
	case s.Kind == lesson.Edit:
		return "Pick a line with `↑↓`. Press `e` to edit it or `a` to add one below, then `Enter`."
	case s.SeeksCrawler():
		return "Switch crawler with `↑↓` or `^G`, then press `Enter`."
	default:
		return "Change the path below, then press `Enter`."
	}
}

func (t *lessonTab) taskRows(m *Model, s lesson.Step) []row {
	var task []row
	switch {
	case s.Kind == lesson.Predict && !t.done:
		task = m.paragraph(display.Text(display.Strong, "For "+display.Name(s.Crawler)+", ").Add(display.Code, s.Path).Add(display.Strong, " is"))
		for _, guess := range []source.Outcome{source.Allowed, source.Blocked} {
			task = append(task, row{
				left:   display.Text(display.Plain, "  … "+string(guess)),
				choose: func(m *Model) { t.judge(m, lesson.Attempt{Guess: guess}) },
			})
		}
	case s.Kind == lesson.Edit:
		for i, j := range t.goals {
			box := display.Text(display.Dim, "[ ] ")
			if j.Right {
				box = display.Text(display.GoodStrong, "[✓] ")
			}
			task = append(task, m.paragraph(box.Add(display.Strong, s.Goals[i].String()))...)
		}
	}
	return task
}
