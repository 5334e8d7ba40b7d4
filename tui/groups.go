package tui

import (
	"slices"
	"strings"

	"robotsview/internal/display"
	"robotsview/internal/weburl"
	"robotsview/robots"
	"robotsview/robots/crawler"
	"robotsview/robots/prove"
)

// groupsTab lists the groups as the crawler's reading takes them.
type groupsTab struct {
	view    *robots.View
	forced  *robots.Reading
	prover  *prove.Prover
	filter  string
	groups  []int // those that pass the filter
	effects map[*robots.Group]display.Line
}

func (*groupsTab) title() (name, count string) { return "Groups", "" }
func (*groupsTab) width(screen int) int        { return clamp(screen/3, 32, 56) }
func (*groupsTab) sync(*Model)                 {}

func (t *groupsTab) rows(m *Model, filter string) rows {
	// The user's own reading, so that previewing a row does not regroup the list.
	asked := m.query.question().crawler
	if view := m.document.File.View(asked.Reading); view != t.view || filter != t.filter || m.query.reading != t.forced {
		t.forced, t.prover = m.query.reading, prove.New(m.jobs.ctx)
		t.view, t.filter, t.effects = view, filter, map[*robots.Group]display.Line{}
		t.groups = search(len(view.Groups), filter, func(i int) string {
			var names strings.Builder
			for _, agent := range view.Groups[i].Agents {
				names.WriteString(agent.Value + " ")
			}
			return names.String()
		})
	}
	all := rows{count: len(t.groups), at: func(i int) row { return t.groupRow(m, &t.view.Groups[t.groups[i]]) }}
	if inForce := asked.Policy(m.document.File).Groups; len(inForce) > 0 && !m.concealed() {
		all.home = 1 + slices.IndexFunc(t.groups, func(i int) bool { return &t.view.Groups[i] == inForce[0] })
	}
	if filter != "" {
		return all
	}
	if len(t.groups) == 0 {
		all = m.remark("No groups, so no rules.")
	}
	return all.then(t.sitemapRows()).then(redirectRows(m))
}

func (t *groupsTab) groupRow(m *Model, group *robots.Group) row {
	if t.effects[group] == nil {
		t.effects[group] = display.GroupEffect(group, m.document.GroupAccess(t.prover, group, t.view.Reading, t.forced))
	}
	r := row{left: display.Text(display.Plain, "  "), right: t.effects[group], line: group.First}
	if a := m.shown.answer; a != nil && a.Policy.Follows(group.First) && !m.concealed() {
		r.left = display.Text(display.Accent, "▸ ")
	}
	r.left = display.Join(r.left, display.GroupAgents(group))
	if c, ok := crawler.OfAgent(group.Agents[0].Value); ok {
		r.crawler = c.In(m.query.reading)
	}
	return r
}

func heading(title string) rows {
	return rowsOf(row{inert: true}, row{left: display.Text(display.Dim, title), inert: true})
}

func (t *groupsTab) sitemapRows() rows {
	sitemaps := t.view.Sitemaps
	if len(sitemaps) == 0 {
		return rows{}
	}
	return heading("Sitemaps").then(rows{count: len(sitemaps), at: func(i int) row {
		address := display.Excerpt(sitemaps[i].Value, 1000)
		r := row{left: display.Text(display.Plain, "  "+address), line: sitemaps[i].Line}
		if u := weburl.Split(address); u.Scheme != "" && u.Rest != "" {
			r.left, r.path = display.Text(display.Plain, "  "+u.Rest), u.String()
		}
		return r
	}})
}

func redirectRows(m *Model) rows {
	redirects := display.Redirects(m.document)
	if len(redirects) == 0 {
		return rows{}
	}
	return heading("Redirects").then(rows{count: len(redirects), at: func(i int) row {
		return row{left: redirects[i], detail: redirects[i : i+1]}
	}})
}
