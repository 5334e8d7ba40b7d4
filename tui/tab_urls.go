package tui

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strconv"

	"robotsview/internal/input/urllist"
	"robotsview/internal/output/styled"
	"robotsview/internal/output/words"
	"robotsview/internal/source"
	"robotsview/robots"
	"robotsview/robots/crawler"
	"robotsview/tui/widget"
)

const urlsName = "URLs"

// urlsTab lists URLs by the rule that decides them.
type urlsTab struct {
	job    widget.Job[urlsOf, *sortedURLs] // it lags behind while a line is typed
	total  int
	inView bool
	folds  folds
}

// urlsOf is all that the sorting rests on.
type urlsOf struct {
	document      *source.Document
	token, filter string
	reading       *robots.Reading
	list          *urlList
	sites         *source.Sites
}

type sortedURLs struct {
	urlsOf
	results  urllist.Results
	sections []section
	byLine   map[int]int // the weight of each line of this file, or else its count
	most     int         // the most of any line
}

func (t *urlsTab) title() (name, count string) { return urlsName, countIfAny(t.total) }
func (*urlsTab) width(screen int) int          { return widget.Clamp(screen/2, 46, 100) }

func (t *urlsTab) actions() []action {
	hasOthers := unless(func(v view) bool {
		s := t.job.Value()
		return s != nil && v.sites == nil && s.results.Totals()[source.OtherSite].Count > 0
	}, "The list has no URLs of other sites that are yet to be tested.")
	return []action{act(topicLists, "Test the list's other sites, each by its own robots.txt", "O", anywhere, func(view) intent {
		return inOrder{testOtherSites{}, showTab(urlsName)}
	}).needing(hasFile|canRoam, hasOthers)}
}

func (t *urlsTab) update(v view, jobs *widget.Runner) {
	if v.urls == nil {
		return
	}
	t.total, t.inView = v.urls.Count, v.inView
	c, pace := v.asked.crawler, v.pace
	asked := urlsOf{v.document, c.Token, v.filter, c.Reading, v.urls, v.sites}
	if v.urls.requests != nil {
		asked.token, asked.reading, asked.sites = "", v.forced, nil // each request has its own crawler
		t.job.Want(jobs, asked, pace, asked.sortLog)
		return
	}
	if last := t.job.Key(); v.sites != nil && (last.sites == nil || last.list != v.urls) {
		pace = widget.Pace{Label: "fetching other sites"}
	}
	t.job.Want(jobs, asked, pace, func(ctx context.Context) *sortedURLs { return asked.sort(ctx, c) })
}

func (of urlsOf) sort(ctx context.Context, c crawler.Crawler) *sortedURLs {
	s := &sortedURLs{urlsOf: of, byLine: map[int]int{}}
	judge, filter := source.NewJudge(of.document, of.sites, c), widget.NewFilter(of.filter)
	if of.sites != nil {
		for _, row := range of.list.All(ctx) {
			judge.Prefetch(ctx, row.Target, row.FromPublic)
		}
	}
	for number, row := range of.list.All(ctx) {
		if len(filter) == 0 || filter.Passes(row.URL()) {
			bucket := s.results.Add(row, judge.Decide(ctx, row.Target, row.FromPublic))
			bucket.Members = append(bucket.Members, number)
		}
	}
	buckets := s.results.Ranked()
	s.sections = s.sectionsOf(buckets)
	for _, bucket := range buckets {
		of.list.heaviestFirst(bucket.Members)
	}
	s.weighLines(buckets)
	return s
}

func (s *sortedURLs) weighLines(buckets []*urllist.Bucket[urllist.Decision]) {
	for _, bucket := range buckets {
		if size := int(math.Ceil(bucket.Size(s.results.Unit))); bucket.Key.Line > 0 && bucket.Key.Site == "" {
			s.byLine[bucket.Key.Line], s.most = size, max(s.most, size)
		}
	}
}

// heaviestFirst leaves the order of a list that has no weights, or that is too long to read through.
func (l *urlList) heaviestFirst(members []int32) {
	if words.HasWeights(l.Unit) && len(members) <= 100_000 {
		slices.SortStableFunc(members, func(a, b int32) int { return cmp.Compare(l.At(b).Weight, l.At(a).Weight) })
	}
}

// annotate says how many of the URLs a line decides, or what they weigh.
func (t *urlsTab) annotate(v view, line int) styled.Line {
	s := t.job.Value()
	if s == nil || s.most == 0 || !t.inView && v.screen.X < 100 { // the source has little room there
		return nil
	}
	size := ""
	if s.byLine[line] > 0 && s.document == v.document {
		size = brief(s.byLine[line]) + "×"
	}
	return styled.Textf(styled.Code, "%*s ", min(len(strconv.Itoa(s.most)), 4)+1, size)
}

