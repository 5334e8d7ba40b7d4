package diff_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"robotsview/internal/test/testenv"
	"robotsview/robots"
	"robotsview/robots/crawler"
	"robotsview/robots/diff"
	"robotsview/robots/edit"
)

func compare(before, after string, options diff.Options) diff.Report {
	return diff.New(robots.Parse(before), robots.Parse(after), options).Prove(context.Background())
}

// requireFlips holds every example against the matcher.
func requireFlips(t *testing.T, before, after *robots.File, result diff.Report) {
	t.Helper()
	for _, change := range result.Changes {
		for _, c := range []crawler.Crawler{change.Crawlers[0], change.Crawlers[len(change.Crawlers)-1]} {
			path := robots.NormalizePath(string(change.Path))
			was, is := c.Policy(before).Decide(string(path)), c.Policy(after).Decide(string(path))
			if was.Allowed == is.Allowed || is.Allowed != change.New.Allowed || was.Line() != change.Old.Line() || is.Line() != change.New.Line() {
				t.Fatalf("%s does not flip as claimed for %s:\n%.500s---\n%.500s", change.Path, c.Token, before.Text(), after.Text())
			}
		}
	}
}

func TestAgreesWithExhaustiveSearch(t *testing.T) {
	random := testenv.NewRandom(1)
	paths := append(testenv.Paths("ab/?.x", 4), "/robots.txt", "/a/index.html", "/%61", "/*", "/?/../")
	same := 0
	for round := range 1200 {
		before := robots.Parse(random.File())
		line := 1 + random.IntN(before.LineCount())
		after := robots.Parse(random.Pick(random.File(),
			edit.Apply(before, edit.Delete(before, line)), edit.Apply(before, edit.InsertAfter(before, line, random.Rule()))))
		c := crawler.Named(random.Pick("Googlebot", "FooBot")).In(robots.Readings()[round%5])
		result := diff.New(before, after, diff.Options{Crawlers: []crawler.Crawler{c}}).Prove(t.Context())
		if result.Undecided {
			t.Fatalf("undecided in %s:\n%s---\n%s", c.Reading, before.Text(), after.Text())
		}
		if result.Same() {
			same++
		}
		requireFlips(t, before, after, result)
		old, updated := c.Policy(before), c.Policy(after)
		for _, typed := range paths {
			path := robots.NormalizePath(typed)
			was, is := old.Decide(string(path)), updated.Decide(string(path))
			if was.Allowed != is.Allowed && !slices.ContainsFunc(result.Changes, func(change diff.Change) bool {
				return change.Old.Line() == was.Line() && change.New.Line() == is.Line()
			}) {
				t.Fatalf("missed %s for %s in %s:\n%s---\n%s", path, c.Token, c.Reading, before.Text(), after.Text())
			}
		}
	}
	if same < 200 || same > 1000 {
		t.Errorf("%d of 1200 pairs are the same, so one outcome is hardly tried", same)
	}
}

func TestExceptLeavesOutJustOnePath(t *testing.T) {
	random := testenv.NewRandom(2)
	paths, alone := testenv.Paths("ab/?x", 4), 0
	for round := range 600 {
		before, except := robots.Parse(random.File()), robots.NormalizePath(random.Join(2, "a", "b", "/"))
		rule := random.Pick(random.Rule(), "Disallow: "+string(except)+"$", "Allow: "+string(except)+"$")
		after := robots.Parse(edit.Apply(before, edit.InsertAfter(before, 1, rule)))
		comparison := diff.New(before, after, diff.Options{Crawlers: []crawler.Crawler{crawler.Default().In(robots.Readings()[round%5])}, Except: except})
		here := len(comparison.At(except)) > 0
		elsewhere := slices.ContainsFunc(paths, func(path string) bool { return path != string(except) && len(comparison.At(robots.Path(path))) > 0 })
		result := comparison.Prove(t.Context())
		requireFlips(t, before, after, result)
		if elsewhere && result.Same() || slices.ContainsFunc(result.Changes, func(change diff.Change) bool { return change.Path == except }) {
			t.Fatalf("apart from %s, got %+v:\n%s", except, result, after.Text())
		}
		if here && result.Same() {
			alone++
		}
	}
	if alone < 30 {
		t.Errorf("only %d edits change one path alone", alone)
	}
}

