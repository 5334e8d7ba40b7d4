// Package cases writes and reads cases files: CSV rows of questions, each
// with the verdict that it had.
package cases

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"robotsview/internal/input/textfile"
	"robotsview/internal/output/safe"
	"robotsview/internal/source"
	"robotsview/robots"
	"robotsview/robots/crawler"
)

// Header is the first line of a cases file.
const Header = "url,agent,reading,verdict,line,rule\n"

// AppendURL appends the first cell of a row. What a terminal would act on is
// percent-encoded, which asks the same question.
func AppendURL(row []byte, given string) []byte {
	if safe.IsPlain(given) && (given[0] == '/' || given[0] == 'h') && strings.IndexByte(given, ',') < 0 && strings.IndexByte(given, ';') < 0 {
		return append(row, given...)
	}
	return append(row, strings.TrimSuffix(safe.CSV(safe.ReplaceHidden(strings.Trim(given, " \t\r\n\v\f"), url.PathEscape)), "\n")...)
}

// Rest returns all of a row after its URL, with the line end.
func Rest(c crawler.Crawler, result source.Result) string {
	return "," + safe.CSV(safe.Text(c.Token), c.Reading.String(), string(result.Outcome), strconv.Itoa(result.Line()), safe.Text(result.RuleText()))
}

// A Case is one row.
type Case struct {
	Row     int
	URL     string
	Crawler crawler.Crawler
	Verdict source.Outcome
}

// columns holds where each heading is, or -1.
type columns struct{ url, agent, reading, verdict int }

func findColumns(row *textfile.Row) (columns, bool) {
	at := func(heading string) int {
		return slices.IndexFunc(row.Cells, func(cell string) bool { return strings.EqualFold(strings.TrimSpace(cell), heading) })
	}
	found := columns{at("url"), at("agent"), at("reading"), at("verdict")}
	return found, found.url >= 0 && found.verdict >= 0 && found.agent >= 0
}

// findHeader returns the separator, and the line and columns of the header.
func findHeader(head string) (separator byte, line int, _ columns) {
	for _, separator := range textfile.Separators {
		for row := range (textfile.Chunk{Text: head, Line: 1, Separator: separator}).Rows() {
			if found, ok := findColumns(row); ok {
				return separator, row.Line, found
			}
		}
	}
	return ',', 0, columns{}
}

// Read calls each for every case, until a row or a call fails. It takes the
// file as a spreadsheet may have saved it again. The robots.txt that the cases
// are for lends the names in it.
func Read(input io.Reader, robotsTxt *robots.File, each func(Case) error) error {
	text, err := textfile.Open(input)
	if err != nil {
		return err
	}
	r := reader{robotsTxt: robotsTxt, each: each, crawlers: map[agentKey][]crawler.Crawler{}}
	r.separator, r.headerLine, r.columns = findHeader(text.Head)
	if r.headerLine == 0 && strings.TrimSpace(text.Head) != "" {
		return errors.New("this is not a cases file: it has no header with the columns url, agent and verdict")
	}
	var rowErr error
	err = textfile.Chunks(text, r.separator, func(chunk textfile.Chunk) bool {
		for row := range chunk.Rows() {
			rowErr = r.read(row)
			if rowErr != nil {
				return false
			}
		}
		return true
	})
	if err = cmp.Or(rowErr, err); err == nil && r.count == 0 {
		return errors.New("it holds no cases, so there is nothing to check")
	}
	return err
}

type reader struct {
	columns
	separator  byte
	headerLine int
	robotsTxt  *robots.File
	each       func(Case) error
	crawlers   map[agentKey][]crawler.Crawler
	count      int
}

type agentKey struct {
	agent   string
	reading *robots.Reading
}

func isVerdict(cell string) bool {
	return slices.Contains(source.Outcomes(), source.Outcome(strings.ToLower(cell)))
}

func (r *reader) read(row *textfile.Row) error {
	if row.Width() == 0 {
		return nil
	}
	if row.Spans && row.Hides(r.separator, r.verdict, isVerdict) {
		return fmt.Errorf(`row %d: a stray " hides the rows below it; remove it`, row.Line)
	}
	c, agent, reading, err := r.parse(row)
	key := agentKey{agent, reading}
	if err == nil && r.crawlers[key] == nil {
		r.crawlers[key], err = crawlersOf(agent, reading, r.robotsTxt)
	}
	if _, isHeader := findColumns(row); err != nil && (isHeader || row.Line < r.headerLine) {
		return nil // a title, or the header, which joined files have twice
	} else if err != nil {
		return fmt.Errorf("row %d: %w", row.Line, err)
	}
	r.count++
	for _, c.Crawler = range r.crawlers[key] {
		if err := r.each(c); err != nil {
			return err
		}
	}
	return nil
}

// crawlersOf returns whom a row speaks of. A purpose or an operator stands for
// all of its crawlers. A row with a reading records one crawler's verdict, and
// so takes the name as it is.
func crawlersOf(agent string, reading *robots.Reading, robotsTxt *robots.File) ([]crawler.Crawler, error) {
	if set := crawler.Set(agent, robotsTxt); set != nil && reading == nil {
		return set, nil
	}
	c, err := crawler.Identify(agent, robotsTxt)
	if errors.Is(err, crawler.ErrNoCrawler) {
		c, err = crawler.Anyone(), nil
	}
	return []crawler.Crawler{c.In(reading)}, err
}

func (l columns) parse(row *textfile.Row) (c Case, agent string, reading *robots.Reading, err error) {
	cell := func(column int) string { return strings.TrimSpace(strings.TrimPrefix(row.Cell(column), "'")) }
	c = Case{Row: row.Line, URL: cell(l.url), Verdict: source.Outcome(strings.ToLower(cell(l.verdict)))}
	reading = robots.ReadingNamed(cell(l.reading))
	switch {
	case strings.HasPrefix(c.URL, `"`) && !row.IsQuoted(l.url):
		err = errors.New(`the URL has a stray "`)
	case !isVerdict(cell(l.verdict)):
		err = fmt.Errorf("the verdict is %.40q, not allowed, blocked or other-site", cell(l.verdict))
	case !utf8.ValidString(c.URL):
		err = errors.New(`the URL is not valid UTF-8; save the file as "CSV UTF-8"`)
	case reading == nil && cell(l.reading) != "":
		err = fmt.Errorf("there is no reading %.40q", cell(l.reading))
	}
	return c, cell(l.agent), reading, err
}
