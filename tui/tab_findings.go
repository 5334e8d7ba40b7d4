package tui

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"robotsview/internal/output/styled"
	"robotsview/internal/output/words"
	"robotsview/internal/source"
	"robotsview/robots"
	"robotsview/robots/crawler"
	"robotsview/robots/lint"
	"robotsview/tui/widget"
)

// findingsTab lists the linter's findings for the draft.
type findingsTab struct {
	job   widget.Job[*source.Document, findings] // it lags behind while a line is typed
	folds folds
}

type findings struct {
	lint.Report
	onLine map[int][]lint.Finding // the worst first
}

func (t *findingsTab) title() (name, count string) {
	return "Findings", countIfAny(len(t.job.Value().Findings))
}
func (*findingsTab) width(screen int) int { return widget.Clamp(screen*2/5, 44, 72) }

func (t *findingsTab) status() styled.Line {
	return words.FindingCounts(t.job.Value().Findings, lint.Warning)
}

func (t *findingsTab) update(v view, jobs *widget.Runner) {
	t.job.Want(jobs, v.document, v.pace, func(ctx context.Context) findings {
		found := findings{lint.Check(ctx, v.document.LintInput()), map[int][]lint.Finding{}}
		for _, f := range found.Findings {
			for _, one := range append(slices.Clip(f.Alike), f) {
				found.onLine[one.Line] = append(found.onLine[one.Line], one)
			}
		}
		return found
	})
}

// on returns the findings of a line. While newer ones are on their way, it has
// none for a line that has changed or moved.
func (t *findingsTab) on(v view, line int) []lint.Finding {
	here := t.job.Value().onLine[line]
	if len(here) == 0 || t.job.Key() == v.document {
		return here
	}
	if checked, file := t.job.Key().File, v.document.File; line > min(checked.LineCount(), file.LineCount()) || checked.Line(line).Text != file.Line(line).Text {
		return nil
	}
	return here
}

func (t *findingsTab) annotate(v view, line int) styled.Line {
	if here := t.on(v, line); len(here) > 0 && !v.shown.concealed {
		return styled.Join(words.SeverityMark(here[0].Severity), widget.Margin)
	}
	return styled.Text(styled.Plain, "  ")
}

func (t *findingsTab) comment(v view, line int) (lines []styled.Line) {
	for _, f := range t.on(v, line) {
		said := styled.Join(styled.Text(words.SeverityTone(f.Severity), f.Severity.String()+": "), styled.Prose(styled.Plain, f.Message))
		if t.fixAtHand(v) != nil {
			said = styled.Join(said, styled.Prose(styled.Dim, " Press `f` to fix it."))
		}
		lines = append(lines, said)
	}
	return lines
}

func (t *findingsTab) rows(v view) listing {
	found, filter := t.job.Value(), widget.NewFilter(v.filter)
	all := listing{title: "What to fix"}
	for _, f := range found.Findings {
		if filter.Passes(strings.Join([]string{f.Severity.String(), f.Code, f.Title, f.Message}, " ")) {
			all.rows = all.Then(t.findingRows(v, f, all.Count))
		}
	}
	switch {
	case t.job.Key() == nil:
		all.rows = v.remark("Checking…")
	case v.shown.concealed:
		all.rows = v.remark("This shows once you have answered.")
	case found.Undecided:
		all.rows = all.Then(v.remark("The rules are too complex to check in full."))
	case len(found.Findings) == 0:
		all.rows = rowsOf(v.paragraph(styled.Text(styled.Good, "✓ No mistakes were found."))...)
	}
	return all
}

