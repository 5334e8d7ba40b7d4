package amend

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"robotsview/robots"
	"robotsview/robots/crawler"
	"robotsview/robots/edit"
	"robotsview/robots/prove"
)

// A sheet is the file while it is being changed.
type sheet struct {
	ctx      context.Context
	file     *robots.File
	managed  edit.Sections
	everyone []crawler.Crawler // those whose verdicts count
	prover   *prove.Prover
	isBanned map[*robots.RuleSet]bool
	starts   map[robots.Kind]string // what stands before a value, in the file's own style
}

func newSheet(ctx context.Context, file *robots.File, asked []crawler.Crawler) *sheet {
	return &sheet{
		ctx: ctx, file: file, managed: edit.ManagedSections(file), prover: prove.New(ctx), isBanned: map[*robots.RuleSet]bool{}, starts: styleOf(file),
		everyone: crawler.Distinct(slices.Concat(crawler.Everyone(file), asked, crawler.NamedInPassing(nil, file))),
	}
}

func (s *sheet) change(changes ...edit.Change) {
	if len(changes) > 0 {
		s.file = robots.Parse(edit.Apply(s.file, changes...))
		s.managed = edit.ManagedSections(s.file)
	}
}

// styleOf takes the spelling, the indent and the spacing of each kind from its
// first line. A kind that the file lacks is written like the others.
func styleOf(file *robots.File) map[robots.Kind]string {
	starts, view := map[robots.Kind]string{}, file.View(robots.RFC9309)
	var model robots.Directive
	for line := range file.Lines() {
		if d := view.Directive(line.Number); d.Kind.Known() && d.Value != "" && starts[d.Kind] == "" {
			starts[d.Kind] = line.Text[:d.ValueAt]
			if model.Line == 0 || d.Kind.IsRule() {
				model = d
			}
		}
	}
	for _, kind := range []robots.Kind{robots.UserAgent, robots.Allow, robots.Disallow, robots.Sitemap} {
		key, indent, gap := kind.Key(), "", ": "
		if model.Line > 0 {
			gap = starts[model.Kind][model.KeyAt+len(model.Key):]
		}
		if model.Kind.IsRule() && kind.IsRule() {
			indent = starts[model.Kind][:model.KeyAt]
		}
		if model.Line > 0 && model.Key == strings.ToLower(model.Key) {
			key = strings.ToLower(key)
		}
		starts[kind] = cmp.Or(starts[kind], indent+key+gap)
	}
	return starts
}

func (s *sheet) write(kind robots.Kind, value string) string {
	return strings.TrimRight(s.starts[kind]+value, " \t")
}

func (s *sheet) agentLines(crawlers []crawler.Crawler) (lines []string) {
	for _, c := range crawlers {
		lines = append(lines, s.write(robots.UserAgent, c.Token))
	}
	return lines
}

func (s *sheet) isBlank(line int) bool { return strings.TrimSpace(s.file.Line(line).Text) == "" }

// above returns the line after which to put something that is to stand above
// another, and above the comments on that.
func (s *sheet) above(line int) int {
	for line > 1 && strings.HasPrefix(strings.TrimSpace(s.file.Line(line-1).Text), "#") && s.managed.At(line-1) == nil {
		line--
	}
	return line - 1
}

// atEnd adds lines at the end of the file, after a blank one.
func (s *sheet) atEnd(lines []string) edit.Change {
	last := s.file.LineCount()
	if last > 0 && !s.isBlank(last) {
		lines = append([]string{""}, lines...)
	}
	return edit.InsertAfter(s.file, last, lines...)
}

func (s *sheet) blocksAll(policy *robots.Policy) bool {
	banned, known := s.isBanned[policy.Rules]
	if !known {
		banned = !policy.Decide("/").Allowed && s.prover.BlocksAll(policy)
		s.isBanned[policy.Rules] = banned
	}
	return banned
}

func (s *sheet) isFullyBlocked(c crawler.Crawler) bool { return s.blocksAll(c.Policy(s.file)) }

// An audience is crawlers that follow the same rules in the same reading.
type audience struct {
	policy  *robots.Policy
	members []crawler.Crawler
}

func (s *sheet) audiences(crawlers []crawler.Crawler) (all []*audience) {
	byRules := map[*robots.RuleSet]*audience{}
	for _, c := range crawlers {
		policy := c.Policy(s.file)
		if byRules[policy.Rules] == nil {
			byRules[policy.Rules] = &audience{policy: policy}
			all = append(all, byRules[policy.Rules])
		}
		byRules[policy.Rules].members = append(byRules[policy.Rules].members, c)
	}
	return all
}

// others returns everyone but some crawlers. It also leaves out the unknown names
// that cannot be told from theirs, as a line for "Web Copier" names "Web" too.
func (s *sheet) others(crawlers []crawler.Crawler) []crawler.Crawler {
	own, alike := setOf(crawlers), set{}
	for _, c := range crawlers {
		alike[strings.ToLower(robots.LeadingToken(c.Token))] = true
	}
	return filter(s.everyone, func(c crawler.Crawler) bool { return !own.has(c) && (c.Known() || !alike.has(c)) })
}

// lockedLines marks, by number, those that a CDN manages or that some crawlers follow.
func (s *sheet) lockedLines(followers []crawler.Crawler) []bool {
	locked := make([]bool, s.file.LineCount()+1)
	lock := func(first, last int) {
		for line := first; line <= last; line++ {
			locked[line] = true
		}
	}
	for _, section := range s.managed {
		lock(section.First, section.Last)
	}
	for _, a := range s.audiences(followers) {
		for _, group := range a.policy.Groups {
			lock(group.First, group.Last)
		}
	}
	return locked
}
