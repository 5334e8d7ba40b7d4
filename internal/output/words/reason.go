package words

import (
	"fmt"
	"strconv"
	"strings"

	"robotsview/internal/output/styled"
	"robotsview/internal/source"
	"robotsview/robots"
	"robotsview/robots/crawler"
)

// Reason explains a result in a sentence or three that hold for every path
// with that result. It is a field of the JSON output.
func Reason(d *source.Document, c crawler.Crawler, policy *robots.Policy, result source.Result) string {
	if result.Outcome == source.OtherSite {
		return fmt.Sprintf("This file governs only %s.", d.Site)
	}
	if result.Outcome == source.Unknown {
		return "That site gave no reliable answer for its robots.txt."
	}
	sentences := []string{groupChoice(c, policy, result.Verdict)}
	switch {
	case result.Rule != nil && policy.View.Reading.RanksByLength():
		sentences = append(sentences, fmt.Sprintf("Line %d is the longest match.", result.Line()))
	case result.Rule != nil:
		sentences = append(sentences, fmt.Sprintf("Line %d is the first match.", result.Line()))
	case len(policy.Groups) > 0 && !result.Exempt:
		sentences = append(sentences, "No rule matches.")
	}
	for _, note := range []string{Caveat(c, policy), assumptions(c, policy)} {
		if note != "" {
			sentences = append(sentences, note)
		}
	}
	return strings.Join(sentences, " ")
}

// groupSentence is groupChoice for people, where the deciding rule stands first.
func groupSentence(c crawler.Crawler, policy *robots.Policy, verdict robots.Verdict) string {
	switch {
	case verdict.Exempt:
		return fmt.Sprintf("Under %s, /robots.txt is always allowed.", policy.View.Reading.Title())
	case policy.Token != "" && !c.Is(policy.Token):
		return fmt.Sprintf("%s has no group of its own, so it follows %s (%s).", Name(c), policy.Token, groupLines(policy))
	default:
		return groupChoice(c, policy, verdict)
	}
}

// groupChoice says which groups a crawler follows, and why.
func groupChoice(c crawler.Crawler, policy *robots.Policy, verdict robots.Verdict) string {
	who := Name(c)
	switch {
	case verdict.Exempt:
		return fmt.Sprintf("In the %s reading, /robots.txt is always allowed.", policy.View.Reading)
	case policy.Override != robots.NoOverride:
		return access(policy, who)
	case policy.Token == "" && c.IsAnyone():
		return "There is no * group, so a crawler that no group names may fetch everything."
	case policy.Token == "" && policy.Identity.IgnoresStar:
		return fmt.Sprintf("No group names %s, and * never applies to it.", who)
	case policy.Token == "":
		return fmt.Sprintf("No group names %s or *, so no rule applies.", who)
	case c.IsAnyone():
		return fmt.Sprintf("A crawler that no group names follows * (%s).", groupLines(policy))
	case c.Is(policy.Token):
		return fmt.Sprintf("%s follows its own group (%s).", who, groupLines(policy))
	default:
		return fmt.Sprintf("No group names %s, so it follows %s (%s).", who, policy.Token, groupLines(policy))
	}
}

func groupLines(policy *robots.Policy) string {
	if len(policy.Groups) == 1 {
		return fmt.Sprint("line ", policy.Agents[0].Line)
	}
	lines := Abridge(policy.Agents, 3, func(agent robots.Field) string { return strconv.Itoa(agent.Line) })
	return "lines " + Series(lines...) + ", merged"
}

// Caveat says when a verdict does not mean that a page is or is not fetched.
func Caveat(c crawler.Crawler, policy *robots.Policy) string {
	switch {
	case c.Purpose == crawler.TrainingControl && policy.Token == "":
		return c.Token + " never fetches. The file states no AI training preference through it."
	case c.Purpose == crawler.TrainingControl:
		return c.Token + " never fetches: this verdict is a preference about AI training, and leaves search alone."
	case c.ObeysRobots == crawler.No:
		return c.Token + " ignores robots.txt, and fetches whatever this says."
	case c.ObeysRobots == crawler.Partly:
		return c.Operator + " says that " + c.Token + " may skip robots.txt."
	default:
		return ""
	}
}

