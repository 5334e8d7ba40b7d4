package lesson

import (
	"slices"
	"strings"

	"robotsview/internal/source"
	"robotsview/robots"
	"robotsview/robots/crawler"
)

// An Attempt is the state of the explorer, offered as an answer.
type Attempt struct {
	Guess   source.Outcome // for Predict
	Path    string         // for Find, as is Crawler
	Crawler crawler.Crawler
	File    *robots.File // for Edit
}

// SeeksCrawler reports whether a Find step is after a crawler, not a path.
func (s Step) SeeksCrawler() bool {
	return slices.ContainsFunc(s.Goals, func(goal Claim) bool { return goal.crawler.Token == blank })
}

// Opening returns the attempt that a step starts with.
func (s Step) Opening() Attempt {
	return Attempt{Path: s.Path, Crawler: s.Crawler, File: s.Document.File}
}

// Solved returns the attempt that the step's solution makes.
func (s Step) Solved() Attempt {
	a := s.Opening()
	switch {
	case s.Kind == Predict:
		a.Guess = source.Outcome(s.Solution)
	case s.Kind == Edit:
		a.File = robots.Parse(s.Solution)
	case s.SeeksCrawler():
		a.Crawler = crawler.Named(s.Solution)
	default:
		a.Path = s.Solution
	}
	return a
}

// Judge passes any right answer, not just the step's own solution.
func (s Step) Judge(a Attempt) Judgement {
	if s.Kind == Predict {
		return Judgement{Right: a.Guess == source.OutcomeOf(s.Crawler.Policy(s.Document.File).Decide(s.Path).Allowed)}
	}
	mistake := ""
	if s.Kind == Edit {
		mistake = s.newMistake(a.File)
	}
	for _, goal := range s.Goals {
		var j Judgement
		if s.Kind == Edit {
			j = s.Check(goal, a.File)
		} else {
			j = s.judgeFind(goal, a)
		}
		if !j.Right {
			j.Why = strings.TrimSpace(mistake + " " + j.Why)
			return j
		}
	}
	if mistake != "" && slices.ContainsFunc(s.Goals, Claim.isAboutTheRest) {
		return Judgement{Why: mistake}
	}
	return Judgement{Right: true}
}

func (s Step) judgeFind(goal Claim, a Attempt) Judgement {
	if goal.crawler.Token == blank {
		goal.crawler = a.Crawler
	}
	if goal.path != blank {
		return goal.Check(s.Document.File)
	}
	target, err := s.Document.Resolve(a.Path)
	if err != nil || !target.GovernedBy(s.Document.Site) {
		return Judgement{Why: "Type a path of this site, starting with /."}
	}
	if s.like != "" && robots.Parse("User-agent: *\nDisallow: "+strings.ToLower(s.like)).For(robots.Identity{}).Decide(strings.ToLower(string(target.Path))).Allowed {
		return Judgement{Why: "The path must be like " + s.like + ", in capital or small letters."}
	}
	return goal.checkPath(goal.crawler.Policy(s.Document.File), target.Path)
}