// findingRows are a finding's title, its message, its fix, and the lines that
// it sums up. They will stand from row first on.
func (t *findingsTab) findingRows(v view, f lint.Finding, first int) rows {
	file := t.job.Key().File
	title := findingRow(f, styled.Join(words.SeverityMark(f.Severity), styled.Text(styled.Strong, " "+f.Title)))
	text := []styled.Line{styled.Prose(styled.Plain, f.Message)}
	if len(f.Repairs) > 0 {
		text = append(text, styled.Prose(styled.Dim, pressing(v, "f")+" to fix "+repairScope(f)+":"))
		text = append(text, repairPreview(file, f.Repairs[0])...)
	} else if f.IsDeadRule() {
		text = append(text, styled.Prose(styled.Dim, pressing(v, "f")+" to remove "+map[bool]string{true: "it.", false: "them all."}[len(f.Alike) == 0]))
	}
	all := []row{title}
	for _, line := range styled.WrapAll(v.size.X-2, 0, text...) {
		all = append(all, row{left: styled.Join(styled.Blank(2), line), inert: true})
	}
	var alike rows
	if key := f.Code + f.Severity.String(); len(f.Alike) > 0 {
		open, at := t.folds.isOpen(key, false), first+len(all)
		more := row{left: styled.Join(styled.Blank(2), foldMark(open)).Add(styled.Plain, words.Count(len(f.Alike), "more line")+" like this"), item: f}
		all = append(all, t.folds.heading(more, key, at, open))
		if open {
			alike = rows{Count: len(f.Alike), At: func(i int) row {
				r := findingRow(f.Alike[i], styled.Join(styled.Blank(4), words.SourceLine(file.View(robots.Google), f.Alike[i].Line, 400)))
				r.detail, r.fold = []styled.Line{styled.Prose(styled.Plain, f.Alike[i].Message)}, t.folds.folder(key, at)
				return r
			}}
		}
	}
	return rowsOf(all...).Then(alike).Then(rowsOf(row{inert: true}))
}

func findingRow(f lint.Finding, left styled.Line) row {
	r := row{left: left, line: f.Line, item: f, isExample: true, eager: true}
	if f.Line > 0 {
		r.right = styled.Text(styled.Dim, strconv.Itoa(f.Line))
	}
	if f.Example != nil {
		r.question = question{crawler.Named(f.Example.Agent), string(f.Example.Path)}
	}
	return r
}

// repairScope names what a fix changes, since only some of a finding's lines may have one.
func repairScope(f lint.Finding) string {
	switch first := "line " + strconv.Itoa(f.Repairs[0].Line); {
	case len(f.Alike) == 0:
		return "it"
	case len(f.Repairs) == 1:
		return first
	default:
		return words.Count(len(f.Repairs), "line") + ", such as " + first
	}
}

// repairPreview shows the first few lines that a repair takes out and puts in.
func repairPreview(file *robots.File, repair lint.Repair) (preview []styled.Line) {
	const most = 3
	if repair.Line == 0 {
		return append(preview, styled.Text(styled.Good, "+ the same text as UTF-8"))
	}
	change := repair.Changes[0]
	add := func(tone styled.Tone, sign, text string) {
		for _, line := range words.Abridge(strings.FieldsFunc(text, func(r rune) bool { return r == '\r' || r == '\n' }), most, strings.TrimSpace) {
			preview = append(preview, styled.Text(tone, sign+words.Excerpt(line, 200)))
		}
	}
	add(styled.Bad, "- ", file.Text()[change.Start:change.End])
	add(styled.Good, "+ ", change.Text)
	return preview
}

func (t *findingsTab) actions() []action {
	onFix := unless(func(v view) bool { return t.fixAtHand(v) != nil }, "There is no automatic fix here.")
	return []action{act(topicEdit, "Fix this finding", "f", ofPanes, t.fixAtHand).hinted("fix").needing(hasFile|canEdit, onFix)}
}

// fixAtHand returns the fix for the finding that is selected, or else for the
// source's line, or nil. A stale report has none, as its offsets are another text's.
func (t *findingsTab) fixAtHand(v view) intent {
	var found []lint.Finding
	switch onLine := t.job.Value().onLine; {
	case t.job.Key() != v.document:
	case v.focus == inSource:
		for _, f := range slices.Concat(onLine[v.line], onLine[0]) {
			f.Alike, f.Repairs = nil, f.Repairs[:min(len(f.Repairs), 1)]
			if len(f.Repairs) == 0 || f.Repairs[0].Line == f.Line {
				found = append(found, f)
			}
		}
	case v.selected != nil:
		f, _ := v.selected.item.(lint.Finding)
		found = append(found, f)
	}
	for _, f := range found {
		if len(f.Repairs) > 0 {
			return later(func() intent { return repair(v, f.Repairs) })
		} else if f.IsDeadRule() {
			return later(func() intent { return removeRules(append(f.AlikeLines(), f.Line)) })
		}
	}
	return nil
}

func repair(v view, repairs []lint.Repair) intent {
	return inOrder{
		ask(v.shown.question), // so that its verdict, before and after, stays in view
		setText(lint.Apply(v.document.File, repairs...)),
		tell("Fixed in the draft. Press u to undo that."),
	}
}
