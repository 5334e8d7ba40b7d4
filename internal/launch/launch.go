// Package launch is what the command line hands to the explorer. main joins the
// two, so that neither imports the other.
package launch

import (
	"robotsview/internal/input/urllist"
	"robotsview/internal/lesson"
	"robotsview/internal/source"
	"robotsview/robots"
)

// An Explorer shows the explorer until the user leaves it.
type Explorer func(Options) error

// Options say what the explorer opens with. With no document, address or
// lesson, that is a small example.
type Options struct {
	Opener   source.Opener
	Document *source.Document // one that is already read
	Address  source.Address   // else one to fetch
	Path     string
	Agents   []string // the crawlers that these name are starred, and the first is chosen
	Reading  *robots.Reading

	Lists       []string // of URLs to load
	ListOptions urllist.Options
	Against     *source.Document // what Changes compares with, if not the file as it was opened
	Sitemaps    bool

	Lessons     []lesson.Lesson
	FirstLesson int
}
