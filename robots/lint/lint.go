// Package lint finds the mistakes in a robots.txt. What it says about a
// verdict is proved with the matcher, and comes with an example.
package lint

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"robotsview/internal/weburl"
	"robotsview/robots"
	"robotsview/robots/edit"
)

// Input is a file with what is known of where it came from.
type Input struct {
	File *robots.File
	Site weburl.Origin

	FileName     string // of a local file
	Served       bool   // it came over HTTP, with the next four
	URLPath      string
	ContentType  string
	Answer       string // the status in words, such as "403 Forbidden"
	RedirectedTo string // the URL that answered, if a redirect led to it
}

// Severity says how sure it is that the author meant something else.
type Severity uint8

// The severities, from the least.
const (
	Note Severity = iota
	Warning
	Error
)

// Severities returns them all, the worst first.
func Severities() []Severity { return []Severity{Error, Warning, Note} }

func (s Severity) String() string { return [...]string{"note", "warning", "error"}[s] }

// A Finding says what a crawler will do, why, and how to repair it.
type Finding struct {
	Code     string
	Severity Severity
	Line     int       // 0 for the whole file
	Alike    []Finding // the others that this one sums up
	Title    string    // the finding in a few words
	Message  string
	Example  *Example
	Repairs  []Repair // one for each line that has one
}

// AlikeLines returns the lines of the findings that this one sums up.
func (f Finding) AlikeLines() []int {
	var lines []int
	for _, other := range f.Alike {
		lines = append(lines, other.Line)
	}
	return lines
}

// IsDeadRule reports whether the finding is about a rule that [DeadRules] may return.
func (f Finding) IsDeadRule() bool { return f.Code == "redundant-rule" || f.Code == "shadowed-rule" }

// An Example is a question whose verdict shows a finding.
type Example struct {
	Agent   string
	Path    robots.Path
	Allowed bool
	Line    int // the deciding line, or 0
}

// A Repair repairs one finding on one line.
type Repair struct {
	Code    string
	Line    int
	Changes []edit.Change
}

// Apply returns the text of a file after repairs.
func Apply(file *robots.File, repairs ...Repair) string {
	var changes []edit.Change
	for _, repair := range repairs {
		changes = append(changes, repair.Changes...)
	}
	return edit.Apply(file, changes...)
}

// A Report is the findings of one file, the worst first.
type Report struct {
	Findings []Finding
	// Undecided means that a proof gave up, so findings may be missing.
	Undecided bool
}

// Count returns the number of findings of one severity.
func (r Report) Count(severity Severity) (count int) {
	for _, f := range r.Findings {
		if f.Severity == severity {
			count++
		}
	}
	return count
}

// A check raises the findings of one code. It sets just one of its functions.
type check struct {
	code, title string
	// answer looks at the answer as a whole. If it finds anything, there is
	// seldom a robots.txt to look into.
	answer func(*run) *Finding
	// line looks at each line that no earlier check has claimed.
	line func(*run, *line) *Finding
	file func(*run)
}

