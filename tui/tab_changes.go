package tui

import (
	"cmp"
	"context"
	"fmt"
	"slices"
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
	job   widget.Job[changesOf, *proof] // it lags behind while a line is typed
	folds folds
}

// changesOf is all that the tab's contents rest on.
type changesOf struct {
	base, draft *source.Document
	reading     *robots.Reading
	list        *urlList
	filter      string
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

type proof struct {
	changesOf
	comparison *diff.Comparison
	result     diff.Report
	// These have only what passes the filter, each in its sections.
	listed, proved []section
	flips          urllist.Flips
	stopped        []styled.Line // what the change does to each crawler's own requests in a log
}

// mostUnfolded is how many changes are listed one by one, and not by rule.
const mostUnfolded = 12

func (of changesOf) prove(ctx context.Context) *proof {
	comparison := diff.New(of.base.File, of.draft.File, diff.Options{Reading: of.reading})
	p := &proof{changesOf: of, comparison: comparison, result: comparison.Prove(ctx)}
	filter := widget.NewFilter(of.filter)
	byCause, members := urllist.Flips{Comparison: comparison}, map[diff.Cause][]int32{}
	for i, change := range p.result.Changes {
		if len(filter) == 0 || filter.Passes(words.ChangeLabel(change).String()+" "+string(change.Path)+" "+words.Audience(change.Crawlers, 10)) {
			byCause.AddProved(change)
			members[change.Cause()] = append(members[change.Cause()], int32(i))
		}
	}
	p.proved = p.sections(&byCause, members, func(i int32) row { return changeRow(p.result.Changes[i]) })
	if of.list == nil {
		return p
	}
	p.flips, members = urllist.Flips{Comparison: comparison, Sites: []weburl.Origin{of.draft.Site, of.base.Site}}, map[diff.Cause][]int32{}
	note := func(number int32, changes []diff.Change) {
		for _, change := range changes {
			if numbers := members[change.Cause()]; len(numbers) == 0 || numbers[len(numbers)-1] != number {
				members[change.Cause()] = append(numbers, number)
			}
		}
	}
	if of.list.requests != nil {
		p.compareRequests(ctx, filter, note)
	} else {
		for number, row := range of.list.All(ctx) {
			if len(filter) == 0 || filter.Passes(row.URL()) {
				note(number, p.flips.Add(row))
			}
		}
	}
	for _, numbers := range members {
		of.list.heaviestFirst(numbers)
	}
	p.listed = p.sections(&p.flips, members, func(number int32) row { return urlRow(of.list.At(number)) })
	return p
}

// sections has one for each rule behind some changes.
func (p *proof) sections(flips *urllist.Flips, members map[diff.Cause][]int32, draw func(int32) row) (sections []section) {
	for _, bucket := range flips.Ranked() {
		change, outcome, numbers := flips.Change(bucket.Key), source.OutcomeOf(bucket.Key.Allowed), members[bucket.Key]
		cause, detail := words.BriefBasis(source.Result{Verdict: change.New, Policy: change.Crawlers[0].Policy(p.draft.File)}), changeDetail(change)
		if bucket.Key.InOld {
			cause = styled.Text(styled.Plain, words.Excerpt(change.Old.Rule.Value, 500)).Add(styled.Dim, "  no longer applies")
		}
		sections = append(sections, section{
			key: fmt.Sprint(flips.All.Count > 0, bucket.Key), count: len(numbers),
			heading: func(v view) row {
				r := draw(numbers[0])
				r.left, r.right = styled.Join(words.Sign(outcome), widget.Margin, cause), shareOf(v, bucket.Sum, cmp.Or(flips.All, flips.ByCause.Sum), flips.Unit, outcome)
				r.crawler, r.detail, r.eager = change.Crawlers[0], detail, true
				return r
			},
			member: func(i int) row {
				r := draw(numbers[i])
				if r.detail == nil {
					r.crawler, r.detail = change.Crawlers[0], detail
				}
				return r
			},
		})
	}
	return sections
}

func (t *changesTab) rows(v view) listing {
	all, p := listing{title: "What your edits change"}, t.job.Value()
	if v.base.Address.Name != v.document.Address.Name {
		all.title = "Changes from " + v.base.Address.Name
	}
	switch {
	case p == nil && t.job.Running():
		all.rows = v.remark("Comparing…")
		return all
	case p == nil:
		all.rows = v.remark("No edits yet. In the file on the right, `Space` switches a line off, `e` edits it and `a` adds one. " +
			"`B` and `A` block and allow a URL, a folder or a crawler. Every verdict that changes is listed here.")
		return all
	}
	all.rows = rowsOf(v.paragraph(t.summary(p)...)...)
	if len(p.listed) > 0 {
		all.rows = all.Then(t.folds.rows(v, p.listed, all.Count, v.filter != "")).Then(heading("All changes, listed or not"))
	}
	if len(p.result.Changes) > mostUnfolded {
		all.rows = all.Then(t.folds.rows(v, p.proved, all.Count, v.filter != ""))
	} else {
		for _, s := range p.proved {
			all.rows = all.Then(rows{Count: s.count, At: s.member})
		}
	}
	if others := words.OtherChanges(p.result); len(others) > 0 {
		all.rows = all.Then(heading("Also")).Then(rows{Count: len(others), At: func(i int) row { return row{left: others[i], detail: others[i : i+1]} }})
	}
	return all
}

func (t *changesTab) summary(p *proof) []styled.Line {
	summary := []styled.Line{words.Conclusion(p.result)}
	if p.reading != nil {
		summary[0] = summary[0].Addf(styled.Warn, " Compared only under %s.", p.reading.Title())
	}
	if p.stopped != nil {
		summary = slices.Concat(p.stopped, summary)
	} else if p.list != nil {
		summary = append(words.Flips(&p.flips, words.FewNames), summary...)
	}
	for i, line := range summary {
		if t.job.Running() {
			summary[i] = styled.Text(styled.Dim, line.String()) // it is of the text a moment ago
		}
	}
	return append(summary, linesOf(styled.Warn, p.list.caveats())...)
}

func changeDetail(change diff.Change) []styled.Line {
	return []styled.Line{words.ChangeLabel(change).Add(styled.Plain, " for "+words.Audience(change.Crawlers, 3))}
}

func changeRow(change diff.Change) row {
	who := change.Crawlers[0].Token
	if len(change.Crawlers) > 1 {
		who += " +" + words.Number(len(change.Crawlers)-1)
	}
	paths := words.Excerpt(string(change.Path), 500)
	if change.Glob == "/*" {
		paths += " and all below it"
	}
	return row{
		left:     styled.Join(styled.Blank(2), words.Sign(source.OutcomeOf(change.New.Allowed))).Add(styled.Plain, " "+paths),
		right:    styled.Text(styled.Dim, who),
		question: question{change.Crawlers[0], string(change.Path)}, isExample: strings.Contains(change.Glob, "*"),
		detail: changeDetail(change), eager: true,
	}
}
