package cli

import (
	"context"
	"iter"
	"strconv"
	"sync"

	"robotsview/internal/input/cases"
	"robotsview/internal/input/urllist"
	"robotsview/internal/output/report"
	"robotsview/internal/output/safe"
	"robotsview/internal/output/styled"
	"robotsview/internal/output/words"
	"robotsview/internal/source"
	"robotsview/robots"
	"robotsview/robots/crawler"
	"robotsview/robots/diff"
)

// A comparedBatch is what a part of a list came to.
type comparedBatch struct {
	urllist.Flips
	hosts    urllist.HostWatch
	text     []byte
	wordings map[changeKey]wording
}

// A changeKey is all that the wording of a change rests on, but for its URL.
type changeKey struct {
	old, new *robots.Rule
	allowed  bool
	crawlers *crawler.Crawler // changes for the same crawlers share their list
}

// compareLists lists or counts the URLs whose verdict changes.
func (d *differ) compareLists(ctx context.Context, lists *urllist.Lists, blank urllist.Flips) error {
	total := comparedBatch{Flips: blank}
	idle := sync.Pool{New: func() any { return &comparedBatch{Flips: blank, wordings: map[changeKey]wording{}} }}
	err := scanLists(ctx, d.app, lists, d.summary, func(rows iter.Seq[*urllist.Row]) *comparedBatch {
		b := idle.Get().(*comparedBatch)
		for row := range rows {
			b.hosts.See(row.Origin)
			for _, change := range b.Add(row) {
				if !d.summary {
					b.text = d.appendChange(b, row, change)
				}
			}
		}
		return b
	}, func(b *comparedBatch) error {
		defer idle.Put(b)
		total.Merge(&b.Flips)
		total.hosts.Merge(b.hosts)
		_, err := d.out.Write(b.text)
		b.Flips, b.text = blank, b.text[:0]
		return err
	})
	if total.Flipped.Count > 0 {
		d.raise(no)
	}
	d.warnOfMixedHosts(total.Site(), total.hosts)
	d.judgeCoverage(total.Site(), total.All.Count, total.OtherSites, "")
	d.changes.Listed = &total.Flips
	if total.All.Count > 0 && !d.wantsReport() {
		d.printFlips(&total.Flips)
	}
	return err
}

func (d *differ) appendChange(b *comparedBatch, row *urllist.Row, change diff.Change) []byte {
	key := changeKey{change.Old.Rule, change.New.Rule, change.New.Allowed, &change.Crawlers[0]}
	w, known := b.wordings[key]
	if !known {
		w = d.wordingOf(change)
		b.wordings[key] = w
	}
	switch d.flags.format {
	case "csv":
		text := append(cases.AppendURL(b.text, row.Given), ',')
		if words.HasWeights(row.Unit) {
			text = strconv.AppendFloat(text, row.Weight, 'f', -1, 64)
		}
		return append(text, w.after...)
	case "json":
		return append(startRowJSON(b.text, row), w.after...)
	default:
		return append(append(append(b.text, w.before...), safe.Text(row.Given)...), w.after...)
	}
}

func (d *differ) wordingOf(change diff.Change) wording {
	switch d.flags.format {
	case "csv":
		return wording{after: "," + changeCSV("list", change, briefly(change.Crawlers))}
	case "json":
		change.Path = ""
		return wording{after: "," + safe.JSON(newChangeJSON(change))[1:] + "\n"}
	default:
		cause := styled.Join(styled.Text(styled.Dim, "  for "+words.Audience(change.Crawlers, 1)+"  "), words.Cause(change, d.after.File))
		return wording{before: d.out.theme.Render(words.ChangeLabel(change)) + "  ", after: d.out.theme.Render(cause) + "\n"}
	}
}

func (d *differ) printFlips(flips *urllist.Flips) {
	if d.flags.format != "json" {
		d.out.println(nil)
		for _, line := range words.Flips(flips, words.FewNames) {
			d.out.say(line, 2)
		}
	}
	if d.summary && d.flags.format != "json" && flips.Flipped.Count > 0 {
		d.out.println(nil)
	}
	if d.summary {
		d.printByRule(flips, "such as ")
	}
	if heaviest := report.HeaviestTable(flips); d.summary && d.out.terminal && d.flags.format == "text" && flips.Flipped.Count > 0 {
		if len(heaviest.Rows) > 0 {
			d.out.println(nil, styled.Text(styled.Accent, heaviest.Title))
			d.printTable(heaviest)
		}
		d.out.println(nil, styled.Text(styled.Dim, "--summary=false lists every URL that changes, and so does --format csv."))
	}
	if d.flags.format == "json" {
		d.out.printJSON(struct {
			Flipped int      `json:"flipped"`
			URLs    int      `json:"urls"`
			Weight  *float64 `json:"weight,omitempty"`
		}{flips.Flipped.Count, flips.All.Count, weightJSON(flips.Flipped.Weight, flips.Unit)})
	}
}

type causeJSON struct {
	Verdict source.Outcome `json:"verdict"`
	File    string         `json:"file"` // the one that has the line: old or new
	Line    int            `json:"line"`
	Rule    string         `json:"rule"`
	Count   int            `json:"count"`
	Weight  *float64       `json:"weight,omitempty"`
	Sample  string         `json:"sample"`
	Agents  []string       `json:"agents"`
}

// printByRule puts some words before each sample, which say whether it is a real URL.
func (d *differ) printByRule(flips *urllist.Flips, beforeSample string) {
	var shares []share
	for _, b := range flips.Ranked() {
		change, outcome := flips.Change(b.Key), source.OutcomeOf(b.Key.Allowed)
		if d.flags.format == "json" {
			file, verdict := "new", change.New
			if b.Key.InOld {
				file, verdict = "old", change.Old
			}
			d.out.printJSON(causeJSON{outcome, file, b.Key.Line, verdict.RuleText(), b.Count, weightJSON(b.Weight, flips.Unit), b.Sample, crawler.Tokens(change.Crawlers)})
			continue
		}
		label := styled.Text(words.OutcomeTone(outcome), "newly "+string(outcome))
		shares = append(shares, share{b.Sum, outcome, label, words.Cause(change, d.after.File), beforeSample + b.Sample + ", for " + words.Audience(change.Crawlers, 2)})
	}
	if d.flags.hasList() {
		d.printShares(shares, flips.All, flips.Unit)
	} else if len(shares) > 0 {
		d.printShares(shares, flips.ByCause.Sum, "")
		d.out.println(nil)
	}
}

// briefly keeps each of many rows from naming all of the crawlers that follow *.
func briefly(crawlers []crawler.Crawler) string {
	if len(crawlers) > 30 && crawlers[len(crawlers)-1].IsAnyone() {
		return words.Name(crawlers[0]) + " and most others; the examples name them"
	}
	return report.Names(crawlers).String()
}
