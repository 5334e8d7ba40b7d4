package words

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"robotsview/internal/output/styled"
	"robotsview/internal/source"
	"robotsview/robots"
	"robotsview/robots/amend"
	"robotsview/robots/crawler"
	"robotsview/robots/diff"
	"robotsview/robots/lint"
)

// This file has the words for findings and changes.

// SeverityTone returns the tone of a severity.
func SeverityTone(severity lint.Severity) styled.Tone {
	return [...]styled.Tone{styled.Dim, styled.Warn, styled.BadStrong}[severity]
}

// SeverityMark returns the letter of a severity.
func SeverityMark(severity lint.Severity) styled.Line {
	return styled.Text(SeverityTone(severity), [...]string{"N", "W", "E"}[severity])
}

// FindingCounts writes "1 error, 2 notes", for findings down to a severity.
func FindingCounts(findings []lint.Finding, least lint.Severity) styled.Line {
	var parts []styled.Line
	for _, severity := range lint.Severities() {
		if count := (lint.Report{Findings: findings}).Count(severity); count > 0 && severity >= least {
			parts = append(parts, styled.Text(SeverityTone(severity), Count(count, severity.String())))
		}
	}
	return styled.Separate(styled.Text(styled.Dim, ", "), parts...)
}

// Message returns a finding's message, with the lines that it sums up.
func Message(f lint.Finding) string {
	if len(f.Alike) == 0 {
		return f.Message
	}
	return f.Message + " The same holds for lines " + Series(Abridge(f.AlikeLines(), 5, strconv.Itoa)...) + "."
}

// Example returns the sentence for a finding's example.
func Example(e *lint.Example) string {
	return fmt.Sprintf("For example, %s is %s for %s.", Excerpt(string(e.Path), 200), source.OutcomeOf(e.Allowed), Name(crawler.Named(e.Agent)))
}

// ChangeLabel writes "✗ newly blocked".
func ChangeLabel(change diff.Change) styled.Line {
	outcome := source.OutcomeOf(change.New.Allowed)
	return Sign(outcome).Add(OutcomeTone(outcome), " newly "+string(outcome))
}

// Conclusion says in one line what a comparison found.
func Conclusion(result diff.Report) styled.Line {
	blocked := 0
	for _, change := range result.Changes {
		if !change.New.Allowed {
			blocked++
		}
	}
	l := styled.Text(styled.Strong, Count(len(result.Changes), "change"))
	switch {
	case result.Same():
		return styled.Text(styled.GoodStrong, "Same").Add(styled.Plain, ": no verdict changes, on any path.")
	case len(result.Changes) == 0 && result.Unreliable:
		return styled.Text(styled.Warn, "No reliable answer").Add(styled.Plain, ": a source gave no robots.txt, so a change cannot be ruled out.")
	case len(result.Changes) == 0:
		return styled.Text(styled.Warn, "No sure answer").Add(styled.Plain, ": the rules are too complex to find a change or to rule one out.")
	case blocked == len(result.Changes):
		l = l.Add(styled.Plain, ", newly blocked.")
	case blocked == 0:
		l = l.Add(styled.Plain, ", newly allowed.")
	default:
		l = l.Addf(styled.Plain, ": %s newly blocked, %s newly allowed.", Number(blocked), Number(len(result.Changes)-blocked))
	}
	if result.Undecided {
		l = l.Add(styled.Warn, " The search gave up, so there may be more.")
	}
	return l
}

// OtherChanges returns a line for each change that is no verdict's.
func OtherChanges(result diff.Report) []styled.Line {
	var lines []styled.Line
	for _, address := range result.AddedSitemaps {
		lines = append(lines, styled.Text(styled.Dim, "Sitemap added: ").Add(styled.Plain, Excerpt(address, 500)))
	}
	for _, address := range result.RemovedSitemaps {
		lines = append(lines, styled.Text(styled.Dim, "Sitemap removed: ").Add(styled.Plain, Excerpt(address, 500)))
	}
	for _, delay := range result.Delays {
		lines = append(lines, styled.Text(styled.Dim, "Crawl-delay: ").Addf(styled.Plain, "%s → %s for %s", Seconds(delay.Old), Seconds(delay.New), Audience(delay.Crawlers, 3)))
	}
	return lines
}

// LabelledVerdict writes one side of a change: "old  ALLOWED  line 3: Allow: /a".
func LabelledVerdict(label string, file *robots.File, verdict robots.Verdict) styled.Line {
	return styled.Join(styled.Text(styled.Dim, "  "+label+"  "), Word(source.OutcomeOf(verdict.Allowed)), styled.Text(styled.Plain, "  "), Basis(file, verdict))
}

// EditEffect says what an edit for one path changes: on that path, and by a
// comparison that leaves it out, on any other.
func EditEffect(here []diff.Change, elsewhere diff.Report) string {
	var sentences []string
	for _, allowed := range []bool{false, true} {
		if crawlers := diff.CrawlersOf(here, allowed); len(crawlers) > 0 {
			sentences = append(sentences, fmt.Sprintf("%s is now %s for %s.", Excerpt(string(here[0].Path), 60), source.OutcomeOf(allowed), Audience(crawlers, 3)))
		}
	}
	switch {
	case len(elsewhere.Changes) > 0:
		sentences = append(sentences, "Other URLs change too, for example "+Excerpt(string(elsewhere.Changes[0].Path), 60)+".")
	case elsewhere.Undecided:
		sentences = append(sentences, "Other URLs may change too: the proof gave up.")
	default:
		sentences = append(sentences, "No other URL changes.")
	}
	return strings.Join(sentences, " ")
}

// Amendment gives an account of an edit, with up to some crawlers named in each sentence.
func Amendment(request amend.Request, result amend.Result, most int) (sentences []string) {
	say := func(crawlers []crawler.Crawler, format string) {
		if len(crawlers) > 0 {
			sentences = append(sentences, strings.Replace(format, "%s", Audience(crawlers, most), 1))
		}
	}
	say(result.Unbanned, "The ban is lifted for %s.")
	say(result.StillLimited, "The common rules block all but some paths, and hold for %s too. To allow everything, use --allow / with -a.")
	say(result.Banned, "Now blocked on every path: %s.")
	if reached := result.Reached; len(reached) > 0 {
		var parts []string
		for verb, patterns := range map[string][]string{"blocked": request.Block, "allowed": request.Allow} {
			if len(patterns) > 0 {
				parts = append(parts, Excerpt(Series(Abridge(patterns, most, strings.TrimSpace)...), 80*most)+map[bool]string{true: " is", false: " are"}[len(patterns) == 1]+" now "+verb)
			}
		}
		slices.Sort(parts)
		who := Audience(reached, most)
		if len(request.For) == 0 && len(reached) > 10 {
			who = "every crawler that follows the file"
		}
		sentences = append(sentences, Series(parts...)+" for "+who+".")
	}
	say(result.StillBanned, "Fully blocked, and left so unless -a names them: %s.")
	say(result.Unreached, "Not reached, as they ignore * and have no group: %s.")
	for _, address := range result.AddedSitemaps {
		sentences = append(sentences, "Sitemap added: "+address)
	}
	if result.RemovedRules > 0 {
		sentences = append(sentences, "Removed "+Count(result.RemovedRules, "rule")+" that changed no verdict.")
	}
	return sentences
}
