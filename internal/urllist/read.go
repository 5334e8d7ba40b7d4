// Package urllist reads the lists of URLs that people have: plain lists,
// exported tables, sitemaps and access logs.
package urllist

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"robotsview/fetch"
	"robotsview/internal/source"
	"robotsview/internal/textfile"
	"robotsview/robots"
)

// maxSitemap is the size of the largest sitemap that is read, after
// decompression.
const maxSitemap = 100 << 20

// wholeLine is the column that takes each line as one URL.
const wholeLine = "line"

// Options say how to read a list.
type Options struct {
	Site   robots.Origin
	Column string // a number from 1, a heading or wholeLine; found by its contents if empty

	sitemap bool // it is held to maxSitemap whatever its form
}

// A Report says how a list was read.
type Report struct {
	Form        string // such as `column 2 ("URL") of a table`
	URLs        int
	Skipped     int // rows that are not blank and hold no URL
	LastSkipped int
	Sitemaps    []string // those that a sitemap index names
}

// errNoURLs reports a list that holds nothing to check.
var errNoURLs = errors.New("it holds no URL or path")

// Read calls each for every URL of a list, until one call fails. A cell that
// is meant as a URL but is none does not stop the rest, and fails Read at the
// end. A caller that keeps a target should clone its strings.
func Read(input io.Reader, options Options, each func(robots.Target) error) (Report, error) {
	text, err := textfile.Open(input)
	if err != nil {
		return Report{}, err
	}
	r := reader{Options: options, resolver: robots.Resolver{Site: options.Site}, each: each}
	start := strings.TrimSpace(text.Head)
	if options.sitemap || strings.HasPrefix(start, "<") {
		text.Reader = fetch.Limit(text.Reader, maxSitemap)
	}
	switch {
	case strings.HasPrefix(start, "<"):
		err = r.readXML(text)
	case options.Column == "" && isAccessLog(text.Head):
		err = r.readLog(text)
	case strings.HasPrefix(start, `{"`), strings.HasPrefix(start, "{\n"), strings.HasPrefix(start, "[{"), strings.HasPrefix(start, `["`), strings.HasPrefix(start, "[\n"):
		err = errors.New("this is JSON; give one URL a line, CSV, a sitemap or an access log")
	default:
		err = r.readLinesOrTable(text)
	}
	switch {
	case r.faults > 1:
		err = errors.Join(fmt.Errorf("%w (and %d more rows that cannot be read)", r.firstFault, r.faults-1), err)
	case r.faults == 1:
		err = errors.Join(r.firstFault, err)
	case err == nil && r.URLs == 0 && len(r.Sitemaps) == 0:
		err = errNoURLs
	}
	return r.Report, err
}

type reader struct {
	Options
	Report
	resolver   robots.Resolver
	each       func(robots.Target) error
	faults     int
	firstFault error
}

func (r *reader) skip(row int) {
	r.Skipped, r.LastSkipped = r.Skipped+1, row
}

func (r *reader) fault(row int, err error) {
	if r.faults++; r.faults == 1 {
		r.firstFault = fmt.Errorf("row %d: %w", row, err)
	}
}

var errNotUTF8 = errors.New(`the URL is not valid UTF-8; save the file as UTF-8 (in a spreadsheet, "CSV UTF-8")`)

// take handles the cell of a row that should hold a URL.
func (r *reader) take(row int, cell string) error {
	cell = trim(cell)
	text := cell
	switch shapeOf(cell) {
	case noURL:
		r.skip(row)
		return nil
	case bareHost:
		// In a list, unlike at the keyboard, another site's host is no folder.
		text = schemeFor(r.Site) + cell
	}
	if !utf8.ValidString(cell) || strings.Contains(cell, string(utf8.RuneError)) {
		r.fault(row, errNotUTF8)
		return nil
	}
	target, err := r.resolver.Resolve(text)
	if err != nil {
		r.fault(row, err)
		return nil
	}
	target.Given = target.Given[len(text)-len(cell):]
	r.URLs++
	return r.each(target)
}

func schemeFor(site robots.Origin) string {
	if site == "" {
		return "https://"
	}
	return site.Scheme() + "://"
}

// trim also drops the marks that copying, or joining files, leaves at the ends.
func trim(cell string) string {
	if cell == "" || cell[0] > ' ' && cell[0] < utf8.RuneSelf && cell[len(cell)-1] > ' ' && cell[len(cell)-1] < utf8.RuneSelf {
		return cell
	}
	return strings.Trim(cell, " \t\r\n\v\f\x1a\u00A0\u200B\uFEFF")
}

// A shape is how much a cell looks like a URL.
type shape uint8

const (
	noURL    shape = iota
	relative       // shop/hats, which could as well be text/html
	bareHost       // example.com/shop
	certain        // /shop or https://example.com/shop
)

func shapeOf(cell string) shape {
	if strings.HasPrefix(cell, "/") || strings.HasPrefix(cell, "https:") || strings.HasPrefix(cell, "http:") {
		return certain
	}
	u := robots.SplitURL(cell)
	switch {
	case u.Scheme != "" && u.Scheme == robots.LeadingToken(u.Scheme):
		return certain
	case u.Rest == "" && u.Host == cell && source.LooksLikeFile(cell):
		return relative
	case u.Scheme != "", !strings.HasPrefix(u.Rest, "/"), u.Credentials != "", strings.ContainsAny(u.Host, " \t\"'=,;"):
		return noURL
	case source.LooksLikeHost(u.Host) && (strings.Trim(u.Host, "0123456789.") != "" || strings.Count(u.Host, ".") == 3):
		return bareHost
	case len(u.Host) > 1 && strings.Trim(u.Host, "0123456789.") != "" && !strings.ContainsAny(cell, " \t"):
		return relative
	default:
		return noURL
	}
}

func (r *reader) readLines(text io.Reader) error {
	r.Form = "one URL a line"
	return textfile.Lines(text, func(number int, line string) error {
		if line = trim(line); line == "" || line[0] == '#' {
			return nil
		}
		return r.take(number, line)
	})
}
