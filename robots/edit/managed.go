package edit

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"robotsview/robots"
)

// A Section is lines that a CDN puts into a file as it serves it. A change to
// them is made at the CDN.
type Section struct {
	First, Last int
	Owner       string // such as Cloudflare
}

// Sections are the managed sections of one file.
type Sections []Section

var sectionMark = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^\s*#+\s*(begin|end) ([\w .]{1,30}?) managed content`)
})

// ManagedSections finds them by their BEGIN and END comments. One with no end
// goes on to the end of the file.
func ManagedSections(file *robots.File) (sections Sections) {
	for line := range file.Lines() {
		if !strings.Contains(line.Text, "#") {
			continue
		}
		switch mark := sectionMark().FindStringSubmatch(line.Text); {
		case mark == nil:
		case strings.EqualFold(mark[1], "begin"):
			sections = append(sections, Section{line.Number, file.LineCount(), mark[2]})
		case len(sections) > 0:
			sections[len(sections)-1].Last = line.Number
		}
	}
	return sections
}

// At returns the section that has a line, or nil.
func (s Sections) At(line int) *Section {
	if at := slices.IndexFunc(s, func(one Section) bool { return one.First <= line && line <= one.Last }); at >= 0 {
		return &s[at]
	}
	return nil
}
