// Package report puts a result into tables, and writes those as a text that can
// be pasted into a ticket.
package report

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	udiff "github.com/aymanbagabas/go-udiff"

	"robotsview/internal/input/urllist"
	"robotsview/internal/output/safe"
	"robotsview/internal/output/styled"
	"robotsview/internal/output/table"
	"robotsview/internal/output/words"
	"robotsview/internal/source"
	"robotsview/robots"
	"robotsview/robots/crawler"
)

// A Report is a result that stands alone.
type Report struct {
	Title    string
	Sources  []styled.Line
	Headline []styled.Line
	Tables   []table.Table // the first is the one for CSV
	Notes    []styled.Line
	Patch    string
}

// AddSource says which file the report is about, and when that was read.
func (r *Report) AddSource(label string, d *source.Document) {
	line := styled.Text(styled.Plain, label+": ").Add(styled.Code, d.Address.Name)
	switch when := d.ReadAt.UTC().Format("2006-01-02 15:04 MST"); {
	case d.Draft:
		line = line.Add(styled.Plain, ", with edits")
	case d.Response != nil:
		line = line.Add(styled.Plain, ", fetched "+when)
	case !d.ReadAt.IsZero():
		line = line.Add(styled.Plain, ", read "+when)
	}
	line = line.Add(styled.Plain, " ("+words.Facts(d)+").")
	for _, problem := range words.Problems(d) {
		line = line.Add(styled.Warn, " "+problem.Sentence)
	}
	r.Sources = append(r.Sources, line)
}

// CSV writes the first table.
func (r *Report) CSV() string {
	if len(r.Tables) == 0 {
		return ""
	}
	return r.Tables[0].CSV()
}

// Markdown leaves out the tables that have no rows.
func (r *Report) Markdown() string {
	list := func(lines []styled.Line) (text string) {
		for _, line := range lines {
			text += "- " + line.Markdown() + "\n"
		}
		return text
	}
	parts := []string{"## " + r.Title + "\n"}
	for i, line := range r.Headline {
		text := strings.TrimSpace(line.Markdown())
		if i == 0 {
			text = "**" + text + "**"
		}
		parts = append(parts, text+"\n")
	}
	parts = append(parts, list(r.Sources))
	for _, t := range r.Tables {
		if len(t.Rows) > 0 && t.Title != "" {
			parts = append(parts, "### "+styled.Text(styled.Plain, t.Title).Markdown()+"\n")
		}
		if len(t.Rows) > 0 {
			parts = append(parts, t.Markdown())
		}
	}
	parts = append(parts, list(r.Notes), r.patchBlock())
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n")
}

func (r *Report) patchBlock() string {
	const mostLines = 1000
	if count := strings.Count(r.Patch, "\n"); count > mostLines {
		return "The patch has " + words.Count(count, "line") + ", and is left out.\n"
	} else if count == 0 {
		return ""
	}
	fence := styled.Fence(r.Patch, 3)
	return fence + "diff\n" + r.Patch + fence + "\n"
}

// Patch returns a unified diff. Odd bytes are escaped like all outside text, but
// the patch of a usual file applies.
func Patch(before, after *source.Document) string {
	return safe.Lines(udiff.Unified(safe.Text(before.Address.Name), safe.Text(after.Address.Name), before.File.Decoded(), after.File.Decoded()))
}

// Text is a cell of our own words.
func Text(text string) styled.Line { return styled.Text(styled.Plain, text) }

// Code is a cell of outside text.
func Code(text string) styled.Line { return styled.Text(styled.Code, text) }

// Number is a cell with a count.
func Number(count int) styled.Line { return Text(words.Number(count)) }

// RuleCells are the line and the text of a verdict's rule.
func RuleCells(file *robots.File, verdict robots.Verdict) []styled.Line {
	if verdict.Rule == nil {
		return []styled.Line{nil, words.Basis(file, verdict)}
	}
	return []styled.Line{Text(strconv.Itoa(verdict.Line())), Code(verdict.RuleText())}
}

// SumColumns are the headings for [SumCells].
func SumColumns(unit string) []string {
	switch unit {
	case urllist.Requests:
		return []string{"Requests"}
	case "":
		return []string{"URLs"}
	default:
		first, size := utf8.DecodeRuneInString(unit)
		return []string{"URLs", string(unicode.ToUpper(first)) + unit[size:]}
	}
}

// SumCells are a count, and any weight.
func SumCells(sum urllist.Sum, unit string) []styled.Line {
	return []styled.Line{Number(sum.Count), Text(words.Weight(sum.Weight))}[:len(SumColumns(unit))]
}

// Names names every one of some crawlers.
func Names(crawlers []crawler.Crawler) styled.Line {
	if len(crawlers) == 0 {
		return nil
	}
	return Text(words.Audience(crawlers, len(crawlers)))
}
