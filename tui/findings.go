package tui

import (
	"context"
	"slices"
	"strconv"

	"robotsview/internal/display"
	"robotsview/internal/source"
	"robotsview/robots/crawler"
	"robotsview/robots/lint"
)

// findingsTab lists the linter's findings for the draft.
type findingsTab struct {
	job     job
	asked   *source.Document
	checked *source.Document // that the report is of; it lags while one types
	report  lint.Report
	marks   map[int]lint.Severity // the worst on each line
	listed  []int                 // the findings that pass the filter
}

func (t *findingsTab) title() (name, count string) {
	return "Findings", countIfAny(len(t.report.Findings))
}
func (*findingsTab) width(screen int) int { return clamp(screen/3, 36, 56) }

func countIfAny(n int) string {
	if n == 0 {
		return ""
	}
	return display.Number(n)
}

func (t *findingsTab) sync(m *Model) {
	d := m.document
	if t.asked == d {
		return
	}
	t.asked = d
	m.compute(&t.job, func(ctx context.Context) outcome {
		report := lint.Check(ctx, d.LintInput())
		marks := map[int]lint.Severity{}
		for _, f := range report.Findings {
			for _, line := range append(slices.Clip(f.Alike), f.Line) {
				marks[line] = max(marks[line], f.Severity)
			}
		}
		return func(*Model) { t.checked, t.report, t.marks, t.listed = d, report, marks, nil }
	})
}

func (t *findingsTab) rows(m *Model, filter string) rows {
	findings := t.report.Findings
	t.listed = search(len(findings), filter, func(i int) string {
		return findings[i].Severity.String() + " " + findings[i].Code + " " + findings[i].Message
	})
	all := rows{count: len(t.listed), at: func(i int) row { return findingRow(m, findings[t.listed[i]]) }}
	switch {
	case t.checked == nil:
		return m.remark("Checking…")
	case t.report.Undecided:
		return all.then(m.remark("The rules are too intricate to check in full."))
	case len(findings) == 0:
		return rowsOf(m.paragraph(display.Text(display.Good, "✓ No findings."))...)
	case m.focus != inList && filter == "":
		return all.then(rowsOf(row{inert: true})).then(m.remark("`tab` to read them."))
	default:
		return all
	}
}

func findingRow(m *Model, f lint.Finding) row {
	line := ""
	if f.Line > 0 {
		line = strconv.Itoa(f.Line)
	}
	r := row{
		left: display.SeverityMark(f.Severity).Addf(display.Dim, " %*s  ", m.source.digits(), line).Add(display.Plain, f.Code),
		line: f.Line,
		detail: []display.Line{display.Join(
			display.Text(display.SeverityTone(f.Severity), f.Severity.String()+": "), display.Prose(display.Plain, display.Message(f)),
		)},
	}
	if len(f.Alike) > 0 {
		r.left = r.left.Add(display.Dim, " ×"+display.Number(len(f.Alike)+1))
	}
	if len(f.Repairs) > 0 {
		r.right = display.Text(display.Code, "fix")
	}
	if f.Example != nil {
		r.question = question{crawler.Named(f.Example.Agent), string(f.Example.Path)}
	}
	return r
}

// repairsAtHand returns those of the finding that is selected, or else of the
// source's line. A stale report has none, as its offsets are another text's.
func (t *findingsTab) repairsAtHand(m *Model) []lint.Repair {
	switch {
	case t.checked != m.document:
		return nil
	case m.focus != inSource && m.list.tab == t && m.list.cursor < len(t.listed):
		return t.report.Findings[t.listed[m.list.cursor]].Repairs
	case m.focus == inSource:
		for _, f := range t.report.Findings {
			if at := slices.IndexFunc(f.Repairs, func(r lint.Repair) bool { return r.Line == m.source.cursor+1 || r.Line == 0 }); at >= 0 {
				return f.Repairs[at : at+1]
			}
		}
	}
	return nil
}

func (t *findingsTab) repair(m *Model) {
	repairs := t.repairsAtHand(m)
	if len(repairs) == 0 {
		return
	}
	if preview, ok := m.preview(); ok {
		m.query.adopt(preview) // so that its verdict, before and after, stays in view
	}
	m.setText(lint.Apply(m.document.File, repairs...))
	m.tell("Repaired in the draft. Changes shows the effect, and u takes it back.")
}
