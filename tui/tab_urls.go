package tui

import (
	"context"
	"sort"
	"strconv"

	"robotsview/internal/input/urllist"
	"robotsview/internal/output/styled"
	"robotsview/internal/output/words"
	"robotsview/internal/source"
	"robotsview/internal/weburl"
	"robotsview/robots"
	"robotsview/tui/widget"
)

const urlsName = "URLs"

// urlsTab lists URLs by the rule that decides them.
type urlsTab struct {
	job   widget.Job[urlsOf, *sortedURLs] // it lags behind while a line is typed
	total int
	folds folds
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

func (t *urlsTab) title() (name, count string) { return urlsName, countIfAny(t.total) }

func (*urlsTab) width(screen int) int { return widget.Clamp(screen/2, 44, 100) }

func (t *urlsTab) update(v view, jobs *widget.Runner) {
	if v.urls == nil {
		return
	}
	c := v.asked.crawler
	asked := urlsOf{v.document, c.Token, v.filter, c.Reading, v.urls}
	t.total = len(v.urls.targets)
	t.job.Want(jobs, asked, v.pace, func(ctx context.Context) *sortedURLs { return sortURLs(ctx, asked, c.Policy(asked.document.File)) })
}

// annotate says how many of the URLs a line decides.
func (t *urlsTab) annotate(v view, line int) styled.Line {
	s := t.job.Value()
	if s == nil || s.most == 0 {
		return nil
	}
	hits := ""
	if s.hits[line] > 0 && s.document == v.document {
		hits = brief(s.hits[line]) + "×"
	}
	return styled.Textf(styled.Code, "%*s ", min(len(strconv.Itoa(s.most)), 4)+1, hits)
}

// brief writes a count in at most four cells.
func brief(count int) string {
	switch {
	case count >= 1_000_000:
		return strconv.Itoa(count/1_000_000) + "M"
	case count >= 10_000:
		return strconv.Itoa(count/1000) + "k"
	default:
		return strconv.Itoa(count)
	}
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

func (t *urlsTab) rows(v view) listing {
	return listing{rows: t.urlRows(v), title: "Your URLs, by deciding rule"}
}

func (t *urlsTab) urlRows(v view) rows {
	s := t.job.Value()
	switch {
	case v.loading || v.urls != nil && t.job.Key().list != v.urls:
		return v.remark("Reading…")
	case s == nil:
		return v.remark("See which rule decides each of your URLs. A list can be an export, a sitemap, an access log or one URL a line.").Then(rowsOf(
			row{inert: true},
			row{left: option("L", "Load a list", nil).Left, choose: promptForList(v)},
			row{left: option("S", "Load the site's sitemaps", nil).Left, choose: loadURLs{sitemaps: true}},
		))
	}
	summary := []styled.Line{words.Totals(&s.tally)}
	if t.job.Running() {
		summary[0] = styled.Text(styled.Dim, summary[0].String())
	}
	if fault := words.Contradiction(&s.tally); fault != "" && s.list.onlySitemaps {
		summary = append(summary, styled.Text(styled.Warn, fault))
	}
	top := rowsOf(v.paragraph(summary...)...)
	if failures := s.list.failures; len(failures) > 0 {
		top = top.Then(rowsOf(row{left: styled.Text(styled.Warn, "! Incomplete: "+words.Count(len(failures), "failure")), detail: failures}))
	}
	return top.Then(t.bucketRows(s, top.Count)).Then(heading("Read")).Then(rowsOf(v.paragraph(s.list.reports...)...))
}

// bucketRows lists each bucket, with its URLs if it is open. They will stand
// from row first on.
func (t *urlsTab) bucketRows(s *sortedURLs, first int) rows {
	// A bucket is known by its words, which outlast an edit above its line.
	key := func(b *urllist.Bucket) string { return string(b.Outcome) + string(b.Origin) + b.RuleText() }
	starts := make([]int, len(s.buckets)+1)
	for i, bucket := range s.buckets {
		starts[i+1] = starts[i] + 1
		if s.filter != "" || len(t.folds) > 0 && t.folds[key(bucket)] {
			starts[i+1] += len(bucket.Members)
		}
	}
	return rows{Count: starts[len(s.buckets)], At: func(i int) row {
		at := sort.SearchInts(starts, i+1) - 1
		bucket, heading := s.buckets[at], first+starts[at]
		if i > starts[at] {
			target := s.list.targets[bucket.Members[i-starts[at]-1]]
			return row{left: styled.Text(styled.Plain, "    "+words.Excerpt(string(target.Path), 500)), question: question{path: target.Given}, fold: t.folds.folder(key(bucket), heading)}
		}
		open := starts[at+1] > i+1
		return t.folds.section(row{
			left:  styled.Join(foldMark(open), words.Sign(bucket.Outcome), widget.Margin, words.BucketBasis(s.document.File, bucket)),
			right: styled.Text(styled.Strong, words.Number(bucket.Count)), question: question{path: bucket.Sample}, eager: true,
		}, key(bucket), heading, open)
	}}
}
