package lint

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"robotsview/robots"
	"robotsview/robots/edit"
)

// This file has the checks of text that was never meant for crawlers.

// templateText is a template's variable, or a route's parameter that is a whole segment.
var templateText = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:^|[^*])(\{\{.*?\w.*?\}\}|\$\{.+?\}|\{%.+?%\}|<%.+?%>|<\?.+?\?>)|/(\[\[?(?:\.\.\.)?[A-Za-z][\w-]*\]\]?|:[A-Za-z]\w*\*?|\{[A-Za-z][\w-]*\})(?:/|\$?$)`)
})

// placeholder leaves out "/*{{url}}", which blocks the links that a faulty page has leaked.
func placeholder(_ *run, l *line) *Finding {
	if !l.strict.Kind.IsRule() && l.strict.Kind != robots.Sitemap || !strings.ContainsAny(l.strict.Value, "{[:<") {
		return nil
	}
	found := templateText().FindStringSubmatch(l.strict.Value)
	switch {
	case found == nil, strings.Contains(l.strict.Value, "*/{"):
		return nil
	case l.strict.Kind == robots.Sitemap:
		return finding(Warning, "%s was not filled in, so crawlers cannot fetch this sitemap. Write its real, full URL.", quote(found[1]+found[2]))
	default:
		return finding(Warning, "Crawlers take %s letter by letter, and fill nothing in. Write the real value, or `*` to match any.", quote(found[1]+found[2]))
	}
}

const commentInRuleCode = "comment-in-rule"

func commentInRule(r *run, l *line) *Finding {
	d := l.strict
	rest, isCut := strings.CutPrefix(l.Text[d.ValueAt+len(d.Value):], "#")
	if !d.Kind.IsRule() || d.Value == "" || !isCut || strings.HasPrefix(strings.TrimLeft(rest, "#"), " ") && strings.TrimSpace(rest) != "" {
		return nil
	}
	severity, effect := Warning, "Crawlers never send the part of a URL after #, so no rule can match it."
	if strings.Trim(d.Value, "/*") == "" {
		severity, effect = Error, "That is the whole site. "+effect
	}
	f := finding(severity, "# starts a comment, so crawlers read this rule as %s. %s Remove the rule, or put a space before # if a comment is meant.", quote(l.code), effect)
	for _, who := range r.followersOf(l) {
		if path := r.prover.Reach(who.policy, l.Number).Path; path != "" {
			return f.shownBy(who, path)
		}
	}
	return f
}

// cutRules returns the lines whose rule a # has cut short.
func (r *run) cutRules() (lines []int) {
	for _, f := range r.findings {
		if f.Code == commentInRuleCode {
			lines = append(lines, f.Line)
		}
	}
	return lines
}

// withoutEffectsOfCuts keeps the findings that would also stand if each # in a
// rule were the text that its author took it for.
func (r *run) withoutEffectsOfCuts() []Finding {
	var changes []edit.Change
	for _, line := range r.cutRules() {
		changes = append(changes, edit.Replace(r.File, line, strings.Replace(r.File.Line(line).Text, "#", "%23", 1)))
	}
	if len(changes) == 0 {
		return r.findings
	}
	in := r.Input
	in.File = robots.Parse(edit.Apply(r.File, changes...))
	meant := newRun(r.ctx, in)
	meant.applyChecks(checks)
	type place struct {
		code string
		line int
	}
	stands := map[place]bool{}
	for _, f := range meant.findings {
		stands[place{f.Code, f.Line}] = true
	}
	return slices.DeleteFunc(r.findings, func(f Finding) bool {
		return f.Code != commentInRuleCode && f.Code != "too-large" && !stands[place{f.Code, f.Line}]
	})
}