func TestAtAgreesWithEachCrawlersOwnVerdicts(t *testing.T) {
	random, paths := testenv.NewRandom(3), append(testenv.Paths("ab/?", 3), "/robots.txt", "/a/", "/%61", "/*")
	for range 150 {
		before := robots.Parse(random.File())
		after := robots.Parse(random.Pick(random.File(), edit.Apply(before, edit.InsertAfter(before, 1, random.Rule()))))
		crawlers, _ := crawler.SelectAll([]string{"Googlebot", "bingbot", "YandexBot", "FooBot", "AdsBot-Google", "*"}, nil)
		comparison := diff.New(before, after, diff.Options{Crawlers: crawlers})
		for _, path := range paths {
			changes := comparison.At(robots.Path(path))
			for _, c := range crawlers {
				was, is := c.Policy(before).Decide(path), c.Policy(after).Decide(path)
				found := slices.ContainsFunc(changes, func(change diff.Change) bool {
					return slices.Contains(crawler.Tokens(change.Crawlers), c.Token) && change.Old.Line() == was.Line() && change.New.Line() == is.Line()
				})
				if found != (was.Allowed != is.Allowed) {
					t.Fatalf("%s for %s: got %+v\n%s---\n%s", path, c.Token, changes, before.Text(), after.Text())
				}
			}
		}
	}
}

func TestChanges(t *testing.T) {
	const star = "User-agent: *\n"
	for _, tc := range []struct{ name, before, after, want string }{
		{"order, comments and line ends", star + "Disallow: /a\nDisallow: /b", "user-agent: * # all\r\nDisallow: /b\r\nDisallow: /a", ""},
		{"a redundant rule", star + "Disallow: /a", star + "Disallow: /a\nDisallow: /a/b\nDisallow: /x y", ""},
		{"widest first", star, star + "Disallow: /a$\nDisallow: /shop/hats\nDisallow: /*?", "Googlebot /x? 0>4, Googlebot /shop/hats 0>3, Googlebot /a 0>2"},
		{"a dot segment in a query", star, star + "Disallow: /*/../", "Googlebot /x?x/../ 0>2"},
		{"a trailing star", star + "Allow: /a\nDisallow: /a*", star + "Allow: /a\nDisallow: /a", "Googlebot /a 3>2"},
		{"one reading", star + "Disallow: /", star + "Disallow: /\nDisallow:", "YandexBot / 2>3"},
		{"an agent of the file", "", "User-agent: Web Copier\nDisallow: /", "Web Copier / 0>2"},
		{"a crawler named by the way", "User-agent: A b\nDisallow: /\nUser-agent: A c\nDisallow:",
			"User-agent: A b\nDisallow: /\nUser-agent: A c\nAllow: /", "A / 2>4"},
	} {
		result := compare(tc.before, tc.after, diff.Options{})
		var got []string
		for _, change := range result.Changes {
			got = append(got, fmt.Sprintf("%s %s %d>%d", change.Crawlers[0].Token, change.Path, change.Old.Line(), change.New.Line()))
		}
		if strings.Join(got, ", ") != tc.want || result.Undecided {
			t.Errorf("%s: got %q, undecided %v; want %q", tc.name, got, result.Undecided, tc.want)
		}
	}
}

func TestServerErrorAgainstFile(t *testing.T) {
	before, after := robots.Parse("User-agent: *\nDisallow: /a"), robots.ParseAnswer(503, "")
	result := diff.New(before, after, diff.Options{}).Prove(t.Context())
	requireFlips(t, before, after, result)
	if first := result.Changes[0]; first.Path != "/" || first.New.Allowed || first.Crawlers[0].Token != "Googlebot" {
		t.Errorf("the widest change is %+v", first)
	}
}

func TestOtherChangesKeepTheFilesTheSame(t *testing.T) {
	result := compare("User-agent: *\nCrawl-delay: 5\nSitemap: https://example.com/a", "User-agent: *\nSitemap: https://example.com/b", diff.Options{})
	if !result.Same() || len(result.Delays) != 1 || result.Delays[0].Old != 5 || result.Delays[0].Crawlers[0].Token != "bingbot" ||
		!slices.Equal(result.AddedSitemaps, []string{"https://example.com/b"}) || !slices.Equal(result.RemovedSitemaps, []string{"https://example.com/a"}) {
		t.Errorf("got %+v", result)
	}
}

