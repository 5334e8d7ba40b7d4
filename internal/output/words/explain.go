package words

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"robotsview/internal/output/styled"
	"robotsview/internal/source"
	"robotsview/robots"
	"robotsview/robots/crawler"
)

// The marks of a rule, in the explanation and in the source pane.
const (
	WinnerMark    = "●"
	LoserMark     = "○"
	ElsewhereMark = "·"
	NearMissMark  = "≈"
)

// mostRules bounds each list of rules in an explanation.
const mostRules = 40

// Explanation returns an answer in full, the most important first, in rows
// of at most a width. Asides go right below the verdict.
func Explanation(a *source.ExplainedResult, width int, asides ...styled.Line) []styled.Line {
	return (&explainer{ExplainedResult: a, width: width, most: mostRules, full: true}).explain(asides)
}

// ShortExplanation is Explanation for a few rows: it has up to some number of
// the matching rules, and none of other crawlers' groups.
func ShortExplanation(a *source.ExplainedResult, width, matches int, asides ...styled.Line) []styled.Line {
	return (&explainer{ExplainedResult: a, width: width, most: matches}).explain(asides)
}

func (e *explainer) explain(asides []styled.Line) []styled.Line {
	d := e.Document
	if e.Outcome == source.OtherSite {
		e.say(Badge(e.Outcome).Addf(styled.Plain, ". This file is only for %s. That URL has its own, at %s/robots.txt.", d.Site, e.Target.Origin))
		e.say(asides...)
		return e.rows
	}
	e.say(Badge(e.Outcome).Add(OutcomeTone(e.Outcome), e.byLine()).Add(styled.Plain, ". "+e.why()))
	e.say(asides...)
	if !d.File.Reliable() {
		e.note(styled.Warn, Problems(d)[0].Sentence)
	}
	e.note(styled.Warn, Hint(e.Crawler))
	e.note(styled.Warn, Caveat(e.Crawler, e.Policy))
	inForce, outside := e.ruleRows()
	e.table(inForce)
	if len(e.Policy.Groups) > 0 && !e.Exempt {
		e.note(styled.Plain, groupSentence(e.Crawler, e.Policy, e.Verdict))
	}
	if hidden := len(e.Matches) - e.most; hidden > 0 {
		e.say(styled.Textf(styled.Dim, "  %s Also matching, and losing: %s.", LoserMark, Count(hidden, "shorter rule")))
	}
	e.disagreement()
	e.table(outside)
	if d.File.CutLine() > 0 && e.Policy.Override == robots.NoOverride && d.File.Reliable() {
		e.note(styled.Dim, Problems(d)[0].Sentence)
	}
	e.extras()
	if e.Crawler.Suggest() == "" {
		e.note(styled.Dim, assumptions(e.Crawler, e.Policy))
	}
	return e.rows
}

func (e *explainer) byLine() string {
	if e.Rule == nil {
		return ""
	}
	return " by line " + strconv.Itoa(e.Line())
}

// why is the sentence after the verdict.
func (e *explainer) why() string {
	ofAll := "Of the " + Count(len(e.Matches), "rule") + " that match, it is the "
	switch {
	case len(e.Policy.Groups) == 0 || e.Exempt:
		return groupSentence(e.Crawler, e.Policy, e.Verdict)
	case e.Rule == nil:
		return "No rule matches this path."
	case e.Tiebreak == robots.Longest:
		return ofAll + "longest."
	case e.Tiebreak == robots.AllowOnTie:
		return "It is as long as a Disallow, and Allow wins a tie."
	case e.Tiebreak == robots.FirstOfEqual:
		return ofAll + "first of the longest."
	case e.Tiebreak == robots.FirstInFile:
		return ofAll + "first."
	default:
		return "It is the only rule that matches."
	}
}

type explainer struct {
	*source.ExplainedResult
	width int
	most  int // of the matching rules
	full  bool
	rows  []styled.Line
}

func (e *explainer) say(lines ...styled.Line) {
	for _, line := range lines {
		e.rows = append(e.rows, line.Wrap(e.width, 4)...)
	}
}

func (e *explainer) note(tone styled.Tone, sentence string) {
	if sentence != "" {
		e.say(Note(tone, sentence))
	}
}

// Note returns a sentence as a row of an explanation.
func Note(tone styled.Tone, sentence string) styled.Line {
	if tone == styled.Warn {
		return styled.Text(tone, "  ! "+sentence)
	}
	return styled.Text(tone, "  "+sentence)
}

func (e *explainer) disagreement() {
	if titles := Abridge(e.Disagreeing, 4, (*robots.Reading).Title); len(titles) > 0 {
		e.note(styled.Warn, fmt.Sprintf("Crawlers disagree: under %s, this is %s.", Series(titles...), source.OutcomeOf(!e.Allowed)))
	}
}

func (e *explainer) extras() {
	if seconds, line := e.Policy.CrawlDelay(); line > 0 {
		remark := ""
		switch e.Crawler.CrawlDelay {
		case crawler.No:
			remark = ", which " + e.Crawler.Operator + " ignores"
		case crawler.Unknown:
			remark = "; whether it is obeyed is not confirmed"
		}
		if longest := e.Crawler.LongestDelay(); longest > 0 && seconds > float64(longest) {
			remark += fmt.Sprintf("; %s documents at most %d seconds", e.Crawler.Operator, longest)
		}
		e.note(styled.Dim, fmt.Sprintf("Crawl-delay (line %d): %s between requests%s.", line, Seconds(seconds), remark))
	}
	fields := e.Preferences()
	for _, field := range fields[:min(mostRules, len(fields))] {
		remark := "a stated preference; it blocks nothing"
		if field.Kind == robots.CleanParam {
			remark = "only Yandex drops these parameters"
		}
		e.note(styled.Dim, fmt.Sprintf("%s (line %d): %s (%s).", field.Kind.Key(), field.Line, Excerpt(field.Value, 200), remark))
	}
}

// Seconds writes a Crawl-delay.
func Seconds(seconds float64) string {
	switch seconds {
	case 0:
		return "no pause"
	case 1:
		return "1 second"
	default:
		return strconv.FormatFloat(seconds, 'f', -1, 64) + " seconds"
	}
}

// MatchedPath shows the path as it was compared, with the bytes that the
// winner's literal text and its wildcards took.
func MatchedPath(a *source.ExplainedResult) styled.Line {
	if a.Outcome == source.OtherSite {
		return styled.Text(styled.Plain, string(a.Target.Path))
	}
	path := string(a.Path)
	var l styled.Line
	done := 0
	for _, literal := range a.Literals {
		l, done = l.Add(styled.Wild, path[done:literal.Start]).Add(styled.Literal, path[literal.Start:literal.End]), literal.End
	}
	if a.Rule != nil && a.Policy.View.Reading.HasWildcards() && strings.HasSuffix(strings.TrimSuffix(a.Rule.Value, "$"), "*") {
		return l.Add(styled.Wild, path[done:])
	}
	return l.Add(styled.Plain, path[done:])
}

// Question says what an answer is to.
func Question(a *source.ExplainedResult) styled.Line {
	return styled.Join(styled.Text(styled.Accent, Name(a.Crawler)).Addf(styled.Dim, " (%s) › ", a.Crawler.Reading.Title()), MatchedPath(a))
}

// Report returns an answer with all that it needs to stand alone.
func Report(a *source.ExplainedResult, width int, asides ...styled.Line) []styled.Line {
	return slices.Concat(Heading(a.Document), []styled.Line{Question(a)}, Explanation(a, width, asides...))
}
