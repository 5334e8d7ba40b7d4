package tui

import (
	"context"

	"robotsview/robots"
	"robotsview/robots/crawler"
	"robotsview/robots/prove"
)

// askAboutLine fills in a path that the cursor's rule decides, or one that
// shows the rule that always beats it. On a User-agent line it picks that crawler.
func (m *Model) askAboutLine() {
	file, line := m.document.File, m.source.cursor+1
	if file.LineCount() == 0 || !m.canEditLines() {
		return
	}
	c := m.query.question().crawler
	view := file.View(c.Reading)
	d, group := view.Directive(line), view.GroupAt(line)
	switch {
	case d.Kind == robots.UserAgent:
		if named, ok := crawler.OfAgent(d.Value); ok {
			m.query.crawler = named
		}
		return
	case !d.Kind.IsRule():
		m.refuse("This line is no rule in the %s reading.", c.Reading)
		return
	case group == nil:
		m.refuse("This rule stands in no group, so it decides nothing.")
		return
	}
	for i := 0; i < len(group.Agents) && !c.Policy(file).Follows(line); i++ {
		named, _ := crawler.OfAgent(group.Agents[i].Value)
		c = named.In(m.query.reading)
	}
	if !c.Policy(file).Follows(line) {
		m.refuse("No crawler follows this group.")
		return
	}
	m.jobs.start(&m.reaching, "", func(ctx context.Context) outcome {
		reach := prove.New(ctx).Reach(c.Policy(file), line)
		return func(m *Model) { m.showReach(c, line, reach) }
	})
}

func (m *Model) showReach(c crawler.Crawler, line int, reach prove.Reach) {
	switch {
	case reach.Path != "":
		m.query.adopt(question{c, string(reach.Path)})
	case reach.Undecided:
		m.refuse("Undecided: no path that line %d decides was found, nor ruled out.", line)
	case len(reach.BeatenBy) > 0:
		m.query.adopt(question{c, string(reach.Lost)})
		m.refuse("Line %d never wins: line %d, %s, always beats it.", line, reach.BeatenBy[0].Line, reach.BeatenBy[0])
	default:
		m.refuse("Line %d matches no path at all.", line)
	}
}
