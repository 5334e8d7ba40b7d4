// Package cases writes and reads cases files: CSV rows of questions, each
// with the verdict that it had.
package cases

import (
	"encoding/csv"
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

// guarded are the first bytes that make a spreadsheet take a cell for a
// formula, and the quote that is put before them, so that reading can undo it.
const guarded = "=+-@'"

// cells writes cells that no spreadsheet evaluates.
func cells(texts ...string) string {
	for i, text := range texts {
		if start := strings.TrimLeft(text, " "); start != "" && strings.Contains(guarded, start[:1]) {
			texts[i] = "'" + text
		}
	}
	var out strings.Builder
	table := csv.NewWriter(&out)
	_ = table.Write(texts) // a Builder never fails
	table.Flush()
	return out.String()
}

// AppendURL appends the first cell of a row. What a terminal would act on is
// percent-encoded, which asks the same question.
func AppendURL(row []byte, given string) []byte {
	if safe.IsPlain(given) && (given[0] == '/' || given[0] == 'h') && strings.IndexByte(given, ',') < 0 && strings.IndexByte(given, ';') < 0 {
		return append(row, given...)
	}
	cell := strings.TrimSuffix(cells(safe.ReplaceHidden(strings.Trim(given, " \t\r\n\v\f"), url.PathEscape)), "\n")
	if cell[0] != '"' && strings.Contains(cell, ";") {
		// Where the semicolon parts cells, "/a;=1+1" would hold a formula.
		cell = `"` + cell + `"`
	}
	return append(row, cell...)
}

// Rest returns all of a row after its URL, with the line end.
func Rest(c crawler.Crawler, result source.Result) string {
	return "," + cells(safe.Text(c.Token), c.Reading.String(), string(result.Outcome), strconv.Itoa(result.Line()), safe.Text(result.RuleText()))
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

func findColumns(row textfile.Row) (columns, bool) {
	at := func(heading string) int {
		return slices.IndexFunc(row.Cells, func(cell string) bool { return strings.EqualFold(strings.TrimSpace(cell), heading) })
	}
	found := columns{at("url"), at("agent"), at("reading"), at("verdict")}
	return found, found.url >= 0 && found.verdict >= 0 && found.agent >= 0
}

var errFound = errors.New("found the header")

// Read calls each for every case, until a row or a call fails. It takes the
// file as a spreadsheet may have saved it again. The robots.txt that the cases
// are for lends the names in it.
func Read(input io.Reader, robotsTxt *robots.File, each func(Case) error) error {
	text, err := textfile.Open(input)
	if err != nil {
		return err
	}
	var layout columns
	headerLine := 0
	at := slices.IndexFunc(textfile.Separators, func(separator rune) bool {
		return errors.Is(textfile.Rows(strings.NewReader(text.Head), separator, func(row textfile.Row) error {
			if found, ok := findColumns(row); ok {
				layout, headerLine = found, row.Line
				return errFound
			}
			return nil
		}), errFound)
	})
	if at < 0 && strings.TrimSpace(text.Head) != "" {
		return errors.New("this is not a cases file: it has no header with the columns url, agent and verdict")
	}
	type agentKey struct {
		agent   string
		reading *robots.Reading
	}
	count, crawlers := 0, map[agentKey][]crawler.Crawler{}
	err = textfile.Rows(text, textfile.Separators[max(at, 0)], func(row textfile.Row) error {
		if !row.Cut && !slices.ContainsFunc(row.Cells, func(cell string) bool { return strings.TrimSpace(cell) != "" }) {
			return nil
		}
		c, agent, reading, err := layout.parse(row)
		key := agentKey{agent, reading}
		if err == nil && crawlers[key] == nil {
			key.agent = strings.Clone(agent)
			crawlers[key], err = crawlersOf(key.agent, reading, robotsTxt)
		}
		if _, isHeader := findColumns(row); err != nil && (isHeader || row.Line < headerLine) {
			return nil // a title, or the header, which joined files have twice
		} else if err != nil {
			return fmt.Errorf("row %d: %w", row.Line, err)
		}
		count++
		for _, c.Crawler = range crawlers[key] {
			if err := each(c); err != nil {
				return err
			}
		}
		return nil
	})
	if err == nil && count == 0 {
		return errors.New("it holds no cases, so there is nothing to check")
	}
	return err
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

func (l columns) parse(row textfile.Row) (c Case, agent string, reading *robots.Reading, err error) {
	cell := func(column int) string {
		if column < 0 || column >= len(row.Cells) {
			return ""
		}
		return strings.TrimSpace(strings.TrimPrefix(row.Cells[column], "'"))
	}
	c = Case{Row: row.Line, URL: cell(l.url), Verdict: source.Outcome(strings.ToLower(cell(l.verdict)))}
	reading = robots.ReadingNamed(cell(l.reading))
	switch {
	case row.Cut && len(row.Cells) <= max(l.url, l.agent, l.reading, l.verdict):
		err = errors.New(`the row has a stray "`)
	case c.Verdict != source.Allowed && c.Verdict != source.Blocked && c.Verdict != source.OtherSite:
		err = fmt.Errorf("the verdict is %.40q, not allowed, blocked or other-site", cell(l.verdict))
	case !utf8.ValidString(c.URL):
		err = errors.New(`the URL is not valid UTF-8; save the file as "CSV UTF-8"`)
	case reading == nil && cell(l.reading) != "":
		err = fmt.Errorf("there is no reading %.40q", cell(l.reading))
	}
	return c, cell(l.agent), reading, err
}
