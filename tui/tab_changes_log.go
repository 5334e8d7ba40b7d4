package tui

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"robotsview/internal/input/urllist"
	"robotsview/internal/output/styled"
	"robotsview/internal/output/words"
	"robotsview/internal/traffic"
	"robotsview/robots"
	"robotsview/robots/crawler"
	"robotsview/robots/diff"
	"robotsview/tui/widget"
)

// An ownRequests is what a change does to the logged requests of one crawler.
type ownRequests struct {
	crawlers     []crawler.Crawler // just it, as all of its changes share that list
	before       *robots.Policy
	all, stopped int
}

// compareRequests judges each request of a log only as the crawler that made it.
func (p *proof) compareRequests(ctx context.Context, filter widget.Filter, note func(int32, []diff.Change)) {
	const mostNamed = 5
	byKey := map[string]*ownRequests{}
	p.list.claims(ctx, p.flips.Site(), traffic.NewIdentifier(p.reading, p.draft.File, p.base.File), filter, func(number int32, row *urllist.Row, claim *traffic.Claim) {
		own := byKey[claim.Key()]
		if own == nil {
			own = &ownRequests{crawlers: []crawler.Crawler{claim.Crawler}, before: claim.Crawler.Policy(p.base.File)}
			byKey[claim.Key()] = own
		}
		own.all++
		change := diff.Change{Crawlers: own.crawlers, Path: row.Path, Old: traffic.Decide(own.before, row.Path), New: traffic.Decide(claim.Policy, row.Path)}
		var changes []diff.Change
		if change.Old.Allowed != change.New.Allowed {
			changes = []diff.Change{change}
		}
		if change.Old.Allowed && !change.New.Allowed {
			own.stopped++
		}
		p.flips.Count(row, changes)
		note(number, changes)
	})
	ranked := slices.SortedFunc(maps.Values(byKey), func(a, b *ownRequests) int {
		return cmp.Or(b.stopped-a.stopped, strings.Compare(a.crawlers[0].Token, b.crawlers[0].Token))
	})
	p.stopped = []styled.Line{styled.Text(styled.Strong, "This change would stop ").Add(styled.BadStrong, words.Number(p.flips.Blocked.Count)).
		Add(styled.Strong, " of the crawlers' "+words.Count(p.flips.All.Count, "request")+".")}
	for _, own := range ranked[:min(len(ranked), mostNamed)] {
		if own.stopped > 0 {
			p.stopped = append(p.stopped, styled.Textf(styled.Plain, "  %s: %s of %s", words.Name(own.crawlers[0]), words.Number(own.stopped), words.Number(own.all)))
		}
	}
}
