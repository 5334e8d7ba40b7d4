package amend_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"robotsview/internal/test/testenv"
	"robotsview/robots"
	"robotsview/robots/amend"
	"robotsview/robots/crawler"
	"robotsview/robots/prove"
)

const star = "User-agent: *\n"

func named(tokens string) (crawlers []crawler.Crawler) {
	for token := range strings.FieldsSeq(tokens) {
		crawlers = append(crawlers, crawler.Named(token))
	}
	return crawlers
}

func TestTheEditIsACarefulOne(t *testing.T) {
	const managed = "# BEGIN Cloudflare Managed content\n" + star + "Allow: /\nUser-agent: CCBot\nDisallow: /\n# END Cloudflare Managed Content\n"
	gpt := named("GPTBot")
	for _, tc := range []struct {
		name, text string
		request    amend.Request
		want       string
	}{
		{"a ban is joined, in the file's style", "user-agent:a\r\ndisallow:/\r\n", amend.Request{Ban: gpt}, "user-agent:a\r\nuser-agent:GPTBot\r\ndisallow:/\r\n"},
		{"out of a shared group", "User-agent: GPTBot\nUser-agent: a\nAllow: /\n", amend.Request{Ban: gpt}, "User-agent: a\nAllow: /\n\nUser-agent: GPTBot\nDisallow: /\n"},
		{"its own group", "# ours\nUser-agent: GPTBot\nAllow: /\n", amend.Request{Ban: gpt}, "# ours\nUser-agent: GPTBot\nDisallow: /\n"},
		{"above a group with no rules", "User-agent: a\nCrawl-delay: 1\n", amend.Request{Ban: gpt}, "User-agent: GPTBot\nDisallow: /\n\nUser-agent: a\nCrawl-delay: 1\n"},
		{"a ban is lifted", star + "Disallow: /a\n\nUser-agent: GPTBot\nDisallow: /\n", amend.Request{Unban: gpt}, star + "Disallow: /a\n"},
		{"on a closed site", star + "Disallow: /\n", amend.Request{Unban: gpt}, star + "Disallow: /\n\nUser-agent: GPTBot\nDisallow:\n"},
		{"named groups too", star + "  Disallow:\nUser-agent: a\n  Disallow: /x # why\n  # all else\n  Allow: /\nUser-agent: b\nDisallow: /\n", amend.Request{Block: []string{"/n"}},
			star + "  Disallow: /n\nUser-agent: a\n  Disallow: /x # why\n  Disallow: /n\n  # all else\n  Allow: /\nUser-agent: b\nDisallow: /\n"},
		{"exceptions inside go", star + "Allow: /a/b\nDisallow: /x\n", amend.Request{Block: []string{"/a/"}}, star + "Disallow: /x\nDisallow: /a/\n"},
		{"a longer rival", star + "Allow: /*.css$\n", amend.Request{Block: []string{"/a/"}}, star + "Allow: /*.css$\nDisallow: /a/\nDisallow: /a/*.css$\n"},
		{"a comment stays by its rule", star + "# shop\nDisallow: /a/\n", amend.Request{Allow: []string{"/a/b"}}, star + "Allow: /a/b\n# shop\nDisallow: /a/\n"},
		{"for one crawler", star + "Crawl-delay: 2\nDisallow: /x\n", amend.Request{Block: []string{"/a"}, For: gpt},
			star + "Crawl-delay: 2\nDisallow: /x\n\nUser-agent: GPTBot\nCrawl-delay: 2\nDisallow: /x\nDisallow: /a\n"},
		{"beside a managed section", managed, amend.Request{Ban: gpt, Block: []string{"/a"}}, managed + "\nUser-agent: GPTBot\nDisallow: /\n\n" + star + "Disallow: /a\n"},
		{"not inside it", managed, amend.Request{Unban: named("CCBot")}, "CCBot is blocked in the section that Cloudflare manages"},
		{"a sitemap once", "Sitemap: https://a.example/1\nSitemap: https://a.example/1\n" + star, amend.Request{Sitemaps: []string{"https://a.example/1", "https://a.example/2"}},
			"Sitemap: https://a.example/1\nSitemap: https://a.example/2\n" + star},
		{"tidy keeps mistakes", star + "Disallow: /a\nDisallow: /a/b\nDisallow: c\nDisallow: /a\nAllow: /z\n", amend.Request{Tidy: amend.EveryLine}, star + "Disallow: /a\nDisallow: c\n"},
		{"the first copy stays", star + "Disallow: /a\nDisallow: /b\n" + star + "Disallow: /a\n", amend.Request{Tidy: amend.EveryLine}, star + "Disallow: /a\nDisallow: /b\n" + star + "Disallow: /a\n"},
		{"a cut rule kills no other", star + "Disallow: /b#c\nDisallow: /b/d\nDisallow: /a\nDisallow: /a\n", amend.Request{Tidy: amend.EveryLine}, star + "Disallow: /b#c\nDisallow: /b/d\nDisallow: /a\n"},
		{"lifting takes nothing away", star + "Disallow: /\nAllow: /$\nUser-agent: GPTBot\nAllow: /b/\nDisallow: /\n", amend.Request{Unban: gpt}, "under the common rules GPTBot would lose /b/"},
		{"one step undoes another", star + "Disallow: /a\n", amend.Request{Unban: gpt, Block: []string{"/"}}, "the paths would undo what is asked for GPTBot"},
		{"an index page is not overlooked", "User-agent: Googlebot\nDisallow: /d/\n", amend.Request{Allow: []string{"/d/index.html"}, For: named("Googlebot")}, "/d/ would also become allowed"},
		{"and its folder can be asked for", star + "Disallow: /d/\n", amend.Request{Allow: []string{"/d/index.html", "/d/$"}}, star + "Allow: /d/index.html\nAllow: /d/$\nDisallow: /d/\n"},
		{"Google would allow the folder too", star + "Disallow: /d/\n", amend.Request{Allow: []string{"/d/index.html"}}, "/d/ would also become allowed for Googlebot"},
	} {
		result, err := amend.Apply(t.Context(), robots.Parse(tc.text), tc.request)
		if err == nil && result.File.Text() != tc.want || err != nil && !strings.HasPrefix(err.Error(), tc.want) {
			t.Errorf("%s: got %v:\n%s", tc.name, err, result.File.Text())
		}
	}
}

