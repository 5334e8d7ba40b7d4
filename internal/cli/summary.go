package cli

import (
	"slices"
	"unicode/utf8"

	"robotsview/internal/input/urllist"
	"robotsview/internal/output/styled"
	"robotsview/internal/output/words"
	"robotsview/internal/source"
)

type bucketJSON struct {
	verdictJSON
	Site   string   `json:"site,omitempty"`
	Count  int      `json:"count"`
	Weight *float64 `json:"weight,omitempty"`
	Sample string   `json:"sample"`
}

// weightJSON is nil if the lists have no weights.
func weightJSON(weight float64, unit string) *float64 {
	if !words.HasWeights(unit) {
		return nil
	}
	return &weight
}

// printSummaries writes, for each crawler, the totals and then each deciding
// rule with its count and a sample.
func (c *checker) printSummaries() {
	for i, who := range c.total.askers {
		results := &who.results
		switch {
		case c.flags.format == "json":
			for _, b := range results.Ranked() {
				c.out.printJSON(bucketJSON{newVerdictJSON(c.document, who, results.Result(b)), string(b.Key.Site), b.Count, weightJSON(b.Weight, results.Unit), b.Sample})
			}
			c.printPagesJSON(who)
		case results.Count > 0 && i > 0:
			c.out.println(nil)
			fallthrough
		case results.Count > 0:
			c.printSummary(who)
		}
	}
}

func (c *checker) printSummary(who *asker) {
	results := &who.results
	c.out.say(who.totals(), 2)
	for _, note := range c.summaryNotes(who) {
		c.out.say(words.Note(styled.Warn, note), 4)
	}
	c.out.println(nil)
	c.printShares(who.shares(), results.Sum, results.Unit)
	c.printPages(who)
}

func (who *asker) totals() styled.Line {
	heading := styled.Text(styled.Accent, words.Name(who.Crawler)).Add(styled.Plain, ", "+words.CountOf(who.results.Count, who.results.Unit)+": ")
	return styled.Join(heading, words.Totals(&who.results))
}

func (c *checker) summaryNotes(who *asker) []string {
	results := &who.results
	notes := []string{words.Caveat(who.Crawler, who.Policy)}
	if len(c.flags.urls) == 0 && c.flags.sitemaps {
		notes = append(notes, words.Contradiction(results))
	}
	if results.Unit == urllist.Requests {
		notes = append(notes, "This tests every logged URL as if "+words.Name(who.Crawler)+" had asked for it, whoever did. robotsview logs shows what each crawler really fetched.")
	}
	if c.sites != nil {
		notes = append(notes, words.BlockedBySite(results, c.document.Site))
	}
	return slices.DeleteFunc(notes, func(note string) bool { return note == "" })
}

func (who *asker) shares() (shares []share) {
	results := &who.results
	for _, b := range results.Ranked() {
		shares = append(shares, share{b.Sum, b.Key.Outcome, words.Word(b.Key.Outcome), words.ResultBasis(results.Result(b)), "such as " + b.Sample})
	}
	return shares
}

// A share is the part of a list that one rule decides or changes.
type share struct {
	urllist.Sum
	outcome     source.Outcome
	label, rule styled.Line
	note        string
}

// printShares has bars only on a terminal.
func (a *app) printShares(shares []share, total urllist.Sum, unit string) {
	digits, weightWidth := 0, 0
	for _, s := range shares {
		digits, weightWidth = max(digits, len(words.Number(s.Count))), max(weightWidth, utf8.RuneCountInString(words.WeightOf(s.Weight, unit)))
	}
	for _, s := range shares {
		line := words.Sign(s.outcome).Addf(styled.Strong, " %*s  ", digits, words.Number(s.Count))
		if words.HasWeights(unit) {
			line = line.Addf(styled.Strong, "%*s  ", weightWidth, words.WeightOf(s.Weight, unit))
		}
		if a.out.terminal {
			line = styled.Join(line, styled.Share(s.Size(unit), total.Size(unit), 10, words.OutcomeTone(s.outcome), styled.Frame)).Add(styled.Plain, "  ")
		}
		if s.label != nil && s.rule != nil {
			s.label = s.label.Add(styled.Plain, "  ")
		}
		a.out.say(styled.Join(line, s.label, s.rule), digits+4)
		a.out.say(styled.Blank(digits+4).Add(styled.Dim, s.note), digits+6)
	}
}
