// Package urllist reads the lists of URLs that people have: plain lists,
// exported tables, sitemaps and access logs.
package urllist

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"robotsview/internal/input/limit"
	"robotsview/internal/input/textfile"
	"robotsview/internal/weburl"
	"robotsview/robots"
)

// maxSitemap is the size of the largest sitemap that is read, after
// decompression.
const maxSitemap = 100 << 20

// wholeLine is the column that takes each line as one URL.
const wholeLine = "line"

// Options say how to read a list.
type Options struct {
	Site   weburl.Origin
	Column string // a number from 1, a heading or wholeLine; found by its contents if empty

	sitemap bool // it is held to maxSitemap whatever its form
}

// A Report says how a list was read.
type Report struct {
	Form        string // such as `column 2 ("URL")`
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
func Read(input io.Reader, options Options, each func(weburl.Target) error) (Report, error) {
	text, err := textfile.Open(input)
	if err != nil {
		return Report{}, err
	}
	r := reader{Options: options, resolver: weburl.Resolver{Site: options.Site}, each: each}
	start := strings.TrimSpace(text.Head)
	if options.sitemap || strings.HasPrefix(start, "<") {
		text.Reader = limit.Reader(text.Reader, maxSitemap)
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
		if strings.HasPrefix(r.Form, "column") {
			err = fmt.Errorf("%s holds no URL or path", r.Form)
		}
	}
	return r.Report, err
}

type reader struct {
	Options
	Report
	resolver   weburl.Resolver
	each       func(weburl.Target) error
	faults     int
	firstFault error
}

func (r *reader) skip(row int) {
	r.Skipped, r.LastSkipped = r.Skipped+1, row
}

func (r *reader) fault(row int, err error) {
	r.faults++
	if r.faults == 1 {
		r.firstFault = fmt.Errorf("row %d: %w", row, err)
	}
}

var errNotUTF8 = errors.New(`the URL is not valid UTF-8; save the file as UTF-8 (in a spreadsheet, "CSV UTF-8")`)

// take handles the cell of a row that should hold a URL.
func (r *reader) take(row int, cell string) error {
	cell = trim(cell)
	if shapeOf(cell) == noURL {
		r.skip(row)
		return nil
	}
	if strings.IndexByte(cell, ' ') >= 0 && hasMoreThanAURL(cell) {
		r.fault(row, errors.New("there is more than a URL here; separate cells with tabs or commas, and write a space in a URL as %20"))
		return nil
	}
	if !utf8.ValidString(cell) || strings.Contains(cell, string(utf8.RuneError)) {
		r.fault(row, errNotUTF8)
		return nil
	}
	target, err := r.resolver.Resolve(cell)
	if err != nil {
		r.fault(row, err)
		return nil
	}
	r.URLs++
	return r.each(target)
}

// hasMoreThanAURL reports whether a space is followed by another URL or by
// an HTTP status, and so is no part of a path.
func hasMoreThanAURL(cell string) bool {
	last := cell[strings.LastIndexByte(cell, ' ')+1:]
	return strings.Contains(cell, " http://") || strings.Contains(cell, " https://") || len(last) == 3 && isNumber(last) && strings.Contains(cell, "://")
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
	u := weburl.Split(cell)
	switch {
	case u.Scheme != "" && u.Scheme == robots.LeadingToken(u.Scheme):
		return certain
	case u.Rest == "" && u.Host == cell && weburl.LooksLikeFile(cell):
		return relative
	case u.Scheme != "", !strings.HasPrefix(u.Rest, "/"), u.Credentials != "", strings.ContainsAny(u.Host, " \t\"'=,;<("):
		return noURL
	case weburl.LooksLikeHost(u.Host):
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
		line = trim(line)
		if line == "" || line[0] == '#' {
			return nil
		}
		return r.take(number, line)
	})
}
