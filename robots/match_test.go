package robots_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"robotsview/internal/test/testenv"
	"robotsview/robots"
)

// expressionsOf makes a regular expression of each rule, such as "Allow: /a".
func expressionsOf(rules []string) []*regexp.Regexp {
	var expressions []*regexp.Regexp
	for _, rule := range rules {
		_, pattern, _ := strings.Cut(rule, ": ")
		body, anchored := strings.CutSuffix(pattern, "$")
		expression := "^" + strings.ReplaceAll(regexp.QuoteMeta(body), `\*`, ".*")
		if anchored {
			expression += "$"
		}
		expressions = append(expressions, regexp.MustCompile(expression))
	}
	return expressions
}

// naiveWinner returns the place of the deciding rule, or -1.
func naiveWinner(rules []string, expressions []*regexp.Regexp, path string) int {
	winner, best := -1, -1
	for i, rule := range rules {
		key, pattern, _ := strings.Cut(rule, ": ")
		score := 2 * len(pattern)
		if key == "Allow" {
			score++
		}
		if score > best && expressions[i].MatchString(path) {
			winner, best = i, score
		}
	}
	return winner
}

// Each policy gives enough verdicts to move from the glance to the sketches and
// to the index, so all three are held against the naive matcher.
func TestMatcherAgreesWithNaiveOne(t *testing.T) {
	random := testenv.NewRandom(1)
	pieces := []string{"a", "A", "ab", "b", "/", "?", "*", "$", strings.Repeat("long", 13)}
	for range 400 {
		var rules []string
		for range random.IntN(30) {
			rules = append(rules, random.Pick("Allow: ", "Disallow: ")+random.Pick("/", "/", "*")+random.Join(5, pieces...))
		}
		expressions := expressionsOf(rules)
		policy := robots.Parse("User-agent: *\n" + strings.Join(rules, "\n")).For(robots.Identity{Reading: robots.Google})
		for range 150 {
			path := "/" + random.Join(7, pieces...)
			if got, want := max(-1, policy.Decide(path).Line()-2), naiveWinner(rules, expressions, path); got != want {
				t.Fatalf("%s in %q: rule %d, want %d", path, rules, got, want)
			}
		}
	}
}

func describe(d robots.Explanation) string {
	var b strings.Builder
	fmt.Fprint(&b, d.Allowed, " ", d.Policy.Token)
	for _, rule := range d.Matches {
		fmt.Fprint(&b, " match", rule.Line)
	}
	for _, rule := range d.Elsewhere {
		fmt.Fprint(&b, " elsewhere", rule.Line)
	}
	for _, miss := range d.NearMisses {
		fmt.Fprint(&b, " ", []string{"case", "slash", "query", "locale"}[miss.Cause], miss.Rule.Line)
	}
	for _, span := range d.Literals {
		fmt.Fprintf(&b, " [%s]", d.Path[span.Start:span.End])
	}
	return b.String()
}

func TestIndexExplainsLikeTheSketches(t *testing.T) {
	random := testenv.NewRandom(2)
	for range 40 {
		text := random.File() + random.File() + random.File() + random.File() + "Disallow: /" + random.Join(3, "é", "%c3%a9", "%C", "*9", "A")
		for _, reading := range robots.Readings() {
			indexed := robots.Parse(text)
			indexed.For(robots.Identity{Reading: reading}).BuildIndexes() // the other groups get theirs by use
			for range 100 {
				crawler := robots.Identity{Tokens: []string{random.Pick("googlebot", "foobot", "x")}, Reading: reading}
				path := robots.NormalizePath(random.Join(5, "a", "A", "b", "/", "?", ".", "*", "%61", "%2A", "é", "/en/", "/index.html"))
				got, want := describe(indexed.For(crawler).Explain(string(path))), describe(robots.Parse(text).For(crawler).Explain(string(path)))
				if first := robots.Parse(text).For(crawler).Decide(string(path)); first.Line() != indexed.For(crawler).Decide(string(path)).Line() {
					t.Fatalf("%s in %q, %v: the first verdict is by line %d", path, text, crawler, first.Line())
				}
				if got != want {
					t.Fatalf("%s in %q, %v:\n index    %s\n sketches %s", path, text, crawler, got, want)
				}
			}
		}
	}
}

