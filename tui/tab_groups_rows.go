package tui

import (
	"cmp"

	"robotsview/internal/output/styled"
	"robotsview/internal/output/words"
	"robotsview/internal/overview"
	"robotsview/internal/weburl"
	"robotsview/robots"
	"robotsview/robots/crawler"
	"robotsview/tui/widget"
)

// This file draws the entries of the map.

func (e mapEntry) indent() styled.Line {
	indent := styled.Blank(2 * e.depth)
	if e.key == "" {
		return indent.Pad(2*e.depth + 2)
	}
	return styled.Join(indent, foldMark(e.open))
}

func (t *groupsTab) sectionRow(v view, e mapEntry) row {
	s := t.job.Value().sections[e.index]
	room := v.size.X - 14
	for _, section := range t.job.Value().sections {
		room = min(room, v.size.X-14-words.SectionState(section).Width())
	}
	bar := words.SectionBar(s, widget.Clamp(room, 4, 20))
	detail := cmp.Or(words.SectionDetail(s, 12), "None of these "+words.Count(len(s.Standings), "crawler")+" is blocked on the whole site.")
	return row{
		left:   styled.Join(styled.Text(styled.Strong, s.Title).Pad(12), bar.Add(styled.Plain, "  "), words.SectionState(s)),
		detail: []styled.Line{styled.Text(styled.Strong, s.Title+": ").Add(styled.Plain, detail)},
		choose: showTab(crawlersName),
		item:   crawlerSection{s.Title, s.Crawlers},
	}
}

// asker is the crawler that an audience's rows ask about. That in force keeps the user's own.
func (t *groupsTab) asker(a *overview.Audience) crawler.Crawler {
	if a == t.job.Value().inForce {
		return crawler.Crawler{}
	}
	return a.Lead.Crawler
}

func (t *groupsTab) audienceRow(_ view, e mapEntry) row {
	m, tone := t.job.Value(), styled.Strong
	if e.audience == m.inForce {
		tone = styled.Accent
	}
	r := row{
		left: e.indent().Add(tone, words.AudienceName(e.audience, len(m.audiences) == 1)), right: words.AudienceState(e.audience),
		question: question{crawler: t.asker(e.audience)}, line: e.audience.Line(),
	}
	if e.match != nil {
		r.crawler, r.line = e.match.Crawler, e.match.Line()
	}
	if len(e.audience.Standings) > 2 || e.audience.IsForAnyone() && len(e.audience.Standings) > 1 {
		names := words.Abridge(e.audience.Standings, 10, func(s overview.Standing) string { return words.Name(s.Crawler) })
		r.detail = []styled.Line{styled.Text(styled.Dim, "For "+words.Series(names...)+".")}
	}
	return r
}

func memberOfAudience(_ view, e mapEntry) row {
	s := e.audience.Standings[e.index]
	return row{
		left: styled.Join(e.indent(), words.AccessMark(s.Access)).Add(styled.Plain, " "+words.Name(s.Crawler)), right: styled.Text(styled.Dim, words.Purpose(s.Crawler)),
		question: question{crawler: s.Crawler}, line: s.Line(),
	}
}

func (t *groupsTab) nodeRow(_ view, e mapEntry) row {
	return row{
		left: styled.Join(e.indent(), words.NodeName(e.node)), right: words.NodeState(e.node),
		question: question{t.asker(e.audience), string(e.node.Example)}, isExample: true, line: e.node.Line,
	}
}

func (t *groupsTab) sitemapRow(_ view, e mapEntry) row {
	sitemap := t.job.Key().document.File.View(robots.Google).Sitemaps[e.index]
	address := words.Excerpt(sitemap.Value, 1000)
	r := row{left: e.indent().Add(styled.Plain, address), line: sitemap.Line}
	if u := weburl.Split(address); u.Scheme != "" && u.Rest != "" {
		r.left, r.path = e.indent().Add(styled.Plain, u.Rest), u.String()
	}
	return r
}

func (t *groupsTab) redirectRow(_ view, e mapEntry) row {
	redirect := words.Redirects(t.job.Key().document)[e.index]
	return row{left: redirect, detail: []styled.Line{redirect}}
}
