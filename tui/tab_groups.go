package tui

import (
	"context"
	"slices"
	"strings"

	"robotsview/internal/output/styled"
	"robotsview/internal/output/words"
	"robotsview/internal/weburl"
	"robotsview/robots"
	"robotsview/robots/crawler"
	"robotsview/robots/prove"
	"robotsview/tui/widget"
)

const groupsName = "Groups"

// groupsTab lists the groups as the crawler's reading takes them.
type groupsTab struct {
	view    *robots.View
	forced  *robots.Reading
	prover  *prove.Prover
	filter  string
	groups  []int // those that pass the filter
	effects map[*robots.Group]styled.Line
}

func (*groupsTab) title() (name, count string) { return groupsName, "" }
func (*groupsTab) width(screen int) int        { return widget.Clamp(screen/3, 32, 56) }

func (t *groupsTab) rows(v view) listing {
	filter := v.filter
	// The user's own reading, so that previewing a row does not regroup the list.
	asked := v.asked.crawler
	if view := v.document.File.View(asked.Reading); view != t.view || filter != t.filter || v.forced != t.forced {
		t.forced, t.prover = v.forced, prove.New(context.Background())
		t.view, t.filter, t.effects = view, filter, map[*robots.Group]styled.Line{}
		t.groups = widget.Search(len(view.Groups), filter, func(i int) string {
			var names strings.Builder
			for _, agent := range view.Groups[i].Agents {
				names.WriteString(agent.Value + " ")
			}
			return names.String()
		})
	}
	all := rows{Count: len(t.groups), At: func(i int) row { return t.groupRow(v, &t.view.Groups[t.groups[i]]) }}
	home := 0
	if inForce := asked.Policy(v.document.File).Groups; len(inForce) > 0 && !v.shown.concealed {
		home = 1 + slices.IndexFunc(t.groups, func(i int) bool { return &t.view.Groups[i] == inForce[0] })
	}
	if filter != "" {
		return listing{rows: all, home: home}
	}
	if len(t.groups) == 0 {
		all = v.remark("No groups, so no rules.")
	}
	return listing{rows: all.Then(t.sitemapRows()).Then(redirectRows(v)), home: home}
}

func (t *groupsTab) groupRow(v view, group *robots.Group) row {
	if t.effects[group] == nil {
		t.effects[group] = words.GroupEffect(group, v.document.GroupAccess(t.prover, group, t.view.Reading, t.forced))
	}
	r := row{left: styled.Text(styled.Plain, "  "), right: t.effects[group], line: group.First}
	if v.shown.follows(group.First) {
		r.left = styled.Text(styled.Accent, "▸ ")
	}
	r.left = styled.Join(r.left, words.GroupAgents(group))
	if c, ok := crawler.OfAgent(group.Agents[0].Value); ok {
		r.crawler = c.In(v.forced)
	}
	return r
}

func (t *groupsTab) sitemapRows() rows {
	sitemaps := t.view.Sitemaps
	if len(sitemaps) == 0 {
		return rows{}
	}
	return heading("Sitemaps").Then(rows{Count: len(sitemaps), At: func(i int) row {
		address := words.Excerpt(sitemaps[i].Value, 1000)
		r := row{left: styled.Text(styled.Plain, "  "+address), line: sitemaps[i].Line}
		if u := weburl.Split(address); u.Scheme != "" && u.Rest != "" {
			r.left, r.path = styled.Text(styled.Plain, "  "+u.Rest), u.String()
		}
		return r
	}})
}

func redirectRows(v view) rows {
	redirects := words.Redirects(v.document)
	if len(redirects) == 0 {
		return rows{}
	}
	return heading("Redirects").Then(rows{Count: len(redirects), At: func(i int) row {
		return row{left: redirects[i], detail: redirects[i : i+1]}
	}})
}
