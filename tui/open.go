package tui

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"robotsview/internal/draft"
	"robotsview/internal/safefile"
	"robotsview/internal/source"
	"robotsview/robots/crawler"
)

// opening is the state of getting a document.
type opening struct {
	job     job
	address source.Address // the last one asked for
	awaited bool           // there is no document yet, only a blank in its place
	failure error
}

// show starts afresh with a document.
func (m *Model) show(d *source.Document) {
	sameFile := m.draft != nil && !m.opening.awaited && m.draft.Stored().Address.Name == d.Address.Name
	m.draft, m.source.editing, m.disk.newer = draft.New(d), nil, nil
	m.jobs.stop(&m.opening.job)
	m.opening = opening{address: d.Address}
	if agents := m.options.Agents; len(agents) > 0 {
		m.options.Agents = nil
		if starred, err := crawler.SelectAll(agents, nil, d.File); err != nil {
			m.inform("No crawler was chosen", "--agent: "+err.Error())
		} else {
			m.query.crawler, m.query.starred = starred[0], starred
		}
	}
	if sameFile {
		return
	}
	m.jobs.stop(&m.reaching)
	m.source, m.shown = sourcePane{}, shown{}
	m.jobs.stop(&m.findings.job)
	*m.findings = findingsTab{}
	for _, l := range m.lists {
		*l = list{tab: l.tab}
	}
}

// open reads an address in the background. What is on screen stays until
// that succeeds.
func (m *Model) open(address source.Address) {
	m.opening.address, m.opening.failure = address, nil
	opener, agreed := m.options.Opener, m.draft.Current()
	if address.Name != m.options.Address.Name {
		opener.Site = "" // --site spoke of the first source
	}
	m.jobs.start(&m.opening.job, "fetching", func(ctx context.Context) outcome {
		d, err := opener.Read(ctx, address)
		return func(m *Model) {
			switch {
			case err != nil && m.opening.awaited:
				m.opening.failure = err
			case err != nil:
				m.opening.address = m.draft.Stored().Address
				m.confirm("It could not be opened", err.Error(), option("r", "Retry", func(m *Model) { m.open(address) }))
			case m.document.File.Text() != agreed.File.Text():
				m.beforeLosingEdits(func(m *Model) { m.show(d) })
			default:
				m.show(d)
			}
		}
	})
}

func (m *Model) reload() {
	if a := m.opening.address; !a.IsRemote() && !safefile.IsRegular(a.Path) {
		m.refuse("There is no file or site to reload this from.")
		return
	}
	m.beforeLosingEdits(func(m *Model) { m.open(m.opening.address) })
}

func (m *Model) promptForSource() {
	m.promptFor("Open", "a site, the URL of a page, or a file", func(m *Model, typed string) {
		if name, ok := m.fileName(typed); ok {
			m.openArgument(name)
		}
	})
}

func (m *Model) openArgument(argument string) {
	address, err := source.Locate(argument)
	if err != nil {
		m.inform("It could not be opened", err.Error())
		return
	}
	m.beforeLosingEdits(func(m *Model) {
		m.query.adopt(question{path: address.Page})
		m.open(address)
	})
}

// fileName does for a typed name what a shell would: it trims it and expands ~.
func (m *Model) fileName(typed string) (name string, ok bool) {
	if name = strings.TrimSpace(typed); name == source.Stdin || name == "" {
		m.refuse("Give the name of a file.")
		return "", false
	}
	if rest, found := strings.CutPrefix(name, "~/"); found {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest), true
		}
	}
	return name, true
}