// brief writes a count in at most four cells.
func brief(count int) string {
	for _, unit := range []string{"", "k", "M", "G"} {
		if count < 1000 || unit == "" && count < 10_000 {
			return strconv.Itoa(count) + unit
		}
		count /= 1000
	}
	return "many"
}

func (t *urlsTab) rows(v view) listing {
	all := listing{title: "Your URLs, by deciding rule"}
	switch s := t.job.Value(); {
	case v.loading || v.urls != nil && t.job.Key().list != v.urls:
		all.rows = v.remark("Reading…")
	case s == nil:
		all.rows = v.remark("See which rule decides each of your URLs. Load an export from Search Console or a crawler, a sitemap or a log, or paste several URLs.").Then(rowsOf(
			row{inert: true},
			row{left: option("L", "Load a list", nil).Left, choose: promptForList(v)},
			row{left: option("S", "Load the site's sitemaps", nil).Left, choose: loadURLs{sitemaps: true}},
		))
	default:
		if s.list.requests != nil {
			all.title = "Requests, by crawler and rule"
		}
		top := t.summaryRows(v, s)
		all.rows = top.Then(t.folds.rows(v, s.sections, top.Count, s.filter != "")).Then(rowsOf(v.paragraph(append([]styled.Line{nil}, linesOf(styled.Dim, s.list.reports)...)...)...))
	}
	return all
}

func linesOf(tone styled.Tone, texts []string) (lines []styled.Line) {
	for _, text := range texts {
		lines = append(lines, styled.Text(tone, text))
	}
	return lines
}

func (t *urlsTab) summaryRows(v view, s *sortedURLs) rows {
	summary := []styled.Line{words.Totals(&s.results)}
	if s.list.requests != nil {
		summary[0] = s.logTotals()
	}
	if t.job.Running() {
		summary[0] = styled.Text(styled.Dim, summary[0].String())
	}
	if fault := words.Contradiction(&s.results); fault != "" && s.list.onlySitemaps {
		summary = append(summary, styled.Text(styled.Warn, fault))
	}
	top := v.paragraph(append(summary, linesOf(styled.Warn, s.list.caveats())...)...)
	if failures := s.list.failures; len(failures) > 0 {
		top = append(top, row{left: styled.Text(styled.Warn, "! Incomplete: "+words.Count(len(failures), "failure")), detail: linesOf(styled.Warn, failures), eager: true})
		top = append(top, v.paragraph(styled.Text(styled.Warn, words.Excerpt(failures[0], 300)))...)
	}
	if s.sites == nil && s.results.Totals()[source.OtherSite].Count > 0 {
		top = append(top, row{left: option("O", "Test the other sites too", nil).Left, choose: testOtherSites{}})
	}
	return rowsOf(top...)
}

func (s *sortedURLs) sectionsOf(buckets []*urllist.Bucket[urllist.Decision]) []section {
	sections := make([]section, len(buckets))
	for i, bucket := range buckets {
		result := s.results.Result(bucket)
		var detail []styled.Line // the answer below speaks only for this site's file
		if result.Site != "" && result.Outcome != source.OtherSite {
			detail = []styled.Line{styled.Join(words.Badge(result.Outcome).Add(styled.Plain, " by "), words.ResultBasis(result))}
		}
		sections[i] = section{
			// A bucket is known by its words, which outlast an edit above its line.
			key: string(result.Outcome) + string(result.Site) + result.RuleText(), count: len(bucket.Members),
			heading: func(v view) row {
				return row{
					left:  styled.Join(words.Sign(result.Outcome), widget.Margin, words.BriefBasis(result)),
					right: shareOf(v, bucket.Sum, s.results.Sum, s.results.Unit, result.Outcome), question: question{path: s.list.At(bucket.Members[0]).Given}, detail: detail, eager: true,
				}
			},
			member: func(i int) row {
				r := urlRow(s.list.At(bucket.Members[i]))
				r.detail = detail
				return r
			},
		}
	}
	return sections
}

// shareOf writes the size of a part of a list, with a bar if there is room.
func shareOf(v view, part, whole urllist.Sum, unit string, outcome source.Outcome) styled.Line {
	size := styled.Text(styled.Strong, words.Number(part.Count))
	if words.HasWeights(unit) {
		size = styled.Text(styled.Strong, words.Weight(part.Weight))
	}
	if v.size.X < 54 {
		return size
	}
	if words.HasWeights(unit) {
		size = styled.Text(styled.Strong, words.WeightOf(part.Weight, unit))
	}
	return styled.Join(size, widget.Margin, styled.Share(part.Size(unit), whole.Size(unit), 8, words.OutcomeTone(outcome), styled.Frame))
}

func urlRow(listed urllist.Row) row {
	r := row{left: styled.Text(styled.Plain, "    "+words.Excerpt(string(listed.Path), 500)), question: question{path: listed.Given}}
	if words.HasWeights(listed.Unit) {
		r.right = styled.Text(styled.Dim, words.Weight(listed.Weight))
	}
	return r
}
