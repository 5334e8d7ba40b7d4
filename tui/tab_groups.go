package tui

import (
	"context"
	"slices"

	"robotsview/internal/output/styled"
	"robotsview/internal/output/words"
	"robotsview/internal/overview"
	"robotsview/internal/source"
	"robotsview/robots"
	"robotsview/tui/widget"
)

const groupsName = "Groups"

// groupsTab is a map of the file: who may crawl, and the folders of each group.
type groupsTab struct {
	job   widget.Job[mapOf, *siteMap]
	folds folds

	// The entries are listed again only when what they rest on changes.
	entries []mapEntry
	home    int
	listed  *siteMap
	filter  string
	height  int
}

// mapOf is all that a map rests on. Crawlers that follow the same rules share one.
type mapOf struct {
	document *source.Document
	forced   *robots.Reading
	rules    *robots.RuleSet
}

type siteMap struct {
	sections  []overview.Section
	audiences []*overview.Audience
	inForce   *overview.Audience
}

// A mapEntry is a row that is not drawn yet, as a group may have thousands.
type mapEntry struct {
	draw   func(v view, e mapEntry) row
	key    string // of its own section, if it has one
	open   bool
	parent int // the entry of the section that it is in, or its own
	depth  int

	audience *overview.Audience
	match    *overview.Standing // the audience's first crawler that passes the filter
	node     *overview.Node
	index    int // of a crawler, a section, a sitemap or a redirect
}

func (*groupsTab) title() (name, count string) { return groupsName, "" }
func (*groupsTab) width(screen int) int        { return widget.Clamp(screen*2/5, 41, 64) }

func (t *groupsTab) update(v view, jobs *widget.Runner) {
	if !v.inView {
		return
	}
	c := v.asked.crawler
	t.job.Want(jobs, mapOf{v.document, v.forced, c.Policy(v.document.File).Rules}, v.pace, func(ctx context.Context) *siteMap {
		site := overview.NewSite(ctx, v.document, v.forced)
		m := &siteMap{sections: overview.Headline(site.Sections(nil))}
		m.audiences, m.inForce = site.Audiences(c)
		if at := slices.Index(m.audiences, m.inForce); at > 2 { // further down, it would scroll the summary out of sight
			m.audiences = slices.Insert(slices.Delete(m.audiences, at, at+1), 1, m.inForce)
		}
		return m
	})
}

func (t *groupsTab) rows(v view) listing {
	const title = "Who may crawl what"
	m := t.job.Value()
	switch {
	case v.shown.concealed:
		return listing{rows: v.remark("This shows once you have answered."), title: title}
	case m == nil:
		return listing{title: title}
	case m != t.listed || v.filter != t.filter:
		t.height = v.size.Y
		t.list(m, v.filter)
	}
	return listing{title: title, home: t.home, rows: rows{Count: len(t.entries), At: func(i int) row {
		e := t.entries[i]
		r := e.draw(v, e)
		if e.key != "" {
			r.choose = later(func() intent {
				t.fold(i, !e.open)
				return nil
			})
		}
		r.fold = func(open bool) int { return t.fold(i, open) }
		return r
	}}}
}

// fold opens an entry, or closes it or else the one that it is in.
func (t *groupsTab) fold(at int, open bool) int {
	if !open && !t.entries[at].open {
		at = t.entries[at].parent
	}
	if key := t.entries[at].key; key != "" {
		t.folds.set(key, open)
		t.listed = nil
	}
	return at
}

func (t *groupsTab) add(e mapEntry) (at int) {
	at = len(t.entries)
	if e.depth == 0 {
		e.parent = at
	}
	t.entries = append(t.entries, e)
	return at
}

func (t *groupsTab) list(m *siteMap, typed string) {
	t.entries, t.home, t.listed, t.filter = nil, 0, m, typed
	filter := widget.NewFilter(typed)
	if len(filter) == 0 {
		for i := range m.sections {
			t.add(mapEntry{draw: t.sectionRow, index: i})
		}
		t.add(mapEntry{draw: func(view, mapEntry) row { return row{inert: true} }})
	}
	for _, audience := range m.audiences {
		t.listAudience(audience, filter)
	}
	if d := t.job.Key().document; len(filter) == 0 {
		t.listLines("Sitemaps", len(d.File.View(robots.Google).Sitemaps), t.sitemapRow)
		t.listLines("Redirects", len(words.Redirects(d)), t.redirectRow)
	}
}

func (t *groupsTab) listAudience(a *overview.Audience, filter widget.Filter) {
	var members []int
	for i, s := range a.Standings {
		if filter.Passes(words.Keywords(s.Crawler)) {
			members = append(members, i)
		}
	}
	listsMembers := len(a.Standings) > 2 && (len(a.Tree) == 0 || len(filter) > 0)
	e := mapEntry{draw: t.audienceRow, audience: a}
	if len(a.Tree) > 0 || listsMembers {
		e.key = a.Standings[0].Token
		e.open = t.folds.isOpen(e.key, a == t.listed.inForce && !listsMembers) || len(filter) > 0
	}
	if len(filter) > 0 && len(members) > 0 && a != t.listed.inForce {
		e.match = &a.Standings[members[0]]
	}
	at := t.add(e)
	if a == t.listed.inForce {
		t.home = at + 1
	}
	if e.open && listsMembers {
		for _, i := range members {
			t.add(mapEntry{draw: memberOfAudience, audience: a, index: i, parent: at, depth: 1})
		}
	}
	if e.open {
		t.listNodes(at, a.Tree, filter)
	}
	if len(members) == 0 && len(t.entries) == at+1 {
		t.entries, t.home = t.entries[:at], 0
	}
}

// listNodes opens, under a filter, the folders that hold a match.
func (t *groupsTab) listNodes(parent int, nodes []*overview.Node, filter widget.Filter) {
	above := t.entries[parent]
	fitsOpen := 2*above.audience.Rules+len(t.listed.audiences) <= t.height-4 // a tall screen shows more
	for _, node := range nodes {
		matches := filter.PassesLower(node.Lower)
		if !matches && len(node.Children) == 0 {
			continue
		}
		e := mapEntry{draw: t.nodeRow, audience: above.audience, node: node, parent: parent, depth: above.depth + 1}
		if len(node.Children) > 0 {
			e.key = above.key + " " + node.Label
			e.open = t.folds.isOpen(e.key, fitsOpen) || !matches
		}
		at := t.add(e)
		if e.open {
			t.listNodes(at, node.Children, filter)
		}
		if !matches && len(t.entries) == at+1 {
			t.entries = t.entries[:at]
		}
	}
}

func (t *groupsTab) listLines(title string, count int, draw func(view, mapEntry) row) {
	if count == 0 {
		return
	}
	e := mapEntry{key: "/" + title, open: t.folds.isOpen("/"+title, false), draw: func(_ view, e mapEntry) row {
		return row{left: foldMark(e.open).Add(styled.Strong, title), right: styled.Text(styled.Dim, words.Number(count))}
	}}
	at := t.add(e)
	for i := 0; e.open && i < count; i++ {
		t.add(mapEntry{draw: draw, index: i, parent: at, depth: 1})
	}
}