func TestGivingUpIsNeverTheSame(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	result := diff.New(robots.Parse("User-agent: *\nDisallow: /a"), robots.Parse("User-agent: *\nDisallow: /a*"), diff.Options{}).Prove(ctx)
	if !result.Undecided || result.Same() {
		t.Errorf("got %+v", result)
	}

	if compare("", "User-agent: GPTBot\nDisallow: /%%34%31", diff.Options{}).Same() {
		t.Error("an escape within an escape is taken for no path")
	}

	// Every spelling of the star lands on an Allow, though no one Allow covers it.
	text := "User-agent: *\nAllow: /a*$$\nAllow: /a$\nAllow: /a%2A\n"
	for c := '!'; c <= '~'; c++ {
		if c != '#' && c != '*' {
			text += "Allow: /a" + string(c) + "\n"
		}
	}
	if result := compare(text, text+"Disallow: /a", diff.Options{Reading: robots.Google}); result.Same() {
		t.Error("the files differ on /a*, yet are called the same")
	}
}

// withoutMiddleRule removes one rule line.
func withoutMiddleRule(file *robots.File) *robots.File {
	var lines []int
	for _, group := range file.View(robots.Google).Groups {
		for _, rule := range group.Rules() {
			lines = append(lines, rule.Line)
		}
	}
	if len(lines) == 0 {
		return file
	}
	return robots.Parse(edit.Apply(file, edit.Delete(file, lines[len(lines)/2])))
}

func TestRealFilesAreAllDecided(t *testing.T) {
	files := testenv.RealFiles(t)
	for i, site := range files {
		file := robots.Parse(site.Text)
		// Its own line ends differ, so that the shortcut for equal bytes is not what answers.
		if twin := site.Text + "\n"; len(twin) <= robots.ReadLimit && compare(site.Text, twin, diff.Options{}).Same() != file.Reliable() ||
			compare(site.Text, site.Text, diff.Options{}).Same() != file.Reliable() {
			t.Errorf("%s differs from itself", site.Name)
		}
		for _, other := range []*robots.File{withoutMiddleRule(file), robots.Parse(files[(i+1)%len(files)].Text)} {
			result := diff.New(file, other, diff.Options{}).Prove(t.Context())
			if result.Undecided {
				t.Errorf("%s is undecided", site.Name)
			}
			requireFlips(t, file, other, result)
		}
	}
}

func FuzzDiff(f *testing.F) {
	random := testenv.NewRandom(2)
	for range 8 {
		f.Add(random.File(), random.File(), "/ab/?a")
	}
	f.Fuzz(func(t *testing.T, old, updated, typed string) {
		before, after := robots.Parse(old), robots.Parse(updated)
		result := diff.New(before, after, diff.Options{}).Prove(t.Context())
		requireFlips(t, before, after, result)
		if missed := diff.New(before, after, diff.Options{}).At(robots.NormalizePath(typed)); result.Same() && len(missed) > 0 {
			t.Errorf("called the same, but %q flips for %s", typed, missed[0].Crawlers[0].Token)
		}
	})
}

func benchmarkOneLine(b *testing.B, text string) {
	b.Helper()
	changed := withoutMiddleRule(robots.Parse(text)).Text()
	for b.Loop() {
		compare(text, changed, diff.Options{})
	}
}

func BenchmarkOneLineChange(b *testing.B) {
	for _, site := range []string{"docs.oracle.com", "www.aeroflot.ru", "www.uab.edu"} {
		b.Run(site, func(b *testing.B) { benchmarkOneLine(b, testenv.Real(b, site)) })
	}
}

func BenchmarkOneLineChangeByRules(b *testing.B) {
	for _, count := range []int{1000, 10_000} {
		text := "User-agent: *\n"
		for i := range count / 4 {
			text += fmt.Sprintf("Disallow: /d%d/\nAllow: /d%d/open\nDisallow: /*?p%d=\nAllow: /*.e%d$\n", i, i, i, i)
		}
		b.Run(fmt.Sprint(count), func(b *testing.B) { benchmarkOneLine(b, text) })
	}
}

func Example() {
	before := robots.Parse("User-agent: *\nDisallow: /cart/\n")
	after := robots.Parse("User-agent: *\nDisallow: /cart\n")
	for _, change := range diff.New(before, after, diff.Options{}).Prove(context.Background()).Changes {
		fmt.Println(change.Path, change.Old.Allowed, change.New.Allowed, change.New.Rule)
	}
	// Output: /cart true false Disallow: /cart
}
