// Package amend changes a robots.txt by intent, as a careful person would, and
// proves that the change does what was asked and nothing else.
package amend

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"robotsview/internal/parallel"
	"robotsview/robots"
	"robotsview/robots/crawler"
	"robotsview/robots/diff"
	"robotsview/robots/edit"
	"robotsview/robots/lint"
)

// A Request is what a file should do afterwards.
type Request struct {
	// Ban may fetch nothing, and nor may their families. Unban follow the common
	// rules, or none if those block the whole site.
	Ban, Unban []crawler.Crawler
	// Block and Allow are the values of rules. Where several match, the longest holds.
	Block, Allow []string
	// For are those whom Block and Allow are for. Without any, they are for each
	// crawler that reads the file and is not fully blocked.
	For      []crawler.Crawler
	Sitemaps []string
	// Tidy, if it is set, removes the dead rules of the lines that it accepts.
	Tidy func(line int) bool
}

// EveryLine is the Tidy of a whole file.
func EveryLine(int) bool { return true }

// A Result is a changed file, with an account of the change.
type Result struct {
	File *robots.File

	Banned, Unbanned []crawler.Crawler // those that were not so before
	Reached          []crawler.Crawler // for which Block and Allow changed a verdict
	StillBanned      []crawler.Crawler // that Allow passed over
	StillLimited     []crawler.Crawler // of Unban, under common rules that block all but some paths
	Unreached        []crawler.Crawler // that ignore * and have no group
	AddedSitemaps    []string
	RemovedRules     int
}

// A ProofError says how a change falls short of its request. The Result beside
// it has the file that was tried, which must not be taken for a right one.
type ProofError struct{ error }

// Apply returns the file after a request. A second time, it changes nothing.
func Apply(ctx context.Context, file *robots.File, request Request) (Result, error) {
	switch {
	case file.Format() != robots.PlainText:
		return Result{}, fmt.Errorf("the file is %s, not a robots.txt that can be edited", file.Format())
	case file.CutLine() > 0:
		return Result{}, errors.New("the file is over 500 KiB, so any change moves the point where crawlers stop reading; shorten it first")
	}
	if err := request.validate(ctx); err != nil {
		return Result{}, err
	}
	result, err := apply(ctx, robots.Parse(file.Text()), request)
	if err != nil || len(request.Block)+len(request.Allow) == 0 || len(request.Ban)+len(request.Unban) == 0 {
		return result, err
	}
	// Each step is proved by itself, but a later one may have undone an earlier.
	again, err := apply(ctx, result.File, Request{Ban: request.Ban, Unban: request.Unban})
	if undone := slices.Concat(again.Banned, again.Unbanned); len(undone) > 0 {
		return Result{}, fmt.Errorf("the paths would undo what is asked for %s; make the change for the paths first, and then that for the crawler", undone[0].Token)
	}
	return result, err
}

func apply(ctx context.Context, file *robots.File, request Request) (Result, error) {
	s := newSheet(ctx, file, slices.Concat(request.Ban, request.Unban, request.For))
	var result Result
	for _, step := range []func(Request, *Result) error{s.unban, s.ban, s.setPaths, s.listSitemaps, s.tidy} {
		err := step(request, &result)
		result.File = s.file
		switch {
		case s.file.CutLine() > 0:
			return Result{}, errors.New("the file would grow past 500 KiB, where crawlers stop reading")
		case err != nil:
			return result, err
		case s.prover.Undecided():
			return result, errUndecided
		}
	}
	return result, nil
}

// New returns a first file that does just what a request asks.
func New(ctx context.Context, request Request) (Result, error) {
	return Apply(ctx, robots.Parse("User-agent: *\nDisallow:\n"), request)
}

func (s *sheet) listSitemaps(request Request, result *Result) error {
	before := s.file
	for _, address := range request.Sitemaps {
		var repeats []edit.Change
		isListed, last := false, 0
		for _, field := range s.file.View(robots.RFC9309).Sitemaps {
			isOurs := s.managed.At(field.Line) == nil
			if isOurs && isListed && field.Value == address {
				repeats = append(repeats, edit.Delete(s.file, field.Line))
			}
			if isOurs {
				last = field.Line
			}
			isListed = isListed || field.Value == address
		}
		switch line := s.write(robots.Sitemap, address); {
		case isListed:
			s.change(repeats...)
			continue
		case last > 0:
			s.change(edit.InsertAfter(s.file, last, line))
		default:
			s.change(s.atEnd([]string{line}))
		}
		result.AddedSitemaps = append(result.AddedSitemaps, address)
	}
	return s.proveSame(before, diff.Options{Crawlers: s.everyone})
}

func (s *sheet) tidy(request Request, result *Result) error {
	if request.Tidy == nil {
		return nil
	}
	before := s.file
	lines, err := lint.DeadRules(s.ctx, before, func(line int) bool { return s.managed.At(line) == nil && request.Tidy(line) })
	if err != nil {
		return err
	}
	var removals []edit.Change
	for _, line := range lines {
		removals = append(removals, edit.Delete(before, line))
	}
	s.change(removals...)
	result.RemovedRules = len(lines)
	proofs := parallel.Map(slices.Values(robots.ReadingsInUse()), 4, func(reading *robots.Reading) error { return s.proveSame(before, diff.Options{Reading: reading}) })
	return cmp.Or(slices.Collect(proofs)...)
}
