package lint

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"robotsview/robots"
	"robotsview/robots/crawler"
	"robotsview/robots/edit"
	"robotsview/robots/prove"
)

// A run is what the checks of one file share.
type run struct {
	Input
	ctx    context.Context
	prover *prove.Prover
	google *robots.View // which sees every line that any reading does
	lines  []line       // those that are read whole and are not blank

	code, title string // of the check that is running
	findings    []Finding
	claimed     map[int]string // the code of each line's finding
	followers   map[*robots.Group][]follower
	kept        map[int]bool // rules that a finding relies on, and so are not redundant

	lastGroups    [4]*robots.Group
	lastFollowers []follower

	brokenAgent int // the first line that a repair would make a User-agent line
}

// A line is one as the standard and as Google read it.
type line struct {
	robots.Line
	code            string // the text before any comment, trimmed
	strict, lenient robots.Directive
}

// A follower is the most prominent of the crawlers that follow one set of rules.
type follower struct {
	crawler.Crawler
	policy *robots.Policy
}

// newRun follows each crawler in its own reading, and in any others that are given.
func newRun(ctx context.Context, in Input, readings ...*robots.Reading) *run {
	r := &run{
		Input: in, ctx: ctx, prover: prove.New(ctx), google: in.File.View(robots.Google),
		claimed: map[int]string{}, followers: map[*robots.Group][]follower{}, kept: map[int]bool{},
	}
	strict := in.File.View(robots.RFC9309)
	for l := range in.File.Lines() {
		if l.End() > robots.ReadLimit {
			break
		}
		if d := strict.Directive(l.Number); d.Kind != robots.Blank {
			code, _, _ := strings.Cut(l.Text, "#")
			r.lines = append(r.lines, line{l, strings.Trim(code, " \t\v\f"), d, r.google.Directive(l.Number)})
		}
	}
	seen := map[*robots.RuleSet]bool{}
	everyone := crawler.Everyone(in.File)
	for _, reading := range append([]*robots.Reading{nil}, readings...) {
		for _, c := range append(slices.Clip(everyone), crawler.NamedInPassing(reading, in.File)...) {
			if f := r.follower(c.In(reading)); !seen[f.policy.Rules] {
				seen[f.policy.Rules] = true
				for _, group := range f.policy.Groups {
					r.followers[group] = append(r.followers[group], f)
				}
			}
		}
	}
	return r
}

func (r *run) follower(c crawler.Crawler) follower { return follower{c, c.Policy(r.File)} }

// followersOf returns the followers of a rule's line, Google's first. It
// returns none once nothing more can be proved about them.
func (r *run) followersOf(l *line) []follower {
	var groups [4]*robots.Group
	for i, reading := range robots.ReadingsInUse() {
		if !r.prover.Spent() && (l.strict.Kind.IsRule() || reading == robots.Google && l.lenient.Kind.IsRule()) {
			groups[i] = r.File.View(reading).GroupAt(l.Number)
		}
	}
	// Neighbouring rules have the same followers, and there may be thousands.
	if groups != r.lastGroups {
		r.lastGroups, r.lastFollowers = groups, nil
		for _, group := range groups {
			r.lastFollowers = append(r.lastFollowers, r.followers[group]...)
		}
	}
	return r.lastFollowers
}

func (r *run) isClaimed(line int) bool { return r.claimed[line] != "" }

// report adds a finding of the running check, which claims its line.
func (r *run) report(f Finding) {
	f.Code, f.Title = r.code, cmp.Or(f.Title, r.title)
	for i := range f.Repairs {
		f.Repairs[i].Code, f.Repairs[i].Line = f.Code, f.Line
		repaired := robots.Google.ParseLine(f.Repairs[i].Changes[0].Text)
		if repaired.Kind == robots.UserAgent && (r.brokenAgent == 0 || f.Line < r.brokenAgent) {
			r.brokenAgent = f.Line
		}
	}
	r.findings = append(r.findings, f)
	if !r.isClaimed(f.Line) {
		r.claimed[f.Line] = f.Code
	}
}

func finding(severity Severity, format string, args ...any) *Finding {
	return &Finding{Severity: severity, Message: fmt.Sprintf(format, args...)}
}

func (f *Finding) on(line int) Finding {
	f.Line = line
	return *f
}

func (f *Finding) repairedBy(changes ...edit.Change) *Finding {
	f.Repairs = []Repair{{Changes: changes}}
	return f
}

// shownBy asks the matcher for the example, so that it cannot be wrong.
func (f *Finding) shownBy(who follower, path robots.Path) *Finding {
	verdict := who.policy.Decide(string(path))
	f.Example = &Example{Agent: who.Token, Path: path, Allowed: verdict.Allowed, Line: verdict.Line()}
	return f
}

// illustrate gives a finding with a repair an example: a verdict that the
// repair changes.
func (r *run) illustrate(f *Finding) {
	if f.Example == nil && len(f.Repairs) > 0 && f.Repairs[0].Line == f.Line && f.Line > 0 {
		r.showChange(f, f.Line, robots.Parse(Apply(r.File, f.Repairs[0])))
	}
}

// showChange looks for a verdict that differs in a repaired file, for the
// crawlers most likely to be concerned with one of its lines.
func (r *run) showChange(f *Finding, line int, repaired *robots.File) {
	candidates := []crawler.Crawler{crawler.Default(), crawler.Named("bingbot")}
	if group := repaired.View(robots.Google).GroupAt(line); group != nil {
		at, _ := slices.BinarySearchFunc(group.Agents, line, func(a robots.Field, line int) int { return a.Line - line })
		if c, ok := crawler.OfAgent(group.Agents[at%len(group.Agents)].Value); ok {
			candidates = append(candidates, c)
		}
	}
	for _, c := range candidates {
		now, then := r.follower(c), c.Policy(repaired)
		if path := cmp.Or(r.firstNewlyAllowed(then, now.policy), r.firstNewlyAllowed(now.policy, then)); path != "" {
			f.shownBy(now, path)
			return
		}
	}
}

// mention is quote for a name, which needs backquotes only if it holds one.
func mention(name string) string {
	if strings.Contains(name, "`") {
		return quote(name)
	}
	return name
}

// quote shows text from the file within a message, as a code span of Markdown.
func quote(text string) string {
	const most = 60
	if len(text) > most {
		end := most
		for end > most-utf8.UTFMax && !utf8.RuneStart(text[end]) {
			end--
		}
		text = text[:end] + "…"
	}
	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if len(fence) > 1 || text == "" {
		text = " " + text + " "
	}
	return fence + text + fence
}