// isBanned is the plain matcher's opinion, on some paths.
func isBanned(policy *robots.Policy, paths []string) bool {
	return !slices.ContainsFunc(paths, func(path string) bool {
		verdict := policy.Decide(path)
		return verdict.Allowed && !verdict.Exempt
	})
}

// expected is what a request with one change asks for, by the words of the manual.
func expected(r amend.Request, c crawler.Crawler, before *robots.File, isBanned func(*robots.Policy) bool) func(path string) bool {
	old := c.Policy(before)
	in := func(crawlers []crawler.Crawler) bool {
		return slices.ContainsFunc(crawlers, func(one crawler.Crawler) bool { return one.Is(c.Token) })
	}
	isReached := in(r.For) || r.For == nil && !isBanned(old) && (old.Token != "" || c.ObeysStar != crawler.No)
	switch common := crawler.Anyone().In(c.Reading).Policy(before); {
	case r.Ban != nil && in(amend.WithFamily(r.Ban, before)):
		return func(path string) bool { return old.Decide(path).Exempt }
	case in(r.Unban) && isBanned(old) && isBanned(common):
		return func(string) bool { return true }
	case in(r.Unban) && isBanned(old):
		old = common
	}
	return func(path string) bool {
		if isReached && !old.Decide(path).Exempt && slices.ContainsFunc(slices.Concat(r.Block, r.Allow), func(start string) bool { return strings.HasPrefix(string(robots.NormalizePath(path)), start) }) {
			return r.Allow != nil
		}
		return old.Decide(path).Allowed
	}
}

func describe(r amend.Request) string {
	return fmt.Sprint("ban ", crawler.Tokens(r.Ban), " unban ", crawler.Tokens(r.Unban), " block ", r.Block, " allow ", r.Allow, " for ", crawler.Tokens(r.For))
}

func requireAsAsked(t *testing.T, before *robots.File, request amend.Request, crawlers []crawler.Crawler, paths []string) error {
	t.Helper()
	result, err := amend.Apply(t.Context(), before, request)
	if err != nil {
		return err
	}
	prover, seen := prove.New(t.Context()), map[string]bool{}
	for _, c := range crawlers {
		got, family := c.Policy(result.File), slices.Contains(crawler.Tokens(result.Banned), c.Token)
		key := fmt.Sprintf("%p %p %v", got.Rules, c.Policy(before).Rules, family)
		if seen[key] && request.For == nil {
			continue
		}
		if slices.Contains(crawler.Tokens(result.Unbanned), c.Token) && (!c.Is(request.Unban[0].Token) || !prover.BlocksAll(c.Policy(before))) {
			continue // a family, or a ban with exceptions
		}
		seen[key] = true
		want := expected(request, c, before, func(p *robots.Policy) bool { return isBanned(p, paths) && prover.BlocksAll(p) })
		for _, path := range paths {
			if got.Decide(path).Allowed != want(path) {
				t.Fatalf("%s: %s is wrong for %s in %s:\n%.2000s---\n%.2000s", describe(request), path, c.Token, c.Reading, before.Text(), result.File.Text())
			}
		}
	}
	if again, err := amend.Apply(t.Context(), result.File, request); err != nil || again.File.Text() != result.File.Text() {
		t.Fatalf("%s: a second run gives %v:\n%.2000s---\n%.2000s", describe(request), err, result.File.Text(), again.File.Text())
	}
	return nil
}

