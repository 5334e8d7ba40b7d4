// Package urllist reads the lists of URLs that people have: plain lists,
// exported tables and workbooks, sitemaps, feeds, HAR files and access logs.
// Every URL in a list is handed on, or else the list fails and names the row.
package urllist

import (
	"cmp"
	"fmt"

	"robotsview/internal/input/accesslog"
	"robotsview/internal/weburl"
)

// A Row is a URL of a list, with what else the list knows of it.
type Row struct {
	weburl.Target
	Weight float64
	Unit   string // what the weight counts, such as "clicks"; empty if there is none
	// FromPublic means that a public host served the list, which then may not
	// lead to a private one.
	FromPublic bool
	// Request has the User-Agent, the status and the time, if the list is a log.
	Request accesslog.Request
}

// Requests is the unit of a log's rows, each of which weighs 1.
const Requests = "requests"

// A Report says how a list was read.
type Report struct {
	Form     string // such as `column 2 ("URL")`
	Unit     string
	Sitemaps []string // those that a sitemap index names
	// OtherSites counts a sitemap's images, videos and alternates that were
	// left out for being on another site.
	OtherSites int
	counts
}

// counts are what became of the rows of a batch, or of a whole list.
type counts struct {
	URLs        int
	Skipped     int // rows that are not blank and hold no URL
	LastSkipped int
	Broken      int // lines of a log that cannot be read

	brokenSample string
	faults       int // rows that may hold a URL that was not checked
	firstFault   error
}

func (c *counts) add(later counts) {
	c.URLs, c.Skipped, c.Broken, c.faults = c.URLs+later.URLs, c.Skipped+later.Skipped, c.Broken+later.Broken, c.faults+later.faults
	c.LastSkipped = max(c.LastSkipped, later.LastSkipped)
	c.firstFault, c.brokenSample = cmp.Or(c.firstFault, later.firstFault), cmp.Or(c.brokenSample, later.brokenSample)
}

func (c *counts) skip(row int) { c.Skipped, c.LastSkipped = c.Skipped+1, row }

func (c *counts) fault(row int, err error) {
	c.faults++
	if c.firstFault == nil {
		c.firstFault = fmt.Errorf("row %d: %w", row, err)
	}
}

// A batch is a piece of a list that can be read on any core.
type batch func(*sink)

// A sink takes the rows of one batch.
type sink struct {
	counts
	row      Row
	resolver weburl.Resolver
	yield    func(*Row) bool
	hashes   []uint64 // of the URLs, if the list must have no repeats
}

// emit hands on a URL, with whatever else is set in the sink's row.
func (s *sink) emit(line int, url string) {
	var err error
	if s.row.Target, err = s.resolver.Resolve(url); err != nil {
		s.fault(line, err)
		return
	}
	s.URLs++
	s.yield(&s.row)
}

// An entry is a URL that a reader has found by itself, in order.
type entry struct {
	line int
	url  string
}

// A batcher gathers what a reader finds one by one into batches.
type batcher[T any] struct {
	items   []T
	size    int
	read    func(*sink, T)
	each    func(batch) bool
	stopped bool
}

func (b *batcher[T]) add(item T, size int) {
	b.items, b.size = append(b.items, item), b.size+size+16
	if b.size > 128<<10 {
		b.flush()
	}
}

func (b *batcher[T]) flush() {
	items := b.items
	b.items, b.size = nil, 0
	if len(items) > 0 && !b.stopped {
		b.stopped = !b.each(func(s *sink) {
			for _, item := range items {
				b.read(s, item)
			}
		})
	}
}

func entries(each func(batch) bool) *batcher[entry] {
	return &batcher[entry]{each: each, read: func(s *sink, e entry) { s.take(e.line, e.url, true) }}
}
