package tui

import (
	"context"
	"slices"
	"strconv"

	"robotsview/internal/output/styled"
	"robotsview/internal/output/words"
	"robotsview/internal/source"
	"robotsview/robots/crawler"
	"robotsview/robots/lint"
	"robotsview/tui/widget"
)

// findingsTab lists the linter's findings for the draft.
type findingsTab struct {
	job widget.Job[*source.Document, findings] // it lags behind while a line is typed
}

type findings struct {
	lint.Report
	marks map[int]lint.Severity // the worst on each line
}

func (t *findingsTab) title() (name, count string) {
	return "Findings", countIfAny(len(t.job.Value().Findings))
}
func (*findingsTab) width(screen int) int { return widget.Clamp(screen/3, 36, 56) }

func (t *findingsTab) status() styled.Line {
	return words.FindingCounts(t.job.Value().Findings, lint.Warning)
}

func (t *findingsTab) update(v view, jobs *widget.Runner) {
	t.job.Want(jobs, v.document, v.pace, func(ctx context.Context) findings {
		found := findings{lint.Check(ctx, v.document.LintInput()), map[int]lint.Severity{}}
		for _, f := range found.Findings {
			for _, line := range append(slices.Clip(f.Alike), f.Line) {
				found.marks[line] = max(found.marks[line], f.Severity)
			}
		}
		return found
	})
}

func (t *findingsTab) annotate(v view, line int) styled.Line {
	if severity, ok := t.job.Value().marks[line]; ok && !v.shown.concealed {
		return styled.Join(words.SeverityMark(severity), widget.Margin)
	}
	return styled.Text(styled.Plain, "  ")
}

func (t *findingsTab) rows(v view) listing {
	found := t.job.Value()
	listed := widget.Search(len(found.Findings), v.filter, func(i int) string {
		f := found.Findings[i]
		return f.Severity.String() + " " + f.Code + " " + f.Message
	})
	all := rows{Count: len(listed), At: func(i int) row { return findingRow(v, found.Findings[listed[i]]) }}
	switch {
	case t.job.Key() == nil:
		all = v.remark("Checking…")
	case found.Undecided:
		all = all.Then(v.remark("The rules are too complex to check in full."))
	case len(found.Findings) == 0:
		all = rowsOf(v.paragraph(styled.Text(styled.Good, "✓ No findings."))...)
	}
	return listing{rows: all}
}

func findingRow(v view, f lint.Finding) row {
	line := ""
	if f.Line > 0 {
		line = strconv.Itoa(f.Line)
	}
	r := row{
		left: words.SeverityMark(f.Severity).Addf(styled.Dim, " %*s  ", lineDigits(v.document.File), line).Add(styled.Plain, f.Code),
		line: f.Line, item: f.Repairs,
		detail: []styled.Line{styled.Join(
			styled.Text(words.SeverityTone(f.Severity), f.Severity.String()+": "), styled.Prose(styled.Plain, words.Message(f)),
		)},
	}
	if len(f.Alike) > 0 {
		r.left = r.left.Add(styled.Dim, " ×"+words.Number(len(f.Alike)+1))
	}
	if len(f.Repairs) > 0 {
		r.right = styled.Text(styled.Code, "fix")
	}
	if f.Example != nil {
		r.question = question{crawler.Named(f.Example.Agent), string(f.Example.Path)}
	}
	return r
}

func (t *findingsTab) actions() []action {
	onRepair := unless(func(v view) bool { return len(t.repairsAtHand(v)) > 0 }, "There is no automatic fix here.")
	return []action{act(topicEdit, "Fix this finding", "f", ofPanes, t.repair).hinted("fix").needing(hasFile|canEdit, onRepair)}
}

// repairsAtHand returns those of the finding that is selected, or else of the
// source's line. A stale report has none, as its offsets are another text's.
func (t *findingsTab) repairsAtHand(v view) []lint.Repair {
	switch {
	case t.job.Key() != v.document:
	case v.focus == inSource:
		for _, f := range t.job.Value().Findings {
			if at := slices.IndexFunc(f.Repairs, func(r lint.Repair) bool { return r.Line == v.line || r.Line == 0 }); at >= 0 {
				return f.Repairs[at : at+1]
			}
		}
	case v.selected != nil:
		repairs, _ := v.selected.item.([]lint.Repair)
		return repairs
	}
	return nil
}

func (t *findingsTab) repair(v view) intent {
	return inOrder{
		ask(v.shown.question), // so that its verdict, before and after, stays in view
		setText(lint.Apply(v.document.File, t.repairsAtHand(v)...)),
		tell("Fixed in the draft. Changes shows the effect. Press Ctrl+S to save, or u to undo."),
	}
}
