package words

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"robotsview/fetch"
	"robotsview/internal/output/styled"
	"robotsview/internal/traffic"
	"robotsview/robots"
)

// This file has the words for what access logs show.

// Moment writes a time of a log.
func Moment(seconds int64) string { return time.Unix(seconds, 0).UTC().Format("2006-01-02 15:04") }

// TrafficTotals says what period the logs cover, and who made their requests.
func TrafficTotals(t *traffic.Tally) string {
	text := Count(t.Requests, "request")
	if t.First != 0 {
		text += ", from " + Moment(t.First) + " to " + Moment(t.Last) + " UTC"
	}
	parts := []string{Number(t.Requests-t.Browsers-t.Nameless) + " from crawlers or other programs", Number(t.Browsers) + " from browsers"}
	if t.Nameless > 0 {
		parts = append(parts, Number(t.Nameless)+" with no User-Agent")
	}
	return text + ": " + Series(parts...) + "."
}

// TrafficNotes say what was left out, and what may mislead.
func TrafficNotes(t *traffic.Tally) (notes []string) {
	if when, changed := t.LastChange(); changed {
		note := "The answers for /robots.txt differ in size, so the file may have changed during these logs. All requests are tested against the present file."
		if when != 0 {
			note += " To leave the earlier ones out, add --since " + strings.Replace(Moment(when), " ", "T", 1) + "."
		}
		notes = append(notes, note)
	}
	if t.OtherHosts > 0 {
		notes = append(notes, "Left out: "+Count(t.OtherHosts, "request")+" for other hosts ("+TopList(&t.Hosts, 0, 5)+").")
	}
	if t.TooOld > 0 {
		notes = append(notes, "Left out: "+Count(t.TooOld, "request")+" before --since.")
	}
	if t.HasTooMany {
		notes = append(notes, "There are too many unknown names to keep apart, so the later ones count as any other crawler.")
	}
	return notes
}

// TopList writes the most frequent names, with their share of a total if there is one.
func TopList(top *traffic.Top, total, most int) string {
	var parts []string
	for _, one := range top.First(most) {
		part := one.Name + " " + Number(one.Count)
		if total > 0 {
			part += fmt.Sprintf(" (%.0f%%)", 100*float64(one.Count)/float64(total))
		}
		parts = append(parts, part)
	}
	if top.Approximate {
		parts = append(parts, "and many more; these counts are approximate")
	}
	return strings.Join(parts, ", ")
}

// VisitorName keeps impostors apart from the crawler that they name.
func VisitorName(v *traffic.Visitor) string {
	if v.IsImpostor {
		return "fake " + Name(v.Crawler)
	}
	return Name(v.Crawler)
}

// RobotsTxtAnswers says what a crawler got when it asked for the file.
func RobotsTxtAnswers(v *traffic.Visitor) styled.Line {
	var parts []styled.Line
	for _, status := range slices.Sorted(maps.Keys(v.RobotsTxt)) {
		tone, name := styled.Plain, strconv.Itoa(status)
		if status == 0 {
			name = "asked"
		} else if slices.Contains(v.Refusals(), status) {
			tone = styled.BadStrong
		}
		parts = append(parts, styled.Text(tone, name).Add(styled.Dim, " ×"+Number(v.RobotsTxt[status])))
	}
	if len(parts) == 0 {
		return styled.Text(styled.Warn, "never asked")
	}
	return styled.Separate(styled.Text(styled.Dim, ", "), parts...)
}

// Outage says that a known crawler was refused the file, or is empty.
func Outage(v *traffic.Visitor) string {
	refusals := v.Refusals()
	if len(refusals) == 0 || !v.Known() || v.IsImpostor {
		return ""
	}
	refused, asked, effect := 0, 0, "With that answer it sees no rules, and may fetch everything."
	for status, count := range v.RobotsTxt {
		asked += count
		if slices.Contains(refusals, status) {
			refused += count
		}
		if slices.Contains(refusals, status) && v.Crawler.Policy(robots.ParseAnswer(status, "")).Override == robots.BlockAll {
			effect = "While it gets that answer, it stops crawling the whole site."
		}
	}
	return fmt.Sprintf("%s got %s for /robots.txt, in %s of %s. %s", Name(v.Crawler), Series(Abridge(refusals, 3, fetch.Status)...), Number(refused), Count(asked, "request"), effect)
}

// RuleBreakers names those with the most requests that the file forbids.
func RuleBreakers(visitors []*traffic.Visitor) string {
	breakers := slices.DeleteFunc(slices.Clone(visitors), func(v *traffic.Visitor) bool { return v.Forbidden == 0 })
	if len(breakers) == 0 {
		return "The file forbids none of these crawlers' requests."
	}
	slices.SortStableFunc(breakers, func(a, b *traffic.Visitor) int { return b.Forbidden - a.Forbidden })
	return "Most requests against the rules: " + Series(Abridge(breakers, 5, func(v *traffic.Visitor) string { return VisitorName(v) + " (" + Number(v.Forbidden) + ")" })...) + "."
}
