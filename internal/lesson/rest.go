package lesson

import (
	"context"
	"fmt"

	"robotsview/robots"
	"robotsview/robots/diff"
	"robotsview/robots/lint"
)

// These goals are about all that the others of an edit leave out. They keep a
// fix that does harm elsewhere from passing.
const (
	// restUnchanged fails if a verdict changes that the solution leaves alone.
	restUnchanged = "nothing else changes"
	// restAllowed fails if anything is blocked that the solution allows.
	restAllowed = "everything else is allowed"
)

func (c Claim) isAboutTheRest() bool { return c.text == restUnchanged || c.text == restAllowed }

// Check holds one of an edit step's goals against a file.
func (s Step) Check(goal Claim, file *robots.File) Judgement {
	if !goal.isAboutTheRest() {
		return goal.Check(file)
	}
	start, solution := s.Document.File, robots.Parse(s.Solution)
	// A harmful change differs from both, so it shows in one of the comparisons.
	for _, other := range []*robots.File{solution, start} {
		for _, change := range diff.New(other, file, diff.Options{}).Prove(context.Background()).Changes {
			for _, c := range change.Crawlers {
				allows := func(f *robots.File) bool { return c.Policy(f).Decide(string(change.Path)).Allowed }
				now := change.New.Allowed
				if now != allows(solution) && (goal.text == restAllowed && !now || goal.text == restUnchanged && now != allows(start)) {
					return Judgement{Why: describe(c, change.Path, change.New), Crawler: c, Path: string(change.Path)}
				}
			}
		}
	}
	return Judgement{Right: true}
}

// newMistake returns what the linter says of a line that neither the step's
// file nor its solution has, or "".
func (s Step) newMistake(file *robots.File) string {
	known := map[string]bool{}
	for line := range robots.Parse(s.Document.File.Text() + s.Solution).Lines() {
		known[line.Text] = true
	}
	for _, f := range lint.Check(context.Background(), lint.Input{File: file}).Findings {
		if f.Line > 0 && !known[file.Line(f.Line).Text] && (f.Severity > lint.Note || f.Code == "unknown-line") {
			return fmt.Sprintf("Line %d: %s.", f.Line, f.Title)
		}
	}
	return ""
}
