package crawler

import (
	"cmp"
	"slices"
	"strings"

	"robotsview/robots"
)

// OfAgent returns the crawler that the value of a User-agent line is for:
// Googlebot for "Googlebot/2.1". It reports false if the value can name none.
func OfAgent(value string) (Crawler, bool) {
	whole, leading := Named(value), Named(robots.LeadingToken(value))
	switch {
	case whole.Known():
		return whole, true
	case robots.Google.Names(value, robots.Star):
		return Anyone(), true
	case leading.Known(), isHeader(value), strings.ContainsAny(value, "*:,"), strings.TrimSpace(value) != value:
		return leading, leading.Token != ""
	default:
		return whole, value != ""
	}
}

// NamedIn returns the crawlers that files name, each once and in order,
// without "*".
func NamedIn(files ...*robots.File) []Crawler {
	var named roster
	for _, value := range agentValues(files) {
		if c, ok := OfAgent(value); ok && !c.IsAnyone() {
			named.add(c)
		}
	}
	return named.crawlers
}

// Everyone returns the known crawlers, then the others that files name, and
// last anyone else.
func Everyone(files ...*robots.File) []Crawler {
	others := slices.DeleteFunc(NamedIn(files...), func(c Crawler) bool { return known().inRows[c.Token] })
	return slices.Concat(known().rows, others, []Crawler{Anyone()})
}

// NamedInPassing returns the crawlers that files name only by the way: the line
// "User-agent: Web Copier" also names a crawler called Web, and "Foo:1" one of
// that whole name. The reading is nil unless it overrides the crawlers' own.
func NamedInPassing(reading *robots.Reading, files ...*robots.File) []Crawler {
	var all roster
	for _, c := range Everyone(files...) {
		all.add(c)
	}
	intended := len(all.crawlers)
	for _, value := range agentValues(files) {
		for _, token := range cmp.Or(reading, robots.RFC9309).TokensIn(value) {
			if isName(token) {
				all.add(Named(token))
			}
		}
	}
	return all.crawlers[intended:]
}

// agentValues takes Google's view, which sees every User-agent line that any
// other reading does.
func agentValues(files []*robots.File) []string {
	var values []string
	for _, file := range files {
		for _, group := range file.View(robots.Google).Groups {
			for _, agent := range group.Agents {
				values = append(values, agent.Value)
			}
		}
	}
	return values
}

// A roster is a list of crawlers without repeats.
type roster struct {
	crawlers []Crawler
	seen     map[string]bool
}

func (r *roster) add(c Crawler) {
	if r.seen == nil {
		r.seen = map[string]bool{}
	}
	if key := strings.ToLower(c.Token); !r.seen[key] {
		r.seen[key] = true
		r.crawlers = append(r.crawlers, c)
	}
}

// Tokens returns the token of each crawler.
func Tokens(crawlers []Crawler) []string {
	tokens := make([]string, len(crawlers))
	for i, c := range crawlers {
		tokens[i] = c.Token
	}
	return tokens
}
