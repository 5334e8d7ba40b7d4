package display

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"robotsview/fetch"
	"robotsview/internal/source"
	"robotsview/robots"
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

// Heading names a document, with its facts and each redirect on the way to it.
func Heading(d *source.Document) []Line {
	name := Text(Strong, d.Address.Name)
	if d.Draft {
		name = name.Add(Warn, "  DRAFT")
	}
	return append([]Line{name.Add(Dim, "  "+Facts(d))}, Redirects(d)...)
}

// Redirects returns a line for each redirect on the way to a document.
func Redirects(d *source.Document) []Line {
	var lines []Line
	if d.Response != nil {
		for _, redirect := range d.Response.Redirects {
			lines = append(lines, Textf(Dim, "  %d → ", redirect.Status).Add(Plain, Excerpt(redirect.To, 500)))
		}
	}
	return lines
}

// A Trouble is a reason why a document may not mean what it seems to.
type Trouble struct {
	Label    string // a word or two
	Sentence string
}

// Troubles returns what is amiss with a document as a whole.
func Troubles(d *source.Document) []Trouble {
	var troubles []Trouble
	add := func(label, format string, args ...any) {
		troubles = append(troubles, Trouble{label, fmt.Sprintf(format, args...)})
	}
	switch status, format := d.File.Status(), d.File.Format(); {
	case status/100 == 3:
		add("too many redirects", "The redirects reach no file within five steps, so crawlers give up. The answer is unsettled.")
	case status/100 != 2 && !d.File.Settled():
		add("unsettled", "The server answers %s. Crawlers may get another answer, so the verdict is unsettled.", fetch.Status(status))
	case format == robots.UTF16:
		add("UTF-16", "The file is saved as UTF-16, so crawlers see no rules in it. Save it as UTF-8.")
	case format != robots.PlainText:
		add(string(format)+", not a robots.txt", "This is %s, not a robots.txt. Crawlers obey only what looks like rules in it.", format)
	case d.File.CutLine() > 0:
		add("over 500 KiB", "The file is over 500 KiB, so crawlers stop reading it in line %d.", d.File.CutLine())
	}
	if d.BelowRoot() {
		add("not at the root", "No crawler looks below the root, so this file is only a draft (not-at-root).")
	}
	return troubles
}

// GroupAgents names the agents of a group.
func GroupAgents(group *robots.Group) Line {
	names := Abridge(group.Agents, 20, func(agent robots.Field) string { return Excerpt(agent.Value, 80) })
	return Text(Plain, strings.Join(names, ", "))
}

// GroupEffect says in two words what a group does.
func GroupEffect(group *robots.Group) Line {
	rules, allows, closes, reopens := 0, 0, false, false
	for _, rule := range group.Rules() {
		reopens = reopens || rule.Allow && rule.Length > 0
		if rule.Value == "" || rule.Form != robots.AsWritten {
			continue
		}
		rules++
		if rule.Allow {
			allows++
		} else if len(rule.Value) <= 3 {
			closes = closes || rule.Pattern.Glob() == "/*" || rule.Pattern.Glob() == "*"
		}
	}
	switch {
	case rules == allows:
		return Text(Good, "allows all")
	case closes && !reopens:
		return Text(Bad, "blocks all")
	default:
		return Text(Dim, Count(rules, "rule"))
	}
}

// access says what the server's answer alone makes of a site.
func access(policy *robots.Policy, who string) string {
	status := policy.View.File.Status()
	effect := "may fetch everything"
	if policy.Access == robots.AllBlocked {
		effect = "may fetch nothing"
		if policy.View.Reading == robots.Google {
			effect += " for 12 hours, and then goes by its last good copy"
		}
	}
	switch {
	case status == http.StatusOK:
		return fmt.Sprintf("Yandex ignores a file over 500 KiB, so %s %s.", who, effect)
	case status/100 == 3:
		return fmt.Sprintf("The redirects reach no file, so %s %s.", who, effect)
	default:
		return fmt.Sprintf("The server answers %s, so %s %s.", fetch.Status(status), who, effect)
	}
}
