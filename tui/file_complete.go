package tui

import (
	"context"
	"slices"
	"strings"

	"robotsview/robots"
	"robotsview/tui/widget"
)

// A completer finishes a typed path from the file's own rules and its list.
type completer struct {
	job widget.Job[completionsOf, []string] // the paths, sorted
}

type completionsOf struct {
	file *robots.File
	urls *urlList
}

func (c *completer) update(v view, jobs *widget.Runner) {
	if !v.typing {
		of := completionsOf{v.document.File, v.urls}
		c.job.Want(jobs, of, v.pace, of.paths)
	}
}

func (of completionsOf) paths(context.Context) (paths []string) {
	const mostURLs = 100_000 // more would add little, and take long to sort
	read := of.file.View(robots.Google)
	for i := range read.Groups {
		for _, rule := range read.Groups[i].Rules() {
			if literal, _, _ := strings.Cut(strings.TrimSuffix(rule.Value, "$"), "*"); strings.HasPrefix(literal, "/") {
				paths = append(paths, literal)
			}
		}
	}
	if of.urls != nil {
		for number := range int32(min(of.urls.Count, mostURLs)) {
			paths = append(paths, string(of.urls.At(number).Path))
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// complete returns the first path that is longer than what is typed, up to the
// end of its next folder, or "".
func (c *completer) complete(typed string) string {
	paths := c.job.Value()
	at, exact := slices.BinarySearch(paths, typed)
	if exact {
		at++
	}
	if len(typed) < 2 || at == len(paths) || !strings.HasPrefix(paths[at], typed) {
		return ""
	}
	if slash := strings.IndexByte(paths[at][len(typed):], '/'); slash >= 0 {
		return paths[at][:len(typed)+slash+1]
	}
	return paths[at]
}
