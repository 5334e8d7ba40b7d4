package tui

import (
	"context"
	"fmt"
	"strings"

	"robotsview/internal/display"
	"robotsview/internal/urllist"
	"robotsview/internal/weburl"
	"robotsview/robots"
)

// The explorer holds a list in memory. The commands stream one of any length.
const (
	mostURLs     = 5_000_000
	mostURLBytes = 1 << 30
)

// A urlList is the URLs that were loaded. It never changes afterwards, so
// that background jobs can share it.
type urlList struct {
	targets           []weburl.Target
	bytes             int
	fromSitemaps      bool
	reports, failures []display.Line
}

// each visits every URL, with whether it passes a filter, until ctx ends.
func (l *urlList) each(ctx context.Context, filter string, visit func(i int32, target weburl.Target, passes bool)) {
	words := strings.Fields(strings.ToLower(filter))
	for i, target := range l.targets {
		if i%4096 == 0 && ctx.Err() != nil {
			return
		}
		visit(int32(i), target, len(words) == 0 || holdsAll(strings.ToLower(target.Given), words))
	}
}

func (l *urlList) add(target weburl.Target) error {
	if l.bytes += len(target.Given); len(l.targets) == mostURLs || l.bytes > mostURLBytes {
		return fmt.Errorf("the explorer holds at most %s URLs or 1 GiB; robotsview check takes any number", display.Number(mostURLs))
	}
	// One copy serves for both, and lets go of the rest of the input.
	target.Given = strings.Clone(target.Given)
	if strings.HasSuffix(target.Given, string(target.Path)) {
		target.Path = robots.Path(target.Given[len(target.Given)-len(target.Path):])
	} else {
		target.Path = robots.Path(strings.Clone(string(target.Path)))
	}
	l.targets = append(l.targets, target)
	return nil
}

func (l *urlList) done(name string, report urllist.Report, err error) {
	const mostReports = 20
	if err != nil {
		l.failures = append(l.failures, display.Text(display.Warn, name+": "+strings.ReplaceAll(err.Error(), "\n", "; ")))
	} else if len(l.reports) < mostReports {
		l.reports = append(l.reports, display.Text(display.Dim, name+": "+display.ListReport(report)))
	}
}

func (m *Model) promptForList() {
	m.promptFor("Load a list of URLs", "a file or a URL", func(m *Model, typed string) {
		if name, ok := m.fileName(typed); ok {
			m.urls.load(m, name, false)
		}
	})
}

// load reads a list, the document's sitemaps, or both.
func (t *urlsTab) load(m *Model, argument string, sitemaps bool) {
	d, list := m.document, &urlList{fromSitemaps: argument == ""}
	loader := urllist.Loader{
		Client: m.options.Opener.Client, Stdin: m.options.Opener.Stdin,
		Each: list.add, Done: list.done,
	}
	if argument == m.options.List {
		loader.Column = m.options.Column
	}
	m.showTab(t)
	m.jobs.start(&t.loading, "reading URLs", func(ctx context.Context) outcome {
		if err := loader.Load(ctx, d, argument, sitemaps); err != nil {
			list.failures = append(list.failures, display.Text(display.Warn, err.Error()))
		}
		return func(m *Model) {
			if len(list.targets) == 0 {
				m.ask(&dialog{title: "No URLs were loaded", text: append(list.failures, list.reports...)})
				return
			}
			t.list, t.sorted, t.open = list, nil, map[string]bool{}
		}
	})
}
