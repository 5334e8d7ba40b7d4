package tui

import (
	"context"
	"strings"

	"robotsview/internal/input/urllist"
	"robotsview/internal/output/styled"
	"robotsview/internal/output/words"
	"robotsview/internal/source"
	"robotsview/internal/weburl"
	"robotsview/robots"
	"robotsview/robots/diff"
	"robotsview/tui/widget"
)

const changesName = "Changes"

// changesTab lists the verdicts that differ between the loaded file and the draft.
type changesTab struct {
	job widget.Job[changesOf, *proof] // it lags behind while a line is typed
}

// changesOf is all that the tab's contents rest on.
type changesOf struct {
	base, draft *source.Document
	reading     *robots.Reading
	list        *urlList
	filter      string
}

type proof struct {
	changesOf
	comparison *diff.Comparison
	result     diff.Report
	listed     []int // the changes that pass the filter
	flips      urllist.Flips
	flipped    []int32 // the URLs that change and pass the filter
}

func (t *changesTab) title() (name, count string) {
	if p := t.job.Value(); p != nil {
		count = countIfAny(len(p.result.Changes))
	}
	return changesName, count
}

func (*changesTab) width(screen int) int { return widget.Clamp(screen*2/5, 42, 80) }

func (t *changesTab) update(v view, jobs *widget.Runner) {
	if asked := (changesOf{v.base, v.document, v.forced, v.urls, v.filter}); asked.base == asked.draft {
		t.job.Clear()
	} else {
		t.job.Want(jobs, asked, v.pace, asked.prove)
	}
}

func (of changesOf) prove(ctx context.Context) *proof {
	p := &proof{changesOf: of, comparison: diff.New(of.base.File, of.draft.File, diff.Options{Reading: of.reading})}
	p.result = p.comparison.Prove(ctx)
	p.listed = widget.Search(len(p.result.Changes), of.filter, func(i int) string {
		change := p.result.Changes[i]
		return words.ChangeLabel(change).String() + " " + string(change.Path) + " " + words.Audience(change.Crawlers, 10)
	})
	if of.list == nil {
		return p
	}
	p.flips = urllist.Flips{Comparison: p.comparison, Sites: []weburl.Origin{of.draft.Site}}
	of.list.each(ctx, of.filter, func(i int32, target weburl.Target, passes bool) {
		if p.flips.Add(target) && passes {
			p.flipped = append(p.flipped, i)
		}
	})
	return p
}

func (t *changesTab) rows(v view) listing {
	return listing{rows: t.changeRows(v), title: "What your edits change"}
}

func (t *changesTab) changeRows(v view) rows {
	p := t.job.Value()
	switch {
	case p == nil && t.job.Running():
		return v.remark("Comparing…")
	case p == nil:
		return v.remark("No edits yet. In the source pane, `Space` switches a line off, `e` edits it and `a` adds one. " +
			"`B` and `A` block and allow the path. Every verdict that changes is listed here.")
	}
	summary := []styled.Line{words.Conclusion(p.result)}
	if p.reading != nil {
		summary[0] = summary[0].Addf(styled.Warn, " Compared only under %s.", p.reading.Title())
	}
	if p.list != nil {
		summary = append(summary, words.Flips(p.flips))
	}
	if t.job.Running() {
		summary[0] = styled.Text(styled.Dim, summary[0].String()) // of the text a moment ago
	}
	all := rowsOf(v.paragraph(summary...)...).Then(rows{Count: len(p.listed), At: func(i int) row {
		change := p.result.Changes[p.listed[i]]
		return changeRow(change, string(change.Path))
	}})
	if len(p.flipped) > 0 {
		all = all.Then(heading("Listed URLs that change")).Then(rows{Count: len(p.flipped), At: func(i int) row {
			target := p.list.targets[p.flipped[i]]
			return changeRow(p.comparison.At(target.Path)[0], target.Given)
		}})
	}
	if others := words.OtherChanges(p.result); len(others) > 0 {
		all = all.Then(heading("Also")).Then(rows{Count: len(others), At: func(i int) row { return row{left: others[i], detail: others[i : i+1]} }})
	}
	return all
}

func changeRow(change diff.Change, typed string) row {
	who := change.Crawlers[0].Token
	if len(change.Crawlers) > 1 {
		who += " +" + words.Number(len(change.Crawlers)-1)
	}
	return row{
		left:     words.Sign(source.OutcomeOf(change.New.Allowed)).Add(styled.Plain, " "+words.Excerpt(string(change.Path), 500)),
		right:    styled.Text(styled.Dim, who),
		question: question{change.Crawlers[0], typed}, isExample: change.Glob != "" && strings.Contains(change.Glob, "*"), eager: true,
		detail: []styled.Line{words.ChangeLabel(change).Add(styled.Plain, " for "+words.Audience(change.Crawlers, 3))},
	}
}
