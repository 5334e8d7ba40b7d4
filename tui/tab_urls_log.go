package tui

import (
	"context"
	"slices"

	"robotsview/internal/input/urllist"
	"robotsview/internal/output/styled"
	"robotsview/internal/output/words"
	"robotsview/internal/source"
	"robotsview/internal/traffic"
	"robotsview/internal/weburl"
	"robotsview/robots"
	"robotsview/tui/widget"
)

// This file sorts the requests of a log: by crawler, then rule, then URL.

// A visitor is the requests of one crawler.
type visitor struct {
	*traffic.Claim
	results urllist.Results
}

// claims yields the requests of a site that name a crawler and pass a filter.
func (l *urlList) claims(ctx context.Context, site weburl.Origin, id *traffic.Identifier, filter widget.Filter, each func(int32, *urllist.Row, *traffic.Claim)) {
	for number, row := range l.All(ctx) {
		if !row.GovernedBy(site) {
			continue
		}
		if claim := id.Of(row.Request.Agent); claim != nil && (len(filter) == 0 || filter.Passes(row.URL()+" "+claim.Token)) {
			each(number, row, claim)
		}
	}
}

func (of urlsOf) sortLog(ctx context.Context) *sortedURLs {
	const mostVisitors = 2000
	s, byKey := &sortedURLs{urlsOf: of, byLine: map[int]int{}}, map[string]*visitor{}
	var visitors []*visitor
	of.list.claims(ctx, of.document.Site, traffic.NewIdentifier(of.reading, of.document.File), widget.NewFilter(of.filter), func(number int32, row *urllist.Row, claim *traffic.Claim) {
		verdict := traffic.Decide(claim.Policy, row.Path)
		result := source.Result{Outcome: source.OutcomeOf(verdict.Allowed), Verdict: verdict, Policy: claim.Policy}
		s.results.Add(row, result)
		if byKey[claim.Key()] == nil && (len(visitors) < mostVisitors || claim.Known()) {
			byKey[claim.Key()] = &visitor{Claim: claim}
			visitors = append(visitors, byKey[claim.Key()])
		}
		if who := byKey[claim.Key()]; who != nil {
			bucket := who.results.Add(row, result)
			bucket.Members = append(bucket.Members, number)
		}
	})
	s.weighLines(s.results.Ranked())
	slices.SortStableFunc(visitors, func(a, b *visitor) int { return b.results.Count - a.results.Count })
	for _, who := range visitors {
		s.sections = append(s.sections, who.section(s, visitors[0].results.Sum))
	}
	return s
}

func (who *visitor) section(s *sortedURLs, busiest urllist.Sum) section {
	var parts []section
	for _, bucket := range who.results.Ranked() {
		result, urls := who.results.Result(bucket), s.list.byFrequency(bucket.Members)
		parts = append(parts, section{
			key: who.Key() + string(result.Outcome) + result.RuleText(), count: len(urls),
			heading: func(v view) row {
				return row{
					left:  styled.Join(words.Sign(result.Outcome), widget.Margin, words.BriefBasis(result)),
					right: shareOf(v, bucket.Sum, who.results.Sum, "", result.Outcome), question: question{who.Crawler, s.list.At(urls[0].first).Given}, eager: true,
				}
			},
			member: func(i int) row {
				r := urlRow(s.list.At(urls[i].first))
				r.crawler, r.right = who.Crawler, styled.Text(styled.Dim, words.Number(int(urls[i].count)))
				return r
			},
		})
	}
	name := styled.Text(styled.Strong, words.Name(who.Crawler))
	if forbidden := who.results.Totals()[source.Blocked].Count; forbidden > 0 {
		name = name.Add(styled.Bad, "  "+words.Number(forbidden)+" forbidden")
	}
	return section{key: who.Key(), parts: parts, heading: func(v view) row {
		return row{left: name, right: shareOf(v, who.results.Sum, busiest, "", source.Allowed), question: question{crawler: who.Crawler}}
	}}
}

// A frequency is how often the URL of a row was requested.
type frequency struct{ first, count int32 }

// byFrequency returns each URL of some rows once, the most requested first.
func (l *urlList) byFrequency(numbers []int32) (urls []frequency) {
	places := map[robots.Path]int32{}
	for _, number := range numbers {
		path := l.At(number).Path
		at, seen := places[path]
		if !seen {
			at = int32(len(urls))
			places[path], urls = at, append(urls, frequency{first: number})
		}
		urls[at].count++
	}
	slices.SortStableFunc(urls, func(a, b frequency) int { return int(b.count - a.count) })
	return urls
}

// logTotals is the first line of a log's list.
func (s *sortedURLs) logTotals() styled.Line {
	forbidden := s.results.Totals()[source.Blocked].Count
	return styled.Textf(styled.Plain, "%s of %s claim to be from crawlers. ", words.Number(s.results.Count), words.Count(s.list.Count, "request")).
		Add(styled.Bad, "The file forbids "+words.Number(forbidden)+" of them.")
}
