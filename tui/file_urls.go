package tui

import (
	"context"
	"fmt"
	"strings"

	"robotsview/internal/input/urllist"
	"robotsview/internal/launch"
	"robotsview/internal/output/styled"
	"robotsview/internal/output/words"
	"robotsview/internal/source"
	"robotsview/internal/weburl"
	"robotsview/robots"
	"robotsview/tui/widget"
)

// The explorer holds a list in memory. The commands stream one of any length.
const (
	mostURLs     = 5_000_000
	mostURLBytes = 1 << 30
)

// A urlList is the URLs that were loaded. It never changes afterwards, so
// that background jobs can share it.
type urlList struct {
	targets                   []weburl.Target
	bytes                     int
	hasSitemaps, onlySitemaps bool // those that the file names
	reports, failures         []styled.Line
}

// each visits every URL, with whether it passes a filter, until ctx ends.
func (l *urlList) each(ctx context.Context, filter string, visit func(i int32, target weburl.Target, passes bool)) {
	wanted := widget.NewFilter(filter)
	for i, target := range l.targets {
		if i%4096 == 0 && ctx.Err() != nil {
			return
		}
		visit(int32(i), target, wanted.Passes(target.Given))
	}
}

func (l *urlList) add(target weburl.Target) error {
	l.bytes += len(target.Given)
	if len(l.targets) == mostURLs || l.bytes > mostURLBytes {
		return fmt.Errorf("the explorer holds at most %s URLs or 1 GiB; robotsview check takes any number", words.Number(mostURLs))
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
		l.failures = append(l.failures, styled.Text(styled.Warn, name+": "+strings.ReplaceAll(err.Error(), "\n", "; ")))
	} else if len(l.reports) < mostReports {
		l.reports = append(l.reports, styled.Text(styled.Dim, name+": "+words.ListReport(report)))
	}
}

// A urlLoader reads the list of an open file.
type urlLoader struct {
	options launch.Options
	job     widget.Job[loadURLs, *urlList]
	list    *urlList
}

func promptForList(view) intent {
	return (&prompt{title: "Load a list of URLs", placeholder: "a file or a URL", use: func(name string, p *prompt) intent { return loadURLs{argument: name, retry: p} }}).show("")
}

// load reads a list, the document's sitemaps, or both.
func (l *urlLoader) load(jobs *widget.Runner, d *source.Document, asked loadURLs) intent {
	if asked == (loadURLs{}) {
		return nil
	}
	list := &urlList{hasSitemaps: asked.sitemaps, onlySitemaps: asked.argument == ""}
	loader := urllist.Loader{Client: l.options.Opener.Client, Stdin: l.options.Opener.Stdin, Each: list.add, Done: list.done}
	if asked.pasted != "" {
		asked.argument, loader.Stdin, loader.StdinName, list.onlySitemaps = source.Stdin, strings.NewReader(asked.pasted), "the pasted text", false
	} else if asked.argument == l.options.List {
		loader.Column = l.options.Column
	}
	l.job.Start(jobs, asked, widget.Pace{Label: "reading URLs"}, func(ctx context.Context) *urlList {
		if err := loader.Load(ctx, d, asked.argument, asked.sitemaps); err != nil {
			list.failures = append(list.failures, styled.Text(styled.Warn, err.Error()))
		}
		return list
	})
	return showTab(urlsName)
}

func (l *urlLoader) update() intent {
	switch list, isNew := l.job.Take(); {
	case !isNew:
	case len(list.targets) == 0:
		var problems []string
		for _, line := range append(list.failures, list.reports...) {
			problems = append(problems, line.String())
		}
		return l.job.Key().retry.fail("No URLs were loaded", strings.Join(problems, "\n"))
	default:
		l.list = list
	}
	return nil
}