func TestExplain(t *testing.T) {
	file := robots.Parse(`User-agent: *
Disallow: /shop/sale/
User-agent: Googlebot
Disallow: /shop/
Allow: /shop/sale
Disallow: /shop/*?sort=
Disallow: /tie
Allow: /tie
Disallow: /*.pdf$
Disallow: /twice
Disallow: /twice
`)
	policy := file.For(robots.Identity{Tokens: []string{"Googlebot-Image", "Googlebot"}, Reading: robots.Google})
	for _, tc := range []struct {
		path     robots.Path
		want     string
		tiebreak robots.Tiebreak
	}{
		{"/shop/sale/hats?sort=up", "false Googlebot match6 match5 match4 elsewhere2 [/shop/] [?sort=]", robots.Longest},
		{"/tie", "true Googlebot match8 match7 [/tie]", robots.AllowOnTie},
		{"/twice", "false Googlebot match10 match11 [/twice]", robots.FirstOfEqual},
		{"/Shop/a", "true Googlebot case4", robots.Unopposed},
		{"/shop", "true Googlebot slash4", robots.Unopposed},
		{"/a.pdf?v=2", "true Googlebot query9", robots.Unopposed},
	} {
		if d := policy.Explain(string(tc.path)); describe(d) != tc.want || d.Tiebreak != tc.tiebreak {
			t.Errorf("%s: got %s, tiebreak %d; want %s, %d", tc.path, describe(d), d.Tiebreak, tc.want, tc.tiebreak)
		}
	}
}

func TestExtras(t *testing.T) {
	file := robots.Parse(`User-agent: a
Crawl-delay: soon
Crawl-delay: 0.5
User-agent: b
Content-Usage: train-ai=n
Content-Usage: /press train-ai=y
Content-Signal: search=yes
Disallow: /x
User-agent: c
Crawl-delay: 9
Clean-param: ref /press/*.html
`)
	policy := func(token string) *robots.Policy { return file.For(robots.Identity{Tokens: []string{token}}) }
	for token, want := range map[string]float64{"a": 0.5, "b": 0, "c": 9, "d": 0} {
		if got, _ := policy(token).CrawlDelay(); got != want {
			t.Errorf("%s waits %v, want %v", token, got, want)
		}
	}
	for path, want := range map[robots.Path][]int{"/": {7, 5}, "/press/a.html": {7, 6, 11}} {
		var lines []int
		d := policy("b").Explain(string(path))
		for _, field := range d.Preferences() {
			lines = append(lines, field.Line)
		}
		if !slices.Equal(lines, want) {
			t.Errorf("%s: lines %v, want %v", path, lines, want)
		}
	}
}

func TestACopyOfAGroupHasItsRules(t *testing.T) {
	group := robots.Parse("User-agent: *\nDisallow: /a").View(robots.Google).Groups[0]
	if rules := group.Rules(); len(rules) != 1 || rules[0].Value != "/a" {
		t.Errorf("got %v", rules)
	}
}

func TestConcurrentUse(t *testing.T) {
	file := robots.Parse("User-agent: *\n" + strings.Repeat("Disallow: /*b\nAllow: /a\n", 20))
	var workers sync.WaitGroup
	for range 4 {
		workers.Go(func() {
			for _, group := range file.View(robots.RFC9309).Groups {
				if rules := group.Rules(); len(rules) != 40 {
					t.Errorf("%d rules, want 40", len(rules))
				}
			}
			for range 100 {
				if line := file.For(robots.Identity{}).Explain("/ab").Line(); line != 2 {
					t.Errorf("line %d, want 2", line)
				}
			}
		})
	}
	workers.Wait()
}

