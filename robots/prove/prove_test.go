package prove_test

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"robotsview/internal/test/testenv"
	"robotsview/robots"
	"robotsview/robots/edit"
	"robotsview/robots/prove"
)

func TestLinesAgainstExhaustiveSearch(t *testing.T) {
	random := testenv.NewRandom(1)
	var paths []robots.Path
	for _, typed := range testenv.Paths("ab/?.x", 4) {
		paths = append(paths, robots.NormalizePath(typed))
	}
	beaten, redundant := 0, 0
	for round := range 250 {
		// The last rule keeps the group whole when another is removed.
		text := "User-agent: *\n"
		for range 6 {
			text += random.Rule() + "\n"
		}
		file, crawler := robots.Parse(text), robots.Identity{Reading: robots.Readings()[round%5]}
		policy, prover := file.For(crawler), prove.New(t.Context())
		for line := 2; line <= file.LineCount(); line++ {
			reach := prover.Reach(policy, line)
			wins := slices.ContainsFunc(paths, func(path robots.Path) bool { return policy.Decide(string(path)).Line() == line })
			if reach.Undecided || reach.Path == "" && wins || reach.Path != "" && policy.Decide(string(reach.Path)).Line() != line {
				t.Fatalf("line %d in %s: %+v\n%s", line, crawler.Reading, reach, text)
			}
			if len(reach.BeatenBy) > 0 {
				beaten++
			}
			if !prover.Redundant(policy, line, nil) {
				continue
			}
			redundant++
			without := robots.Parse(edit.Apply(file, edit.Delete(file, line))).For(crawler)
			for _, path := range paths {
				if policy.Decide(string(path)).Allowed != without.Decide(string(path)).Allowed {
					t.Fatalf("line %d is called redundant in %s, but decides %s\n%s", line, crawler.Reading, path, text)
				}
			}
		}
		open := slices.ContainsFunc(paths, func(path robots.Path) bool { return policy.Decide(string(path)).Allowed })
		if open && prover.BlocksAll(policy) {
			t.Fatalf("called closed in %s:\n%s", crawler.Reading, text)
		}
	}
	if beaten < 100 || redundant < 100 {
		t.Errorf("only %d beaten and %d redundant lines were tried", beaten, redundant)
	}
}

func TestExamplesAreReadable(t *testing.T) {
	for pattern, want := range map[string]robots.Path{
		"/shop/*?sort=": "/shop/x?sort=", "/*.pdf$": "/x.pdf", "*/print": "/print", "/*sort=": "/x?sort=",
		"/*&page=": "/x?x&page=", "/café": "/caf%C3%A9", "/robots.txt": "/robots.txtx", "/%2A": "/*",
		"admin": "", "/a b": "", "/a/../b": "", "/robots.txt$": "",
	} {
		policy := robots.Parse("User-agent: *\nDisallow: " + pattern).For(robots.Identity{})
		if got := prove.New(t.Context()).Reach(policy, 2); got.Path != want || got.Undecided || got.BeatenBy != nil {
			t.Errorf("%s: got %+v, want %q", pattern, got, want)
		}
	}
}

func ExampleProver_Reach() {
	policy := robots.Parse("User-agent: *\nAllow: /a/b\nDisallow: /a/***\n").For(robots.Identity{})
	prover := prove.New(context.Background())
	fmt.Println(prover.Reach(policy, 3).Path)
	fmt.Println(prover.Reach(policy, 2).BeatenBy)
	// Output:
	// /a/
	// [Disallow: /a/***]
}
