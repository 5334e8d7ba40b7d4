package robots

import (
	"iter"
	"sort"
	"strconv"
	"strings"
)

// Sitemaps returns the addresses that the file's Sitemap lines give, each once.
func (f *File) Sitemaps() []string {
	var addresses []string
	seen := map[string]bool{"": true}
	for _, field := range f.View(Google).Sitemaps {
		if !seen[field.Value] {
			seen[field.Value] = true
			addresses = append(addresses, field.Value)
		}
	}
	return addresses
}

// Extras yields the lines of a kind, such as ContentSignal, that address
// the crawler: those below a User-agent line that names it, in that group.
func (p *Policy) Extras(kind Kind) iter.Seq[Field] {
	return func(yield func(Field) bool) {
		extras := p.View.Extras
		for _, agent := range p.Agents {
			extras = extras[sort.Search(len(extras), func(i int) bool { return extras[i].Line > agent.Line }):]
			for last := p.View.GroupAt(agent.Line).Last; len(extras) > 0 && extras[0].Line <= last; extras = extras[1:] {
				if extras[0].Kind == kind && !yield(extras[0]) {
					return
				}
			}
		}
	}
}

// CrawlDelay returns the pause between requests that the file asks of the
// crawler, and the line that asks it. The line is 0 when none does.
func (p *Policy) CrawlDelay() (seconds float64, line int) {
	for field := range p.Extras(CrawlDelay) {
		if seconds, ok := ParseSeconds(field.Value); ok {
			return seconds, field.Line
		}
	}
	return 0, 0
}

// ParseSeconds reads the value of a Crawl-delay line: digits, and perhaps a
// decimal point.
func ParseSeconds(value string) (seconds float64, ok bool) {
	seconds, err := strconv.ParseFloat(value, 64)
	return seconds, err == nil && strings.Trim(value, "0123456789.") == ""
}

// Preferences returns the Content-Signal, Content-Usage and Clean-param
// lines that speak of the explained path, in that order.
func (e *Explanation) Preferences() []Field {
	fields := e.mostSpecific(ContentSignal)
	if e.Allowed { // its draft says that no Content-Usage applies to a blocked path
		fields = append(fields, e.mostSpecific(ContentUsage)...)
	}
	// Clean-param holds wherever it stands in the file.
	for _, field := range e.Policy.View.Extras {
		if field.Kind != CleanParam {
			continue
		}
		if words := strings.Fields(field.Value); len(words) == 1 || len(words) > 1 && e.scopeLength(words[1]) >= 0 {
			fields = append(fields, field)
		}
	}
	return fields
}

// mostSpecific returns the lines of a kind with the longest leading path
// that matches. A line without a path covers the whole site.
func (e *Explanation) mostSpecific(kind Kind) []Field {
	var best []Field
	longest := 0
	for field := range e.Policy.Extras(kind) {
		length := 0
		if strings.HasPrefix(field.Value, "/") {
			length = e.scopeLength(strings.Fields(field.Value)[0])
		}
		if length > longest {
			best, longest = nil, length
		}
		if length == longest {
			best = append(best, field)
		}
	}
	return best
}

// scopeLength returns the length of a path pattern, or -1 if it does not match.
func (e *Explanation) scopeLength(scope string) int {
	if pattern, length := e.Policy.View.Reading.syntax.Compile(scope); pattern.Matches(e.subject) {
		return length
	}
	return -1
}
