package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"robotsview/internal/cases"
	"robotsview/internal/display"
	"robotsview/internal/safefile"
	"robotsview/internal/weburl"
)

// pins are questions with their verdicts, on their way to a cases file.
type pins struct {
	pinned []pinned
	path   string // where they were last saved, and as what
	saved  string
}

type pinned struct {
	question string
	site     weburl.Origin // of the file that answered, if it is known
	target   weburl.Target
	rest     string // of its row, after the URL
}

func (p *pins) text() string {
	var text strings.Builder
	text.WriteString(cases.Header)
	// Bare paths suit a staging copy too, but would mix up several sites.
	mixed := slices.ContainsFunc(p.pinned, func(pin pinned) bool { return pin.site != p.pinned[0].site })
	for _, pin := range p.pinned {
		url := pin.target.Given
		if mixed && pin.target.Origin == "" {
			url = string(pin.site) + string(pin.target.Path)
		}
		text.WriteString(string(cases.AppendURL(nil, url)) + pin.rest)
	}
	return text.String()
}

func (p *pins) unsaved() bool { return len(p.pinned) > 0 && p.text() != p.saved }

// pin adds the question on screen. Pinning it again takes it out, or brings
// its verdict up to date.
func (m *Model) pin() {
	a, ok := m.answered()
	if !ok {
		return
	}
	p := &m.pins
	pin := pinned{
		question: fmt.Sprintln(cmp.Or(string(a.Document.Site), a.Document.Address.Name), a.Target.Origin, a.Target.Path, a.Crawler.Token, a.Crawler.Reading),
		site:     a.Document.Site, target: a.Target, rest: cases.Rest(a.Crawler, a.Result()),
	}
	verb := "Pinned"
	switch at := slices.IndexFunc(p.pinned, func(other pinned) bool { return other.question == pin.question }); {
	case at < 0:
		p.pinned = append(p.pinned, pin)
	case p.pinned[at] != pin:
		p.pinned[at] = pin
	default:
		p.pinned, verb = slices.Delete(p.pinned, at, at+1), "Unpinned"
	}
	m.tell("%s as %s. P saves the %s as a cases file.", verb, a.Outcome, display.Count(len(p.pinned), "pin"))
}

func (m *Model) savePins(then func(*Model)) {
	p := &m.pins
	write := func(m *Model, path string) {
		if err := safefile.Write(path, p.text()); err != nil {
			m.inform("Not saved", err.Error()+". The pins are still here.")
			return
		}
		p.path, p.saved = path, p.text()
		m.tell("Saved %s. robotsview check SOURCE --cases %[1]s holds a file to it.", path)
		m.proceed(then)
	}
	switch {
	case len(p.pinned) == 0:
		m.refuse("Nothing is pinned yet. p pins the question on screen.")
	case p.path != "" && safefile.Holds(p.path, p.saved):
		write(m, p.path)
	default:
		m.promptForNewFile("Save the pins as", "cases.csv", write)
	}
}

func (m *Model) beforeLosingPins(then func(*Model)) {
	if !m.pins.unsaved() {
		then(m)
		return
	}
	m.confirm("Unsaved pins", "No cases file holds the "+display.Count(len(m.pins.pinned), "pin")+".",
		option("s", "Save", func(m *Model) { m.savePins(then) }),
		option("d", "Discard", then))
}
