package lint

import (
	"context"
	"slices"

	"robotsview/robots"
	"robotsview/robots/crawler"
)

// A Fix is a file after all of its safe repairs.
type Fix struct {
	File *robots.File
	Held []Held // lines are those of File
}

// Held is a repair that was left alone, because it would newly close the home
// page to a search crawler.
type Held struct {
	Repair
	Crawler string
}

// RepairAll makes every safe repair but those of the ignored codes. One repair can
// uncover another, so it goes on until none is left.
func RepairAll(ctx context.Context, in Input, ignored []string) Fix {
	const mostRounds = 20 // a line has only so many things wrong with it
	var open []crawler.Crawler
	for _, c := range crawler.All() {
		if c.Serves(crawler.Search) && c.Policy(in.File).Decide("/").Allowed {
			open = append(open, c)
		}
	}
	var held []Held
	for range mostRounds {
		r := newRun(ctx, in)
		r.applyChecks(checks)
		var repairs []Repair
		for _, f := range r.findings {
			if !slices.Contains(ignored, f.Code) {
				repairs = append(repairs, f.Repairs...)
			}
		}
		s := repairFilter{file: in.File, open: open}
		s.filter(repairs)
		held = s.held
		text := Apply(in.File, s.safe...)
		if text == in.File.Text() {
			break
		}
		in.File = robots.Parse(text)
	}
	return Fix{File: in.File, Held: held}
}

// A repairFilter parts the safe repairs from the others.
type repairFilter struct {
	file *robots.File
	open []crawler.Crawler // those that must keep the home page
	safe []Repair
	held []Held
}

// filter halves what is not safe as a whole, so that one bad repair among
// thousands costs few parses.
func (s *repairFilter) filter(repairs []Repair) {
	together := slices.Concat(s.safe, repairs)
	repaired := robots.Parse(Apply(s.file, together...))
	closed := slices.IndexFunc(s.open, func(c crawler.Crawler) bool { return !c.Policy(repaired).Decide("/").Allowed })
	switch {
	case closed < 0 || len(repairs) == 0:
		s.safe = together
	case len(repairs) == 1:
		s.held = append(s.held, Held{repairs[0], s.open[closed].Token})
	default:
		s.filter(repairs[:len(repairs)/2])
		s.filter(repairs[len(repairs)/2:])
	}
}
