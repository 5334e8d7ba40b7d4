package crawler

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"robotsview/robots"
)

// The columns are described in docs/verdicts.md, and checked by a test.
//
//go:embed crawlers.tsv
var tableText string

type table struct {
	rows    []Crawler
	byToken map[string]Crawler // in lower case
	inRows  map[string]bool    // by the token as the table spells it
}

var known = sync.OnceValue(func() table {
	t := table{byToken: map[string]Crawler{}, inRows: map[string]bool{}}
	_, rows, _ := strings.Cut(tableText, "\n")
	for row := range strings.Lines(rows) {
		cells := strings.Split(strings.TrimSpace(row), "\t")
		c := parseRow(cells)
		if cells[8] != "if-named" {
			t.rows, t.inRows[c.Token] = append(t.rows, c), true
		}
		t.byToken[strings.ToLower(c.Token)] = c
	}
	return t
})

func parseRow(cells []string) Crawler {
	purpose, also, _ := strings.Cut(cells[2], ",")
	c := Crawler{
		Token: cells[0], Operator: cells[1], Purpose: Purpose(purpose), Also: Purpose(also), Reading: robots.ReadingNamed(cells[3]),
		ObeysStar: Fact(cells[5]), ObeysRobots: Fact(cells[6]), CrawlDelay: Fact(cells[7]),
		Evidence: Evidence(cells[9]), Source: cells[10],
	}
	fallback, doubted := strings.CutSuffix(cells[4], "?")
	c.FallbackKnown = !doubted && fallback != "unknown"
	if fallback != "none" && fallback != "unknown" {
		c.Fallback = strings.Split(fallback, ",")
	}
	switch cells[8] {
	case "top":
		c.Prominence = Major
	case "known":
		c.Prominence = WellKnown
	}
	return c
}

// All returns the known crawlers, the most prominent first.
func All() []Crawler { return slices.Clone(known().rows) }

// Named returns the crawler with a token, in any case. An unknown token is a
// crawler of that name, and "*" is any crawler that no group names.
func Named(token string) Crawler {
	if c, ok := known().byToken[strings.ToLower(token)]; ok {
		return c
	}
	c := Crawler{
		Token: token, Purpose: Other, Reading: robots.RFC9309,
		ObeysStar: Unknown, ObeysRobots: Unknown, CrawlDelay: Unknown, Evidence: Unconfirmed,
	}
	// Yandex has more crawlers than it documents, and they share one group.
	if strings.HasPrefix(strings.ToLower(token), "yandex") && token == robots.LeadingToken(token) {
		c.Reading, c.Fallback = robots.Yandex, []string{"Yandex"}
	}
	return c
}

// Default returns the crawler that is asked about when none is chosen.
func Default() Crawler { return Named("Googlebot") }

// Anyone returns the crawler that no group names.
func Anyone() Crawler { return Named(robots.Star) }
