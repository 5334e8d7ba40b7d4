package urllist

import (
	"cmp"
	"slices"

	"robotsview/internal/weburl"
	"robotsview/robots/diff"
)

// Flips counts the URLs of a list whose verdict a change turns around.
type Flips struct {
	Comparison *diff.Comparison
	Sites      []weburl.Origin // those of the two files; empty where unknown

	URLs, Flipped, OtherSites int
}

// Site returns the site that the files are for, if that is known.
func (f *Flips) Site() weburl.Origin { return cmp.Or(f.Sites...) }

// Add counts one URL, and reports whether it changes for any crawler.
func (f *Flips) Add(target weburl.Target) bool {
	if !target.GovernedBy(f.Site()) && !slices.Contains(f.Sites, target.Origin) {
		f.OtherSites++
		return false
	}
	f.URLs++
	flips := f.Comparison.Flips(target.Path)
	if flips {
		f.Flipped++
	}
	return flips
}