// checks run in this order. A line gets one finding, from the first check
// that claims it, so a cause stands before its effects.
var checks = []check{
	{code: "http-status", title: "The server gives no robots.txt", answer: httpStatus},
	{code: "utf16", title: "Crawlers cannot read this UTF-16 file", answer: utf16},
	{code: "not-robots", title: "This is not a robots.txt", answer: notRobots},
	{code: "content-type", title: "The file is not served as plain text", file: contentType},
	{code: "not-at-root", title: "Crawlers never look at this address", file: notAtRoot},
	{code: "wrong-name", title: "The file has the wrong name", file: wrongName},
	{code: "too-large", title: "Crawlers stop reading in this line", file: tooLarge},
	{code: "invisible-character", title: "This line has an invisible character", line: invisibleCharacter},
	{code: "invalid-utf8", title: "This line is not valid UTF-8", line: invalidUTF8},
	{code: "joined-lines", title: "Two lines have run together", line: joinedLines},
	{code: "missing-colon", title: "A colon is missing", line: missingColon},
	{code: "misspelt-key", title: "A key is misspelled", line: misspeltKey},
	{code: "placeholder", title: "A template was not filled in", line: placeholder},
	{code: commentInRuleCode, title: "A # cuts this rule short", line: commentInRule},
	{code: "noindex", title: "Noindex does nothing here", line: noindex},
	{code: "bad-sitemap", title: "Crawlers cannot use this sitemap line", line: badSitemap},
	{code: "unknown-line", title: "Crawlers skip this line", line: unknownLine},
	{code: "bad-crawl-delay", title: "This Crawl-delay looks wrong", line: badCrawlDelay},
	{code: "bad-extension", title: "Crawlers may not understand this line", line: badExtension},
	{code: "bad-agent", title: "This line names the wrong crawlers", line: badAgent},
	{code: "wrong-crawler-name", title: "No crawler has this name", line: wrongCrawlerName},
	{code: "rule-outside-group", title: "This rule applies to no crawler", line: ruleOutsideGroup},
	{code: "never-matches", title: "This rule matches nothing", line: neverMatches},
	{code: "dollar-inside", title: "This $ does not end the URL", line: dollarInside},
	{code: "merged-groups", title: "Two groups have become one", file: mergedGroups},
	{code: "site-blocked", title: "The whole site is blocked for search", file: siteBlocked},
	{code: "home-blocked", title: "The home page is blocked for search", file: homeBlocked},
	{code: "repeated-group", title: "A crawler has more than one group", file: repeatedGroups},
	{code: "star-rules-dropped", title: "A crawler skips your general rules", file: starRulesDropped},
	{code: "assets-blocked", title: "Styles or scripts are blocked", file: assetsBlocked},
	{code: "sitemap-blocked", title: "The file blocks its own sitemap", line: sitemapBlocked},
	{code: "shadowed-rule", title: "This rule never wins", line: shadowedRule},
	{code: "allow-loses", title: "This Allow loses to a longer rule", line: allowLoses},
	{code: "secret-path", title: "This rule advertises a secret path", line: secretPath},
	{code: "redundant-rule", title: "This rule changes nothing", file: redundantRules},
}

// Codes returns the code of every check.
func Codes() []string {
	codes := make([]string, len(checks))
	for i, c := range checks {
		codes[i] = c.code
	}
	return codes
}

// Check returns the findings of a file. Many alike are summed up in one.
func Check(ctx context.Context, in Input) Report {
	r := newRun(ctx, in)
	r.applyChecks(checks)
	findings := sumUp(r.withoutEffectsOfCuts())
	for i := range findings {
		r.illustrate(&findings[i])
	}
	slices.SortStableFunc(findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(b.Severity, a.Severity), a.Line-b.Line)
	})
	return Report{Findings: findings, Undecided: r.prover.Undecided() || ctx.Err() != nil}
}

func (r *run) applyChecks(some []check) {
	for _, c := range some {
		r.code, r.title = c.code, c.title
		switch {
		case r.ctx.Err() != nil:
			return
		case c.answer != nil:
			if finding := c.answer(r); finding != nil {
				r.report(*finding)
				if r.File.Format() != robots.OtherText { // whose lines may be misspelt ones
					return
				}
			}
		case c.line != nil:
			for i := range r.lines {
				if l := &r.lines[i]; !r.isClaimed(l.Number) && r.ctx.Err() == nil {
					if finding := c.line(r, l); finding != nil {
						finding.Line = l.Number
						r.report(*finding)
					}
				}
			}
		default:
			c.file(r)
		}
	}
}

// mostAlike is how many findings of one code and severity are shown apart.
const mostAlike = 3

func sumUp(findings []Finding) []Finding {
	slices.SortStableFunc(findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.Code, b.Code), cmp.Compare(a.Severity, b.Severity), a.Line-b.Line)
	})
	var summed []Finding
	for len(findings) > 0 {
		first, n := findings[0], 1
		for n < len(findings) && findings[n].Code == first.Code && findings[n].Severity == first.Severity {
			n++
		}
		if n <= mostAlike {
			summed = append(summed, findings[:n]...)
		} else {
			for _, other := range findings[1:n] {
				first.Alike, first.Repairs = append(first.Alike, other), append(first.Repairs, other.Repairs...)
			}
			summed = append(summed, first)
		}
		findings = findings[n:]
	}
	return summed
}

// Harms returns, in little time, the errors and warnings that a well-written rule can bring about.
func Harms(ctx context.Context, file *robots.File) []Finding {
	r := newRun(ctx, Input{File: file})
	r.applyChecks(slices.DeleteFunc(slices.Clone(checks), func(c check) bool {
		return !strings.HasSuffix(c.code, "-blocked") && c.code != "placeholder" && c.code != "bad-sitemap"
	}))
	return slices.DeleteFunc(r.findings, func(f Finding) bool { return f.Severity == Note })
}
