// Package traffic holds the requests of access logs against a robots.txt, each
// as the crawler that it claims to be from.
package traffic

import (
	"strings"

	"robotsview/robots"
	"robotsview/robots/crawler"
)

// A Claim is the crawler that a User-Agent header names. Anyone can send any header.
type Claim struct {
	crawler.Crawler
	Policy *robots.Policy
	key    string // its token in lower case
}

// Key is the same for all claims to be one crawler.
func (c *Claim) Key() string { return c.key }

// AsksForRobotsTxt reports whether a request is for the file itself.
func AsksForRobotsTxt(path robots.Path) bool {
	rest, found := strings.CutPrefix(string(path), "/robots.txt")
	return found && (rest == "" || rest[0] == '?')
}

// Decide is a policy's verdict, except that asking for the file is never forbidden.
func Decide(policy *robots.Policy, path robots.Path) robots.Verdict {
	if AsksForRobotsTxt(path) {
		return robots.Verdict{Allowed: true, Exempt: true}
	}
	return policy.Decide(string(path))
}

// An Identifier remembers the claims of the headers that it has lately seen. It
// is not safe for concurrent use.
type Identifier struct {
	file      *robots.File
	directory *crawler.Directory
	reading   *robots.Reading
	byHeader  map[string]*Claim
}

// NewIdentifier takes a reading that overrides each crawler's own, or nil. The
// claims have their policy in the first file, and all files lend their names.
func NewIdentifier(reading *robots.Reading, files ...*robots.File) *Identifier {
	return &Identifier{files[0], crawler.NewDirectory(files...), reading, map[string]*Claim{}}
}

// Of returns nil for a browser, and for a header that names nothing.
func (id *Identifier) Of(header string) *Claim {
	const mostHeaders, longestHeader = 4096, 512
	header = header[:min(len(header), longestHeader)]
	claim, seen := id.byHeader[header]
	if seen {
		return claim
	}
	header = strings.Clone(header) // lets go of the rest of the log
	if c, ok := id.directory.InHeader(header); ok {
		c = c.In(id.reading)
		claim = &Claim{c, c.Policy(id.file), strings.ToLower(c.Token)}
	}
	if len(id.byHeader) == mostHeaders {
		clear(id.byHeader)
	}
	id.byHeader[header] = claim
	return claim
}
