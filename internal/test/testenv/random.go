package testenv

import (
	"math/rand/v2"
	"strings"
)

// A Random makes small files whose rules often overlap. The same seed gives
// the same files.
type Random struct{ *rand.Rand }

// NewRandom returns a generator with a seed.
func NewRandom(seed uint64) Random { return Random{rand.New(rand.NewPCG(seed, 0))} }

// Pick returns one of the choices.
func (r Random) Pick(choices ...string) string { return choices[r.IntN(len(choices))] }

// Join returns up to most of the pieces, in a row.
func (r Random) Join(most int, pieces ...string) string {
	var b strings.Builder
	for range r.IntN(most + 1) {
		b.WriteString(r.Pick(pieces...))
	}
	return b.String()
}

// Rule returns an Allow or Disallow line, without a line end.
func (r Random) Rule() string {
	key := r.Pick("Allow:", "Disallow:", "Disallow:")
	if r.IntN(20) == 0 {
		return key + r.Pick("", " /robots.txt", " /a/index.html", " /%61", " /%2A", " a", " /a b", " /*/../", " /./")
	}
	return key + " " + r.Pick("/", "/", "/", "*") + r.Join(4, "a", "a", "b", "/", "*", "*", "?", ".") + r.Pick("", "", "", "$")
}

// File returns a robots.txt of one to three groups.
func (r Random) File() string {
	var b strings.Builder
	for group := range 1 + r.IntN(3) {
		agent := "*"
		if group > 0 {
			agent = r.Pick("*", "Googlebot", "bingbot", "Yandex", "FooBot")
		}
		b.WriteString("User-agent: " + agent + "\n" + r.Pick("", "", "", "Crawl-delay: 2\n"))
		for range r.IntN(6) {
			b.WriteString(r.Rule() + "\n")
		}
	}
	return b.String()
}

// Paths returns every path of a slash and up to length bytes of an alphabet.
func Paths(alphabet string, length int) []string {
	paths := []string{"/"}
	for i := 0; len(paths[i]) <= length; i++ {
		for _, c := range alphabet {
			paths = append(paths, paths[i]+string(c))
		}
	}
	return paths
}
