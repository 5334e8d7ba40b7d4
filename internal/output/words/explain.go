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
	e := explainer{ExplainedResult: a, width: width}
	if a.Outcome == source.OtherSite {
		e.say(Badge(a.Outcome).Addf(styled.Plain, "  This file governs only %s. That URL has its own, at %s/robots.txt.", a.Document.Site, a.Target.Origin))
		e.say(asides...)
		return e.rows
	}
	e.say(Badge(a.Outcome).Add(styled.Plain, "  "+groupChoice(a.Crawler, a.Policy, a.Verdict)))
	e.say(asides...)
	e.note(styled.Warn, Hint(a.Crawler))
	e.note(styled.Warn, Caveat(a.Crawler, a.Policy))
	if !a.Document.File.Reliable() {
		e.note(styled.Warn, Problems(a.Document)[0].Sentence)
	}
	if a.Rule == nil && len(a.Policy.Groups) > 0 && !a.Exempt {
		e.say(styled.Text(styled.Plain, "  No rule there matches, so the path is open."))
	}
	e.rules()
	if a.Document.File.CutLine() > 0 && a.Policy.Override == robots.NoOverride && a.Document.File.Reliable() {
		e.note(styled.Dim, Problems(a.Document)[0].Sentence)
	}
	e.disagreement()
	e.extras()
	if a.Crawler.Suggest() == "" {
		e.note(styled.Dim, assumptions(a.Crawler, a.Policy))
	}
	return e.rows
}

type explainer struct {
	*source.ExplainedResult
	width int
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
	var names []string
	for _, reading := range e.Disagreeing {
		names = append(names, reading.String())
	}
	switch other := source.OutcomeOf(!e.Allowed); {
	case len(names) == 1:
		e.note(styled.Warn, fmt.Sprintf("Crawlers disagree: in the %s reading this is %s.", names[0], other))
	case len(names) > 1:
		e.note(styled.Warn, fmt.Sprintf("Crawlers disagree: in the %s readings this is %s.", Series(names...), other))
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
	return styled.Join(styled.Text(styled.Accent, Name(a.Crawler)).Addf(styled.Dim, " (%s reading) › ", a.Crawler.Reading), MatchedPath(a))
}

// Report returns an answer with all that it needs to stand alone.
func Report(a *source.ExplainedResult, width int, asides ...styled.Line) []styled.Line {
	return slices.Concat(Heading(a.Document), []styled.Line{Question(a)}, Explanation(a, width, asides...))
}
