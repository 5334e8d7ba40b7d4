package tui

import (
	"context"
	"sort"

	"robotsview/internal/display"
	"robotsview/internal/source"
	"robotsview/internal/urllist"
	"robotsview/internal/weburl"
	"robotsview/robots"
)

// urlsTab lists URLs by the rule that decides them.
type urlsTab struct {
	loading job
	started bool // the lists of the command line have been asked for
	list    *urlList

	sorting job
	asked   urlsOf
	sorted  *sortedURLs // it lags while one types
	open    map[string]bool
}

// urlsOf is all that the sorting rests on.
type urlsOf struct {
	document      *source.Document
	token, filter string
	reading       *robots.Reading
	list          *urlList
}

type sortedURLs struct {
	urlsOf
	tally   urllist.Tally
	buckets []*urllist.Bucket
	hits    map[int]int // by line
	most    int         // the most hits of any line
}

func (t *urlsTab) title() (name, count string) {
	if t.list == nil {
		return "URLs", ""
	}
	return "URLs", countIfAny(len(t.list.targets))
}

func (*urlsTab) width(screen int) int { return clamp(screen/2, 44, 100) }

func (t *urlsTab) sync(m *Model) {
	if o := m.options; !t.started && (o.List != "" || o.Sitemaps) {
		t.started = true
		t.load(m, o.List, o.Sitemaps)
	}
	c := m.query.question().crawler
	asked := urlsOf{m.document, c.Token, m.filterOf(t), c.Reading, t.list}
	if asked == t.asked || t.list == nil {
		return
	}
	t.asked = asked
	m.compute(&t.sorting, func(ctx context.Context) outcome {
		s := sortURLs(ctx, asked, c.Policy(asked.document.File))
		return func(*Model) { t.sorted = s }
	})
}

func sortURLs(ctx context.Context, of urlsOf, policy *robots.Policy) *sortedURLs {
	s := &sortedURLs{urlsOf: of, hits: map[int]int{}}
	of.list.each(ctx, of.filter, func(i int32, target weburl.Target, passes bool) {
		if passes {
			bucket := s.tally.Add(target, of.document.Judge(policy, target))
			bucket.Members = append(bucket.Members, i)
		}
	})
	s.buckets = s.tally.Buckets()
	for _, bucket := range s.buckets {
		if bucket.Rule != nil {
			s.hits[bucket.Line()], s.most = bucket.Count, max(s.most, bucket.Count)
		}
	}
	return s
}

func (t *urlsTab) rows(m *Model, _ string) rows {
	s := t.sorted
	switch {
	case t.loading.running() || s == nil && t.list != nil:
		return m.remark("Reading…")
	case s == nil:
		return m.remark("See which rule decides each of your URLs. A list can be an export, a sitemap, an access log or one URL a line.").then(rowsOf(
			row{inert: true},
			row{left: hint("L", "Load a list"), choose: (*Model).promptForList},
			row{left: hint("S", "Load the site's sitemaps"), choose: func(m *Model) { t.load(m, "", true) }},
		))
	}
	summary := []display.Line{display.Totals(&s.tally)}
	if t.sorting.running() {
		summary[0] = display.Text(display.Dim, summary[0].String())
	}
	if blocked := s.tally.Totals()[source.Blocked]; blocked > 0 && s.list.fromSitemaps {
		summary = append(summary, display.Text(display.Warn, display.Contradiction(blocked)))
	}
	top := rowsOf(m.paragraph(summary...)...)
	if failures := s.list.failures; len(failures) > 0 {
		top = top.then(rowsOf(row{left: display.Text(display.Warn, "! Incomplete: "+display.Count(len(failures), "failure")), detail: failures}))
	}
	return top.then(t.bucketRows(s, top.count)).then(heading("Read")).then(rowsOf(m.paragraph(s.list.reports...)...))
}

// bucketRows lists each bucket, with its URLs if it is open. They will stand
// from row first on.
func (t *urlsTab) bucketRows(s *sortedURLs, first int) rows {
	// A bucket is known by its words, which outlast an edit above its line.
	key := func(b *urllist.Bucket) string { return string(b.Outcome) + string(b.Origin) + b.RuleText() }
	starts := make([]int, len(s.buckets)+1)
	for i, bucket := range s.buckets {
		if starts[i+1] = starts[i] + 1; s.filter != "" || len(t.open) > 0 && t.open[key(bucket)] {
			starts[i+1] += len(bucket.Members)
		}
	}
	return rows{count: starts[len(s.buckets)], at: func(i int) row {
		at := sort.SearchInts(starts, i+1) - 1
		bucket := s.buckets[at]
		r := row{fold: func(open bool) int {
			t.open[key(bucket)] = open
			return first + starts[at]
		}}
		if i > starts[at] {
			target := s.list.targets[bucket.Members[i-starts[at]-1]]
			r.left, r.path = display.Text(display.Plain, "    "+display.Excerpt(string(target.Path), 500)), target.Given
			return r
		}
		mark := "▸ "
		if starts[at+1] > i+1 {
			mark = "▾ "
		}
		r.left = display.Join(display.Text(display.Dim, mark), display.Sign(bucket.Outcome), margin, display.BucketBasis(s.document.File, bucket))
		r.right, r.path = display.Text(display.Strong, display.Number(bucket.Count)), bucket.Sample
		r.choose = func(*Model) { r.fold(!t.open[key(bucket)]) }
		return r
	}}
}
