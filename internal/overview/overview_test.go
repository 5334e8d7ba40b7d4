package overview_test

import (
	"cmp"
	"fmt"
	"slices"
	"testing"

	"robotsview/internal/overview"
	"robotsview/internal/source"
	"robotsview/internal/test/testenv"
	"robotsview/robots"
	"robotsview/robots/crawler"
	"robotsview/robots/prove"
)

func walk(nodes []*overview.Node, visit func(*overview.Node)) {
	for _, node := range nodes {
		visit(node)
		walk(node.Children, visit)
	}
}

// searchedAccess tries every path of some, and the examples that a proof gave.
func searchedAccess(policy *robots.Policy, pattern string, paths []string, survey prove.Survey) prove.Access {
	scope := robots.Parse("User-agent: *\nDisallow: " + cmp.Or(pattern, "/")).For(robots.Identity{Reading: policy.View.Reading})
	found := map[bool]bool{}
	for _, path := range append(slices.Clip(paths), string(survey.Allowed), string(survey.Blocked)) {
		if path != "" && !scope.Decide(path).Allowed {
			found[policy.Decide(path).Allowed] = true
		}
	}
	return map[[2]bool]prove.Access{
		{false, false}: prove.NoPaths, {true, false}: prove.AllAllowed, {false, true}: prove.AllBlocked, {true, true}: prove.SomeBlocked,
	}[[2]bool{found[true], found[false]}]
}

func TestMarksAgreeWithExhaustiveSearch(t *testing.T) {
	random, paths := testenv.NewRandom(1), append(testenv.Paths("ab/?.x", 4), "/robots.txt")
	seen := map[prove.Access]int{}
	for round := range 400 {
		d, forced := source.FromText("", random.File()), append(robots.Readings(), nil, nil)[round%7]
		site := overview.NewSite(t.Context(), d, forced)
		check := func(who overview.Standing, pattern string, got prove.Access) {
			seen[got]++
			if want := searchedAccess(who.Policy, pattern, paths, prove.New(t.Context()).Within(who.Policy, pattern)); got != want {
				t.Fatalf("%q for %s in %s: got %d, want %d:\n%s", pattern, who.Token, who.Reading, got, want, d.File.Text())
			}
		}
		audiences, _ := site.Audiences(crawler.Named(random.Pick("Googlebot", "bingbot", "YandexBot", "GPTBot")))
		for _, a := range audiences {
			for _, who := range append(a.Standings, a.Lead) {
				check(who, "", who.Access)
				if a.Access != who.Access && a.Access != prove.SomeBlocked {
					t.Fatalf("%s differs from its audience:\n%s", who.Token, d.File.Text())
				}
			}
			walk(a.Tree, func(node *overview.Node) { check(a.Lead, node.Pattern, node.Access) })
		}
	}
	if len(seen) != 4 || seen[prove.Undecided] > 0 {
		t.Errorf("the marks were %v", seen)
	}
}

func TestTheTreeOfAFile(t *testing.T) {
	d := source.FromText("", `User-agent: *
Disallow: /*.pdf$
Disallow: /a/b/c/
Disallow: /shop/
Allow: /shop/sale/x
Disallow: /*?q=/
Disallow: /my file
User-agent: A
Disallow: /
User-agent: B
Disallow: *
`)
	audiences, inForce := overview.NewSite(t.Context(), d, nil).Audiences(crawler.Default())
	var got []string
	walk(audiences[0].Tree, func(n *overview.Node) {
		got = append(got, fmt.Sprintf("%s %d %d %s", n.Label, n.Rules, n.Access, n.Example))
	})
	want := []string{"/a/b/c/ 1 4 /a/b/c/", "/shop/ 2 3 /shop/", "sale/x 1 2 /shop/sale/x", "/my file 1 1 ", " 2 3 /x.pdf", "/*.pdf$ 1 3 /x.pdf", "/*?q=/ 1 3 /x?q=/"}
	if !slices.Equal(got, want) || inForce != audiences[0] || len(audiences) != 2 || len(audiences[1].Standings) != 2 {
		t.Errorf("got %q, in %d audiences", got, len(audiences))
	}
}

func TestNothingIsUndecidedOnRealFiles(t *testing.T) {
	for _, file := range testenv.RealFiles(t) {
		site := overview.NewSite(t.Context(), source.FromText("", file.Text), nil)
		site.Sections(nil)
		site.Audiences(crawler.Default())
		if site.Undecided() {
			t.Errorf("%s is undecided", file.Name)
		}
	}
}

func BenchmarkTree(b *testing.B) {
	for _, name := range []string{"docs.oracle.com", "www.aeroflot.ru", "www.24hourfitness.com"} {
		b.Run(name, func(b *testing.B) {
			text := testenv.Real(b, name)
			for b.Loop() {
				site := overview.NewSite(b.Context(), source.FromText("", text), nil)
				site.Sections(nil)
				site.Audiences(crawler.Default())
			}
		})
	}
}