func inEveryReading(crawlers []crawler.Crawler) (all []crawler.Crawler) {
	for _, reading := range robots.ReadingsInUse() {
		for _, c := range crawlers {
			all = append(all, c.In(reading))
		}
	}
	return all
}

func TestRandomEditsDoWhatIsAsked(t *testing.T) {
	const rounds = 1500
	random, paths, refused := testenv.NewRandom(1), testenv.Paths("ab/?.", 4), 0
	everyone := named("Googlebot Googlebot-Image Applebot AdsBot-Google bingbot msnbot YandexBot GPTBot FooBot *")
	for range rounds {
		text := random.Pick("", "", "User-agent: GPTBot\n", "User-agent: FooBot\nUser-agent: bingbot\nDisallow: /\n") + random.File()
		request, crawlers := amend.Request{}, everyone
		who, start := named(random.Pick("Googlebot", "bingbot", "GPTBot", "FooBot", "Applebot", "msnbot")), []string{"/" + random.Join(3, "a", "b", "/")}
		switch random.IntN(6) {
		case 0:
			request.Ban = who
		case 1:
			request.Unban = who
		case 2:
			request.Tidy, crawlers = amend.EveryLine, inEveryReading(everyone)
		case 3:
			request.Allow = start
		default:
			request.Block = start
		}
		if request.Allow != nil || request.Block != nil {
			request.For = who[:random.IntN(2):1]
			if len(request.For) == 0 {
				request.For = nil
			}
		}
		if err := requireAsAsked(t, robots.Parse(text), request, crawlers, paths); err != nil {
			refused++
			t.Logf("%s: %v\n%s", describe(request), err, text)
		}
	}
	if refused > rounds/25 {
		t.Errorf("%d of %d edits were refused", refused, rounds)
	}
}

var realEdits = map[string]amend.Request{
	"training": {Ban: crawler.Set("training")}, "folder": {Block: []string{"/new-folder/"}}, "tidy": {Tidy: amend.EveryLine},
}

func TestRealFiles(t *testing.T) {
	for _, real := range testenv.RealFiles(t) {
		file := robots.Parse(real.Text)
		if file.Format() != robots.PlainText || file.CutLine() > 0 {
			continue
		}
		paths := []string{"/", "/new-folder/", "/new-folder", "/robots.txt"}
		for line := range file.Lines() {
			if d := robots.Google.ParseLine(line.Text); d.Kind.IsRule() && (len(paths) < 600 || d.Kind == robots.Allow && len(paths) < 1200) {
				path := strings.NewReplacer("*", "x", "$", "").Replace(d.Value)
				paths = append(paths, string(robots.NormalizePath(path)), string(robots.NormalizePath("/new-folder/"+path)))
			}
		}
		for name, request := range realEdits {
			crawlers := crawler.Everyone(file)
			if request.Tidy != nil {
				crawlers = inEveryReading(crawlers)
			}
			if err := requireAsAsked(t, file, request, crawlers, paths); err != nil {
				t.Errorf("%s, %s: %v", real.Name, name, err)
			}
		}
	}
}

func BenchmarkEdits(b *testing.B) {
	texts := map[string]string{}
	for _, site := range []string{"www.smugmug.com", "www.cambridge.org", "www.aeroflot.ru", "www.24hourfitness.com", "github.com"} {
		texts[site] = testenv.Real(b, site)
	}
	for _, count := range []int{1000, 10_000} {
		text := []byte(star)
		for i := range count / 4 {
			text = fmt.Appendf(text, "Disallow: /d%[1]d/\nAllow: /d%[1]d/open\nDisallow: /*?p%[1]d=\nDisallow: /d%[1]d/x\n", i)
		}
		texts[fmt.Sprint(count, " rules")] = string(text)
	}
	for _, site := range slices.Sorted(maps.Keys(texts)) {
		for _, name := range slices.Sorted(maps.Keys(realEdits)) {
			b.Run(site+"/"+name, func(b *testing.B) {
				for b.Loop() {
					if _, err := amend.Apply(b.Context(), robots.Parse(texts[site]), realEdits[name]); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
