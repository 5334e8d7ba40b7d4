package words

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"robotsview/fetch"
	"robotsview/internal/output/styled"
	"robotsview/internal/source"
	"robotsview/robots"
	"robotsview/robots/prove"
)

// Facts sums a document up: "301 → 200 OK · text/plain · 214 B · 3 groups".
func Facts(d *source.Document) string {
	var facts []string
	if r := d.Response; r != nil && !d.Draft {
		var chain []string
		for _, redirect := range r.Redirects {
			chain = append(chain, strconv.Itoa(redirect.Status))
		}
		facts = append(facts, strings.Join(append(chain, fetch.Status(r.Status)), " → "))
		if r.Status/100 != 2 {
			return facts[0]
		}
		if mediaType, _, _ := strings.Cut(r.Header.Get("Content-Type"), ";"); mediaType != "" {
			facts = append(facts, Excerpt(mediaType, 40))
		}
	}
	size := humanize.IBytes(uint64(len(d.File.Text())))
	return strings.Join(append(facts, size, Count(len(d.File.View(robots.Google).Groups), "group")), " · ")
}

// Answer says in a word or two what a source gave.
func Answer(d *source.Document) styled.Line {
	switch status := d.File.Status(); {
	case d.File.Format() != robots.PlainText:
		return styled.Text(styled.BadStrong, Problems(d)[0].Label)
	case !d.File.Reliable():
		return styled.Text(styled.BadStrong, fetch.Status(status))
	case d.Response == nil:
		return styled.Text(styled.Plain, "local file")
	default:
		return styled.Text(styled.Plain, fetch.Status(status))
	}
}

// Heading names a document, with its facts and each redirect on the way to it.
func Heading(d *source.Document) []styled.Line {
	name := styled.Text(styled.Strong, d.Address.Name)
	if d.Draft {
		name = name.Add(styled.Warn, "  DRAFT")
	}
	return append([]styled.Line{name.Add(styled.Dim, "  "+Facts(d))}, Redirects(d)...)
}

// Redirects returns a line for each redirect on the way to a document.
func Redirects(d *source.Document) []styled.Line {
	var lines []styled.Line
	if d.Response != nil {
		for _, redirect := range d.Response.Redirects {
			lines = append(lines, styled.Textf(styled.Dim, "  %d → ", redirect.Status).Add(styled.Plain, Excerpt(redirect.To, 500)))
		}
	}
	return lines
}

// A Problem is a reason why a document may not mean what it seems to.
type Problem struct {
	Label    string // a word or two
	Sentence string
}

// Problems returns what is amiss with a document as a whole.
func Problems(d *source.Document) []Problem {
	var problems []Problem
	add := func(label, format string, args ...any) {
		problems = append(problems, Problem{label, fmt.Sprintf(format, args...)})
	}
	answer, afterRedirect := fetch.Status(d.File.Status()), ""
	if d.Response != nil && !d.Draft {
		answer = d.Response.Describe()
	}
	if to := d.RedirectedTo(); to != "" {
		afterRedirect = " after a redirect to " + Excerpt(to, 200)
	}
	switch status, format := d.File.Status(), d.File.Format(); {
	case status != http.StatusOK && !d.File.Reliable():
		add("no reliable answer", "The server answers %s%s. Crawlers may get another answer, so this verdict is not reliable.", answer, afterRedirect)
	case format == robots.UTF16:
		add("UTF-16", "The file is saved as UTF-16, so crawlers see no rules in it. Save it as UTF-8.")
	case format != robots.PlainText:
		label := strings.TrimPrefix(string(format)+", not a robots.txt", string(robots.OtherText)+", ")
		add(label, "What was read%s is %s, not a robots.txt. Crawlers obey only what looks like rules in it.", afterRedirect, format)
	case d.File.CutLine() > 0:
		add("over 500 KiB", "The file is over 500 KiB, so crawlers stop reading it in line %d.", d.File.CutLine())
	}
	if d.BelowRoot() {
		add("not at the root", "No crawler looks below the root, so this file is only a draft (not-at-root).")
	}
	return problems
}

// GroupAgents names the agents of a group.
func GroupAgents(group *robots.Group) styled.Line {
	names := Abridge(group.Agents, 20, func(agent robots.Field) string { return Excerpt(agent.Value, 80) })
	return styled.Text(styled.Plain, strings.Join(names, ", "))
}

// GroupEffect says in two words what a group does.
func GroupEffect(group *robots.Group, access prove.Access) styled.Line {
	switch access {
	case prove.AllAllowed:
		return styled.Text(styled.Good, "allows all")
	case prove.AllBlocked:
		return styled.Text(styled.Bad, "blocks all")
	}
	rules := 0
	for _, rule := range group.Rules() {
		if rule.Value != "" && rule.Form == robots.AsWritten {
			rules++
		}
	}
	return styled.Text(styled.Dim, Count(rules, "rule"))
}

// access says what the server's answer alone makes of a site.
func access(policy *robots.Policy, who string) string {
	status := policy.View.File.Status()
	effect := "may fetch everything"
	if policy.Override == robots.BlockAll {
		effect = "may fetch nothing"
		if policy.View.Reading == robots.Google {
			effect += " for 12 hours, and then goes by its last good copy"
		}
	}
	switch {
	case status == http.StatusOK:
		return fmt.Sprintf("Yandex ignores a file over 500 KiB, so %s %s.", who, effect)
	case status/100 == 3:
		return fmt.Sprintf("The server answers %s and no file is reached, so %s %s.", fetch.Status(status), who, effect)
	default:
		return fmt.Sprintf("The server answers %s, so %s %s.", fetch.Status(status), who, effect)
	}
}
