package lint

import (
	"context"
	"slices"
	"sort"
	"strconv"
	"strings"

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
		s.filter(s.classes(repairs))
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

// A class is repairs that are safe together or not at all: they make the same
// rule for the same crawlers.
type class []Repair

func (s *repairFilter) classes(repairs []Repair) (classes []class) {
	var policies []*robots.Policy
	for _, c := range s.open {
		policies = append(policies, c.Policy(s.file))
	}
	groups, places := s.file.View(robots.Google).Groups, map[string]int{}
	for _, repair := range repairs {
		text := repair.Changes[0].Text
		above := sort.Search(len(groups), func(i int) bool { return groups[i].First > repair.Line }) - 1
		if above < 0 || len(repair.Changes) > 1 || strings.ContainsAny(text, "\r\n") || !robots.RFC9309.ParseLine(text).Kind.IsRule() {
			classes = append(classes, class{repair})
			continue
		}
		key := []byte(text)
		for _, policy := range policies {
			key = strconv.AppendBool(key, policy.Follows(groups[above].First))
		}
		at, known := places[string(key)]
		if !known {
			at = len(classes)
			places[string(key)], classes = at, append(classes, nil)
		}
		classes[at] = append(classes[at], repair)
	}
	return classes
}

// filter halves what is not safe as a whole, so that one bad repair among
// thousands costs few parses.
func (s *repairFilter) filter(classes []class) {
	together := slices.Concat(s.safe, slices.Concat(classes...))
	repaired := robots.Parse(Apply(s.file, together...))
	closed := slices.IndexFunc(s.open, func(c crawler.Crawler) bool { return !c.Policy(repaired).Decide("/").Allowed })
	switch {
	case closed < 0 || len(classes) == 0:
		s.safe = together
	case len(classes) == 1:
		for _, repair := range classes[0] {
			s.held = append(s.held, Held{repair, s.open[closed].Token})
		}
	default:
		s.filter(classes[:len(classes)/2])
		s.filter(classes[len(classes)/2:])
	}
}
