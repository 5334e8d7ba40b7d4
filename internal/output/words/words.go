// Package words puts every result into words, once for the explorer and the
// commands. It decides no verdict.
package words

import (
	"net/http"
	"strings"

	"github.com/dustin/go-humanize"

	"robotsview/fetch"
	"robotsview/internal/output/styled"
	"robotsview/internal/source"
	"robotsview/robots"
	"robotsview/robots/crawler"
)

// Number writes 12345 as "12,345".
func Number(n int) string { return humanize.Comma(int64(n)) }

// Count writes "1 rule" or "2,000 rules".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return Number(n) + " " + noun + "s"
}

// Excerpt shortens outside text that is quoted within a line, before any
// work is spent on all of it.
func Excerpt(text string, most int) string {
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most], "") + "…"
}

// Series writes "a, b and c".
func Series(items ...string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " and " + items[len(items)-1]
}

// Abridge names at most some items, and ends with "3 more" for the rest.
func Abridge[T any](items []T, most int, name func(T) string) []string {
	var names []string
	for _, item := range items[:min(most, len(items))] {
		names = append(names, name(item))
	}
	if len(items) > most {
		names = append(names, Number(len(items)-most)+" more")
	}
	return names
}

// Name is how a sentence calls a crawler.
func Name(c crawler.Crawler) string {
	if c.IsAnyone() {
		return "any other crawler"
	}
	return Excerpt(c.Token, 80)
}

// Audience names the first of some crawlers, and counts the rest.
func Audience(crawlers []crawler.Crawler, most int) string {
	anyone := crawlers[len(crawlers)-1].IsAnyone()
	if anyone {
		crawlers = crawlers[:len(crawlers)-1]
	}
	if len(crawlers) == most+1 {
		most++
	}
	names := Abridge(crawlers, most, Name)
	if anyone {
		names = append(names, "any other crawler")
	}
	return Series(names...)
}

var looks = map[source.Outcome]struct {
	sign string
	tone styled.Tone
}{source.Allowed: {"✓", styled.GoodStrong}, source.Blocked: {"✗", styled.BadStrong}, source.OtherSite: {"→", styled.Warn}, source.Unknown: {"?", styled.Warn}}

// OutcomeTone returns the tone of an outcome.
func OutcomeTone(outcome source.Outcome) styled.Tone { return looks[outcome].tone }

// Sign returns the mark of an outcome, such as "✓".
func Sign(outcome source.Outcome) styled.Line {
	return styled.Text(looks[outcome].tone, looks[outcome].sign)
}

// Word returns an outcome as in "BLOCKED".
func Word(outcome source.Outcome) styled.Line {
	return styled.Text(OutcomeTone(outcome), strings.ToUpper(string(outcome)))
}

// Badge returns an outcome as in "✗ BLOCKED".
func Badge(outcome source.Outcome) styled.Line {
	return styled.Join(Sign(outcome).Add(styled.Plain, " "), Word(outcome))
}

// Basis says in a few words what decided a verdict.
func Basis(file *robots.File, verdict robots.Verdict) styled.Line {
	switch {
	case verdict.Rule != nil:
		return styled.Join(styled.Textf(styled.Dim, "line %d: ", verdict.Line()), Rule(verdict.Rule))
	case verdict.Exempt:
		return styled.Text(styled.Dim, "always allowed")
	case file.Status() != http.StatusOK:
		return styled.Text(styled.Dim, "the server answers "+fetch.Status(file.Status()))
	default:
		return styled.Text(styled.Dim, "no rule matches")
	}
}

// Rule shows a rule in the colours of the source pane.
func Rule(rule *robots.Rule) styled.Line {
	key, _, _ := strings.Cut(rule.String(), ":")
	tone := keyTone(robots.KindOf(key))
	if rule.Value == "" {
		return styled.Text(tone, key+":")
	}
	return addPattern(styled.Text(tone, key+": "), Excerpt(rule.Value, 500))
}

// addPattern adds a rule's value, with its wildcards standing out.
func addPattern(l styled.Line, value string) styled.Line {
	value, anchored := strings.CutSuffix(value, "$")
	for value != "" {
		literal, _, _ := strings.Cut(value, "*")
		rest := strings.TrimLeft(value[len(literal):], "*")
		l, value = l.Add(styled.Plain, literal).Add(styled.Wild, value[len(literal):len(value)-len(rest)]), rest
	}
	if anchored {
		l = l.Add(styled.Wild, "$")
	}
	return l
}
