package tui

import (
	"context"

	"robotsview/internal/display"
	"robotsview/internal/source"
	"robotsview/internal/weburl"
	"robotsview/robots"
	"robotsview/robots/diff"
)

// changesTab lists the verdicts that differ between the loaded file and the draft.
type changesTab struct {
	job   job
	asked changesOf
	proof *proof // nil while there is nothing to compare; it lags while one types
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
	listed     []int   // the changes that pass the filter
	governed   int     // of the list's URLs
	flipped    int     // of those
	flips      []int32 // those of them that pass the filter
}

func (t *changesTab) title() (name, count string) {
	if t.proof == nil {
		return "Changes", ""
	}
	return "Changes", countIfAny(len(t.proof.result.Changes))
}

func (*changesTab) width(screen int) int { return clamp(screen*2/5, 42, 80) }

func (t *changesTab) sync(m *Model) {
	asked := changesOf{m.draft.Base(), m.document, m.query.reading, m.urls.list, m.filterOf(t)}
	if asked == t.asked {
		return
	}
	if t.asked = asked; asked.base == asked.draft {
		m.jobs.stop(&t.job)
		t.proof = nil
		return
	}
	m.compute(&t.job, func(ctx context.Context) outcome {
		p := asked.prove(ctx)
		return func(*Model) { t.proof = p }
	})
}

func (of changesOf) prove(ctx context.Context) *proof {
	p := &proof{changesOf: of, comparison: diff.New(of.base.File, of.draft.File, diff.Options{Reading: of.reading})}
	p.result = p.comparison.Prove(ctx)
	p.listed = search(len(p.result.Changes), of.filter, func(i int) string {
		change := p.result.Changes[i]
		return display.Newly(change).String() + " " + string(change.Path) + " " + display.Audience(change.Crawlers, 10)
	})
	if of.list == nil {
		return p
	}
	of.list.each(ctx, of.filter, func(i int32, target weburl.Target, passes bool) {
		if !target.GovernedBy(of.draft.Site) {
			return
		}
		if p.governed++; p.comparison.Flips(target.Path) {
			if p.flipped++; passes {
				p.flips = append(p.flips, i)
			}
		}
	})
	return p
}

func (t *changesTab) rows(m *Model, _ string) rows {
	p := t.proof
	switch {
	case p == nil && t.job.running():
		return m.remark("Comparing…")
	case p == nil:
		return m.remark("No edits yet. In the source pane, `space` switches a line off, `e` edits it and `a` adds one. " +
			"`B` and `A` block and allow the path. Every verdict that changes is listed here.")
	}
	summary := []display.Line{display.Conclusion(p.result)}
	if p.reading != nil {
		summary[0] = summary[0].Addf(display.Warn, " Compared only in the %s reading.", p.reading)
	}
	if p.list != nil {
		summary = append(summary, display.Flips(p.flipped, p.governed))
	}
	if t.job.running() {
		summary[0] = display.Text(display.Dim, summary[0].String()) // of the text a moment ago
	}
	all := rowsOf(m.paragraph(summary...)...).then(rows{count: len(p.listed), at: func(i int) row {
		change := p.result.Changes[p.listed[i]]
		return changeRow(change, string(change.Path))
	}})
	if len(p.flips) > 0 {
		all = all.then(heading("Listed URLs that flip")).then(rows{count: len(p.flips), at: func(i int) row {
			target := p.list.targets[p.flips[i]]
			return changeRow(p.comparison.At(target.Path)[0], target.Given)
		}})
	}
	if others := display.OtherChanges(p.result); len(others) > 0 {
		all = all.then(heading("Also")).then(rows{count: len(others), at: func(i int) row { return row{left: others[i], detail: others[i : i+1]} }})
	}
	return all
}

func changeRow(change diff.Change, typed string) row {
	who := change.Crawlers[0].Token
	if len(change.Crawlers) > 1 {
		who += " +" + display.Number(len(change.Crawlers)-1)
	}
	return row{
		left:     display.Sign(source.OutcomeOf(change.New.Allowed)).Add(display.Plain, " "+display.Excerpt(string(change.Path), 500)),
		right:    display.Text(display.Dim, who),
		question: question{change.Crawlers[0], typed},
		detail:   []display.Line{display.Newly(change).Add(display.Plain, " for "+display.Audience(change.Crawlers, 3))},
	}
}
