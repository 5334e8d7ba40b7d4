package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"robotsview/internal/input/cases"
	"robotsview/internal/output/words"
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
func (p *pins) pin(v view) intent {
	a := v.shown.answer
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
	return tell("%s as %s. Press P to save the %s as a cases file.", verb, a.Outcome, words.Count(len(p.pinned), "pin"))
}

func (p *pins) save(then intent) intent {
	write := func(path string, typedIn *prompt) intent {
		if err := safefile.Write(path, p.text()); err != nil {
			return typedIn.fail("Not saved", err.Error()+". The pins are still here.")
		}
		p.path, p.saved = path, p.text()
		return inOrder{tell("Saved %s. To test a file against it, run: robotsview check SOURCE --cases %[1]s", path), wrote("Saved the pins as " + path + "."), then}
	}
	switch {
	case len(p.pinned) == 0:
		return refuse("Nothing is pinned yet. Press p to pin the verdict on screen.")
	case p.path != "" && safefile.Holds(p.path, p.saved):
		return write(p.path, nil)
	default:
		return promptForNewFile("Save the pins as", "cases.csv", write)
	}
}
