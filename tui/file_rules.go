package tui

import (
	"context"

	"robotsview/internal/output/words"
	"robotsview/robots"
	"robotsview/robots/crawler"
	"robotsview/robots/prove"
	"robotsview/tui/widget"
)

// This file has the actions on rules that need a proof.

// askAboutLine fills in a path that the cursor's rule decides, or one that
// shows the rule that always beats it. On a User-agent line it picks that crawler.
func (f *openFile) askAboutLine(v view) intent {
	file, line, c := v.document.File, v.line, v.asked.crawler
	if file.LineCount() == 0 {
		return refuse("The file is empty.")
	}
	d, group := file.View(c.Reading).Directive(line), file.View(c.Reading).GroupAt(line)
	if named, ok := crawler.OfAgent(d.Value); ok && d.Kind == robots.UserAgent {
		return ask{crawler: named.In(v.forced)}
	}
	switch {
	case !d.Kind.IsRule():
		return refuse("%s sees no rule in this line.", words.Name(c))
	case group == nil:
		return refuse("This rule is in no group, so it decides nothing.")
	}
	for i := 0; i < len(group.Agents) && !c.Policy(file).Follows(line); i++ {
		named, _ := crawler.OfAgent(group.Agents[i].Value)
		c = named.In(v.forced)
	}
	if !c.Policy(file).Follows(line) {
		return refuse("No crawler follows this group.")
	}
	f.proof.Start(f.jobs, v.document, widget.Pace{}, func(ctx context.Context) intent {
		return showReach(c, line, prove.New(ctx).Reach(c.Policy(file), line))
	})
	return nil
}

func showReach(c crawler.Crawler, line int, reach prove.Reach) intent {
	switch {
	case reach.Path != "":
		return ask{c, string(reach.Path)}
	case reach.Undecided:
		return refuse("The search gave up before it found a path that line %d decides.", line)
	case len(reach.BeatenBy) > 0:
		return inOrder{ask{c, string(reach.Lost)}, refuse("Line %d never wins: line %d, %s, always beats it.", line, reach.BeatenBy[0].Line, reach.BeatenBy[0])}
	default:
		return refuse("Line %d matches no path at all.", line)
	}
}