// The race detector fails this test if asking for a policy writes to a Group.
func TestGroupsCanBeCopiedDuringVerdicts(t *testing.T) {
	file := robots.Parse("User-agent: *\nDisallow: /a")
	view := file.View(robots.RFC9309)
	var copies []robots.Group
	var workers sync.WaitGroup
	workers.Go(func() { copies = slices.Clone(view.Groups) })
	verdict := file.For(robots.Identity{}).Decide("/a")
	workers.Wait()
	if verdict.Allowed || len(copies) != 1 {
		t.Errorf("got %v and %d groups, want a block and 1", verdict, len(copies))
	}
}

func TestRawURLsAndPathsGetTheRightVerdict(t *testing.T) {
	policy := robots.Parse("User-agent: *\nDisallow: /café\nDisallow: /admin\nDisallow: /?q").For(robots.Identity{})
	for raw, allowed := range map[string]bool{
		"/café": false, "https://example.com/admin": false, "HTTP://me:pw@example.com:80/a/../admin#top": false, "https://example.com?q": false,
		"admin": false, "/1234567/../admin": false, "/12345/%2e%2E/admin": false, "https://admin": true, "/go?to=https://example.com/admin": true,
	} {
		if policy.Decide(raw).Allowed != allowed || policy.Explain(raw).Allowed != allowed {
			t.Errorf("%s: want allowed to be %v", raw, allowed)
		}
	}
}

func FuzzParse(f *testing.F) {
	random := testenv.NewRandom(3)
	for range 5 {
		f.Add(random.File(), "/a/b?c")
	}
	f.Add("\xEF\xBBuser agent *\r\r\ndisalow /%e9\xff*$\x00#\rClean-param: \u00a0", "é")
	f.Fuzz(func(t *testing.T, text, typed string) {
		file := robots.Parse(text)
		var rejoined strings.Builder
		for line := range file.Lines() {
			rejoined.WriteString(line.Text + line.EOL)
		}
		if rejoined.String() != strings.TrimPrefix(text, "\uFEFF") {
			t.Fatalf("the lines add up to %q", rejoined.String())
		}
		for _, reading := range robots.Readings() {
			for line := range file.Lines() {
				d := file.View(reading).Directive(line.Number)
				if !strings.HasPrefix(line.Text[d.KeyAt:], d.Key) || !strings.HasPrefix(line.Text[d.ValueAt:], d.Value) {
					t.Fatalf("%+v does not point into %q", d, line.Text)
				}
			}
			d := file.For(robots.Identity{Tokens: []string{"FooBot"}, Reading: reading}).Explain(typed)
			if first := robots.Parse(text).For(d.Policy.Identity).Decide(typed); first.Line() != d.Line() {
				t.Fatalf("line %d wins the first time, and line %d later", first.Line(), d.Line())
			}
			if d.Rule != nil && d.Matches[0] != d.Rule {
				t.Fatalf("line %d wins, but line %d ranks first", d.Line(), d.Matches[0].Line)
			}
			d.Preferences()
		}
	})
}

func BenchmarkParseAndDecideRealFiles(b *testing.B) {
	files := slices.DeleteFunc(testenv.RealFiles(b), func(f testenv.File) bool { return len(f.Text) > robots.ReadLimit })
	crawler := robots.Identity{Tokens: []string{"Googlebot"}, Reading: robots.Google}
	for b.Loop() {
		for _, file := range files {
			robots.Parse(file.Text).For(crawler).Decide("/shop/hats?sort=price")
		}
	}
}

// A sketch knows only so much of a prefix, and one stands for both rules of a line.
func TestSketchesRuleOutNoMatch(t *testing.T) {
	long := "/" + strings.Repeat("ab", 200)
	for rule, paths := range map[string][]string{
		"Allow: /a/index.html":  {"/a/", "/a/index.html?b"},
		"Allow: /*é/index.htm*": {"/caf%C3%A9/", "/é/index.html"},
		"Allow: " + long:        {long, long + "c"},
		"Allow: " + long[:255]:  {long[:255], long},
	} {
		for _, path := range paths {
			if got := robots.Parse("User-agent: *\nDisallow: /\n" + rule).For(robots.Identity{Reading: robots.Google}).Matches(path); len(got) != 2 || got[0].Line != 3 {
				t.Errorf("%.30s on %.30s: got %v, want line 3 and then line 2", rule, path, got)
			}
		}
	}
}