// Remark is the caveat in a few words, for a row that people read.
func Remark(c crawler.Crawler, policy *robots.Policy) string {
	switch tag := Tag(c, policy); {
	case tag == "preference":
		return "opt-out setting, not a crawler"
	case tag == "may ignore":
		return "may ignore robots.txt"
	case tag == "assumed" && assumesFallback(c, policy):
		return "assumed to follow " + policy.Token
	case tag == "assumed":
		return "assumed to obey"
	default:
		return tag
	}
}

// Tag is the caveat in a word or two, for a row that scripts read.
func Tag(c crawler.Crawler, policy *robots.Policy) string {
	switch {
	case c.Purpose == crawler.TrainingControl:
		return "preference"
	case c.ObeysRobots == crawler.No:
		return "ignores robots.txt"
	case c.ObeysRobots == crawler.Partly:
		return "may ignore"
	case c.Known() && (c.ObeysRobots == crawler.Unknown || assumesStar(c, policy)), assumesFallback(c, policy):
		return "assumed"
	default:
		return ""
	}
}

func assumesStar(c crawler.Crawler, policy *robots.Policy) bool {
	return c.ObeysStar == crawler.Unknown && policy.Token == robots.Star
}

func assumesFallback(c crawler.Crawler, policy *robots.Policy) bool {
	return !c.FallbackKnown && policy.Token != "" && policy.Token != robots.Star && !c.Is(policy.Token)
}

// assumptions names what a verdict takes for granted about a crawler.
func assumptions(c crawler.Crawler, policy *robots.Policy) string {
	if c.IsAnyone() {
		return ""
	}
	if !c.Known() && len(c.Fallback) > 0 {
		return fmt.Sprintf("%s is not a known crawler, and is assumed to obey robots.txt as the crawlers of %s do.", Name(c), c.Fallback[0])
	}
	if !c.Known() {
		return Name(c) + " is not a known crawler, and is assumed to obey robots.txt."
	}
	var assumed []string
	if c.ObeysRobots == crawler.Unknown {
		assumed = append(assumed, "obeys robots.txt")
	}
	if assumesStar(c, policy) {
		assumed = append(assumed, "obeys *")
	}
	if assumesFallback(c, policy) {
		assumed = append(assumed, "falls back to "+policy.Token)
	} else if !c.FallbackKnown && len(c.Fallback) == 0 && !c.Is(policy.Token) && len(policy.View.Groups) > len(policy.Groups) {
		assumed = append(assumed, "takes no other crawler's group")
	}
	if len(assumed) == 0 {
		return ""
	}
	return "Assumed, not confirmed: " + c.Token + " " + Series(assumed...) + "."
}

// Hint points out a likely typo in a crawler's name.
func Hint(c crawler.Crawler) string {
	if meant := crawler.Set(c.Token); meant != nil && !c.Known() {
		return "No known crawler has the name " + c.Token + ". Did you mean " + Audience(meant, 3) + "?"
	}
	if meant := c.Suggest(); meant != "" {
		return fmt.Sprintf("%s is not a known crawler. Did you mean %s?", Name(c), meant)
	}
	return ""
}

// Following names the group that a crawler follows, for a row of a table.
func Following(c crawler.Crawler, policy *robots.Policy) string {
	switch {
	case policy.Token == "":
		return "no group"
	case c.Is(policy.Token) && !c.IsAnyone():
		return "own group"
	default:
		return policy.Token
	}
}

// SectionCounts sums up the results of a section of crawlers.
func SectionCounts(counts source.Counts) styled.Line {
	if counts.OtherSite > 0 {
		return styled.Text(styled.Warn, "other site")
	}
	var parts []styled.Line
	add := func(tone styled.Tone, count int, word string) {
		if count > 1 && count == counts.Blocked+counts.Allowed+counts.Ignoring {
			parts = append(parts, styled.Text(tone, "all "+Number(count)+" "+word))
		} else if count > 0 {
			parts = append(parts, styled.Text(tone, Number(count)+" "+word))
		}
	}
	add(styled.Bad, counts.Blocked, "blocked")
	add(styled.Good, counts.Allowed, "allowed")
	add(styled.Warn, counts.Ignoring, "ignore it")
	return styled.Separate(styled.Text(styled.Dim, ", "), parts...)
}
