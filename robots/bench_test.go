package robots_test

import (
	"slices"
	"testing"

	"robotsview/internal/test/testenv"
	"robotsview/robots"
)

func BenchmarkParseAndOneVerdict(b *testing.B) {
	files := slices.DeleteFunc(testenv.RealFiles(b), func(file testenv.File) bool { return len(file.Text) > robots.ReadLimit })
	googlebot := robots.Identity{Tokens: []string{"Googlebot"}, Reading: robots.Google}
	for b.Loop() {
		for _, file := range files {
			robots.Parse(file.Text).For(googlebot).Decide("/shop/hats?sort=price")
		}
	}
}
