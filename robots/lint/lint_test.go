package lint_test

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"robotsview/internal/test/testenv"
	"robotsview/internal/weburl"
	"robotsview/robots"
	"robotsview/robots/crawler"
	"robotsview/robots/diff"
	"robotsview/robots/edit"
	"robotsview/robots/lint"
)

const star = "User-agent: *\n"

func text(s string) lint.Input { return lint.Input{File: robots.Parse(s)} }

func served(status int, path, contentType string) lint.Input {
	return lint.Input{File: robots.ParseAnswer(status, star+"Disallow: /a"), Served: true, URLPath: path, ContentType: contentType}
}

func onSite(site weburl.Origin, s string) lint.Input {
	return lint.Input{File: robots.Parse(s), Site: site}
}

func named(name string) lint.Input { return lint.Input{File: robots.Parse(""), FileName: name} }

func summary(in lint.Input) string {
	var parts []string
	for _, f := range lint.Check(context.Background(), in).Findings {
		parts = append(parts, fmt.Sprint(f.Code, " ", f.Severity, " ", f.Line))
	}
	return strings.Join(parts, ", ")
}

// Each case raises just its finding, and its close neighbour raises none.
func TestChecks(t *testing.T) {
	ok := served(200, "/robots.txt", "text/plain; charset=utf-8")
	padding := star + "#" + strings.Repeat("x", robots.ReadLimit-len(star)-2) + "\n"
	covered := map[string]bool{}
	for _, tc := range []struct {
		want         string
		raises, near lint.Input
	}{
		{"http-status error 0", served(503, "/robots.txt", ""), ok},
		{"http-status error 0", served(429, "/robots.txt", ""), ok},
		{"http-status error 0", served(302, "/robots.txt", ""), ok},
		{"http-status error 0", served(403, "/robots.txt", ""), ok},
		{"http-status error 0", served(202, "/robots.txt", ""), ok},
		{"not-robots error 0", text("Access denied."), text("# Access denied.")},
		{"home-blocked warning 2", text(star + "Disallow: /\nAllow: /ads.txt"), text(star + "Disallow: /\nAllow: /$\nAllow: /assets/")},
		{"home-blocked warning 2", text("User-agent: bingbot\nDisallow: /$"), text("User-agent: GPTBot\nDisallow: /$")},
		{"invisible-character warning 2", text(star + "Disallow: /caf\u00A0e/"), text(star + "Disallow: /検索\u3000結果")},
		{"http-status note 0", served(404, "/robots.txt", "text/html"), ok},
		{"not-robots error 0", text("<!doctype html>\n<p>a\n<p>b"), text("# <html>\n")},
		{"content-type warning 0", served(200, "/robots.txt", "text/html"), served(200, "/robots.txt", "TEXT/PLAIN")},
		{"not-at-root warning 0", served(200, "/a/robots.txt", "text/plain"), ok},
		{"wrong-name note 0", named("Robots.txt"), named("robots.txt")},
		{"wrong-name note 0", named("robots.txt.txt"), named("robots.prod")},
		{"too-large error 3", text(padding + "Disallow: /a"), text(padding)},
		{"utf16 error 0", text("\xFF\xFEU\x00s\x00\n\x00x\x00"), text("\uFEFF" + star)},
		{"invalid-utf8 warning 2", text(star + "Disallow: /caf\xe9"), text(star + "Disallow: /a # caf\xe9")},
		{"invisible-character error 2", text(star + "Disallow:\u00A0/a"), text(star + "\u00A0\nDisallow: /a #\u00A0")},
		{"invisible-character error 2", text("#\n\uFEFF" + star + "Disallow: /a"), text(star + "Disallow: /می\u200Cرود")},
		{"misspelt-key warning 2", text(star + "Disalow: /a"), text(star + "DISALLOW : /a")},
		{"misspelt-key error 1", text("User-agnet: *\nDisallow: /a"), text("user-agent:*\nDisallow: /a")},
		{"misspelt-key error 2", text(star + "Crawl delay: 5"), text(star + "Crawl-Delay: 5")},
		{"missing-colon warning 2", text(star + "Disallow /a"), text(star + "Disallow:/a")},
		{"missing-colon warning 1", text("Sitemap https://example.com/s.xml"), text("Sitemap: https://example.com/s.xml")},
		{"joined-lines error 1", text("User-agent: * Disallow: /a"), text(star + "Disallow: /wiki/Sitemap:All")},
		{"unknown-line note 2", text(star + "Follow: yes"), text(star + "Content-Signal: search=yes, ai-train=no\nContent-Usage: /a train-ai=n\nLicense: https://example.com/l\nClean-param: a\nHost: a\nRequest-rate: 1/5\nVisit-time: 1")},
		{"noindex warning 2", text(star + "Noindex: /a"), text(star + "Disallow: /noindex")},
		{"bad-crawl-delay warning 2", text(star + "Crawl-delay: 5s"), text(star + "Crawl-delay: 0.5")},
		{"bad-crawl-delay warning 2", text(star + "Crawl-delay: 5000"), text(star + "Crawl-delay: 120")},
		{"rule-outside-group error 1", text("Disallow: /a\n" + star), text("Sitemap: https://example.com/s\n" + star)},
		{"bad-agent warning 1", text("User-agent:\nDisallow: /"), text("User-agent: MJ12bot\nDisallow: /")},
		{"bad-agent warning 1", text("User-agent: a, b\nDisallow: /"), text("User-agent: Web Copier\nDisallow: /")},
		{"bad-agent warning 1", text("User-agent: *bot\nDisallow: /"), text("User-agent: Mediapartners-Google*\nDisallow: /")},
		{"bad-agent warning 1", text("User-agent: Google*\nDisallow: /"), text("User-agent: GPTBot/1.0\nDisallow: /")},
		{"bad-agent warning 1", text("User-agent: Mozilla/5.0 (compatible; GPTBot/1.0)\nDisallow: /"), text("User-agent: Screaming Frog SEO Spider\nDisallow: /")},
		{"merged-groups error 1", text(star + "Crawl-delay: 5\n\nUser-agent: Pest\nDisallow: /"), text(star + "Crawl-delay: 5\nDisallow:\nUser-agent: Pest\nDisallow: /")},
		{"merged-groups warning 1", text("User-agent: a\nSitemap: https://example.com/s\nUser-agent: b\nDisallow: /x"), text("User-agent: a\n# and\n\nUser-agent: b\nDisallow: /x")},
		{"merged-groups note 1", text("User-agent: a\nCrawl-delay: 5\n" + star + "Disallow: /x"), text("User-agent: a\nCrawl-delay: 5\nUser-agent: b\nCrawl-delay: 1")},
		{"star-rules-dropped warning 3", text(star + "Disallow: /a\nUser-agent: Googlebot\nAllow: /"), text(star + "Disallow: /a\nUser-agent: Googlebot\nDisallow: /a\nDisallow: /b")},
		{"star-rules-dropped note 3", text(star + "Disallow: /a\nUser-agent: Googlebot\nDisallow: /b"), text(star + "Disallow: /a\nUser-agent: AdsBot-Google\nDisallow: /b")},
		{"repeated-group note 3", text(star + "Disallow: /a\n" + star + "Disallow: /b"), text(star + star + "Disallow: /a")},
		{"repeated-group warning 3", text(star + "Allow: /\n" + star + "Disallow: /"), text(star + "Allow: /\nUser-agent: a\nDisallow: /")},
		{"site-blocked error 2", text(star + "Disallow: /"), text(star + "Disallow: /\nAllow: /$\nAllow: /assets/")},
		{"site-blocked error 2", text("User-agent: bingbot\nDisallow: *"), text("User-agent: GPTBot\nDisallow: *")},
		{"assets-blocked warning 2", text(star + "Disallow: /*.js$"), text(star + "Disallow: /*.json$\nDisallow: /old/*.js$")},
		{"never-matches warning 2", text(star + "Disallow: admin/"), text(star + "Disallow: *.pdf$")},
		{"never-matches warning 2", text(star + "Disallow: https://example.com/a"), text(star + "Disallow: /go?to=https://example.com/a")},
		{"never-matches warning 2", text(star + "Disallow: /my file"), text(star + "Disallow: /my%20file")},
		{"never-matches warning 2", text(star + "Disallow: /a/../b"), text(star + "Disallow: /*/../b")},
		{"dollar-inside note 2", text(star + "Disallow: /a$b"), text(star + "Disallow: /a$")},
		{"shadowed-rule warning 2", text(star + "Disallow: /a\nAllow: /a"), text(star + "Disallow: /a\nAllow: /a$")},
		{"shadowed-rule note 3", text(star + "Disallow: /a\nDisallow: /a"), text(star + "Disallow: /a\nDisallow: /A")},
		{"allow-loses note 2", text(star + "Allow: /*.css\nDisallow: /people/"), text(star + "Allow: /people/*.css\nDisallow: /people/")},
		{"assets-blocked warning 2", text(star + "Disallow: /_next/"), text(star + "Disallow: /_next/\nAllow: /_next/static/")},
		{"assets-blocked warning 2", text(star + "Disallow: /wp-content/"), text(star + "Disallow: /_\nDisallow: /wp-admin/")},
		{"assets-blocked note 2", text(star + "Disallow: /static/"), text(star + "Disallow: /static/pdf/\nDisallow: /j")},
		{"assets-blocked note 2", text(star + "Disallow: /*?"), text(star + "Disallow: /*?\nAllow: /*.js?")},
		{"assets-blocked note 2", text(star + "Disallow: /\nAllow: /$\nAllow: /shop/"), text(star + "Disallow: /\nAllow: /$\nAllow: /*.css")},
		{"sitemap-blocked warning 3", text(star + "Disallow: /*.xml\nSitemap: https://a.example/s.xml"), onSite("https://b.example", star+"Disallow: /*.xml\nSitemap: https://a.example/s.xml")},
		{"bad-sitemap warning 1", text("Sitemap: http://localhost:3000/s.xml"), onSite("http://localhost:3000", "Sitemap: http://localhost:3000/s.xml")},
		{"bad-sitemap warning 1", text("Sitemap: https://192.168.1.2/s.xml"), onSite("https://a.example", "Sitemap: https://b.example/s.xml")},
		{"placeholder warning 2", text(star + "Disallow: /{{ admin }}/"), text(star + "Disallow: /*{{url}}")},
		{"placeholder warning 2", text(star + "Disallow: /[locale]/a"), text(star + "Disallow: /*?filter[size]=")},
		{"placeholder warning 2", text(star + "Disallow: /users/:id/edit"), text(star + "Disallow: /wiki/Special:Search")},
		{"placeholder warning 1", text("Sitemap: https://${HOST}/s.xml"), text("Sitemap: https://[2001:4860::1]/s.xml")},
		{"comment-in-rule error 2", text(star + "Disallow: /#!/a/\nDisallow: /a/\nSitemap: https://example.com/s"), text(star + "Disallow: /a #!/b")},
		{"comment-in-rule warning 2", text(star + "Disallow: /a#b"), text(star + "Disallow: /a# and b")},
		{"wrong-crawler-name warning 1", text("User-agent: ChatGPT\nDisallow: /"), text("User-agent: ChatGPT\nUser-agent: GPTBot\nDisallow: /")},
		{"wrong-crawler-name note 1", text("User-agent: anthropic-ai\nDisallow: /"), text("User-agent: anthropic-ai\nUser-agent: ClaudeBot\nDisallow: /")},
		{"repeated-group warning 3", text("User-agent: a\nDisallow: /\nUser-agent: a\nDisallow:"), text("User-agent: a\nDisallow: /\nUser-agent: b\nDisallow:")},
		{"invisible-character error 1", text("ï»¿" + star + "Disallow: /a"), text("# ï»¿\n" + star)},
		{"bad-extension note 2", text(star + "Content-Signal: ai-train=false"), text(star + "Content-Signal: /blog/ ai-train=no, use=full")},
		{"bad-extension note 2", text(star + "Content-Usage: ai-train=n"), text(star + "Content-Usage: train-ai=n")},
		{"bad-extension note 1", text("Content-Signal: search=yes\n" + star), text("Clean-param: a&b /c\nLicense: https://example.com/l\n" + star)},
		{"bad-extension note 1", text("Clean-param: /c a"), text("Clean-param: a")},
		{"bad-extension note 1", text("License: /license.xml"), text("# License: MIT")},
		{"repeated-group note 3", text("User-agent: a\nDisallow: /\nUser-agent: a\nDisallow: /"), text(star + "Sitemap: https://example.com/s\n" + star + "Disallow: /a")},
		{"redundant-rule note 3", text(star + "Disallow: /a\nDisallow: /a/b/c"), text(star + "Disallow: /a\nAllow: /a/b\nDisallow: /a/b/c")},
		{"redundant-rule note 3", text(star + "Allow: /a\nAllow: /b"), text(star + "Allow: /\nDisallow:\nDisallow: /a")},
		{"secret-path note 2", text(star + "Disallow: /backup.sql"), text(star + "Disallow: /*.sql$\nDisallow: /wp-admin/\nDisallow: /user/password")},
		{"bad-sitemap warning 1", text("Sitemap: /sitemap.xml"), text("Sitemap: HTTP://example.com/sitemap.xml")},
		{"bad-sitemap warning 1", text("https://example.com/sitemap.xml\n" + star), text("# https://example.com/sitemap.xml")},
	} {
		covered[strings.Fields(tc.want)[0]] = true
		if got := summary(tc.raises); got != tc.want {
			t.Errorf("%.80q: got %q, want %q", tc.raises.File.Text(), got, tc.want)
		}
		if got := summary(tc.near); got != "" {
			t.Errorf("%.80q: got %q, want nothing", tc.near.File.Text(), got)
		}
		requireSound(t, tc.want, tc.raises)
	}
	for _, code := range lint.Codes() {
		if !covered[code] {
			t.Errorf("no case raises %s", code)
		}
	}
}

func TestMessagesNameTheCause(t *testing.T) {
	for file, want := range map[string]string{
		"# BEGIN Cloudflare Managed content\nUser-agent: GPTBot\nDisallow: /\n# END Cloudflare Managed Content\nUser-agent: GPTBot\nDisallow:": "in the settings of Cloudflare",
		"User-agent: OpenAI\nDisallow: /": "OAI-SearchBot, GPTBot, ChatGPT-User",
		star + "Crawl-delay: 80000":       "one request a day, or fewer. Bing documents at most 20 seconds",
	} {
		if findings := lint.Check(t.Context(), text(file)).Findings; len(findings) != 1 || !strings.Contains(findings[0].Message, want) {
			t.Errorf("%q: got %+v, want %q", file, findings, want)
		}
	}
}

func TestManyAlikeAreSummedUp(t *testing.T) {
	findings := lint.Check(t.Context(), text(star+strings.Repeat("Disallow /a\n", 3000))).Findings
	if len(findings) != 1 || len(findings[0].Alike) != 2999 || len(findings[0].Repairs) != 3000 {
		t.Errorf("got %d findings", len(findings))
	}
}

func TestUsualCMSRulesGetOnlyNotes(t *testing.T) {
	for _, rules := range []string{
		"Disallow: /wp-admin/\nAllow: /wp-admin/admin-ajax.php\nSitemap: https://example.com/wp-sitemap.xml",
		"Allow: /core/*.css$\nAllow: /core/*.js?\nDisallow: /core/\nDisallow: /web.config\nDisallow: /INSTALL.mysql.txt\nDisallow: /user/password",
		"Disallow: /collections/*%2B*\nDisallow: /collections/*%2b*\nDisallow: /cdn/wpm/*.js\nUser-agent: adsbot-google\nDisallow: /checkout\n" +
			"User-agent: MJ12bot\nCrawl-delay: 10\n\nUser-agent: Pinterest\nCrawl-delay: 1",
	} {
		if got := summary(text(star + rules)); strings.Contains(got, "warning") || strings.Contains(got, "error") || strings.Contains(got, "secret") {
			t.Errorf("%q: %s", rules, got)
		}
	}
}

// requireSound holds each example against the matcher, and removes all the
// rules that are called redundant.
func requireSound(t *testing.T, name string, in lint.Input) lint.Report {
	t.Helper()
	report := lint.Check(t.Context(), in)
	var removals []edit.Change
	for _, f := range report.Findings {
		if e := f.Example; e != nil {
			c, err := crawler.Identify(e.Agent)
			verdict := c.Policy(in.File).Decide(string(e.Path))
			shown := verdict.Allowed == e.Allowed && verdict.Line() == e.Line
			switch f.Code {
			case "star-rules-dropped":
				shown = shown && verdict.Allowed && !crawler.Anyone().In(c.Reading).Policy(in.File).Decide(string(e.Path)).Allowed
			case "site-blocked", "assets-blocked", "sitemap-blocked", "allow-loses", "merged-groups":
				shown = shown && !verdict.Allowed
			case "shadowed-rule":
				shown = shown && slices.ContainsFunc(c.Policy(in.File).Explain(string(e.Path)).Matches[1:], func(r *robots.Rule) bool { return r.Line == f.Line })
			}
			if err != nil || !shown {
				t.Errorf("%s: %s is not shown by %+v: %v", name, f.Code, e, err)
			}
		}
		if f.Code == "redundant-rule" {
			for _, line := range append(f.AlikeLines(), f.Line) {
				removals = append(removals, edit.Delete(in.File, line))
			}
		}
	}
	if len(removals) > 0 {
		if result := diff.New(in.File, robots.Parse(edit.Apply(in.File, removals...)), diff.Options{}).Prove(t.Context()); len(result.Changes) > 0 {
			t.Errorf("%s: removing the redundant rules changes %s", name, result.Changes[0].Path)
		}
	}
	return report
}

func TestRandomFilesAreJudgedSoundly(t *testing.T) {
	random := testenv.NewRandom(1)
	for range 500 {
		file := random.File()
		if requireSound(t, file, text(file)).Undecided {
			t.Errorf("undecided:\n%s", file)
		}
	}
}

func TestRealFiles(t *testing.T) {
	files := testenv.RealFiles(t)
	worst := map[lint.Severity]int{}
	for _, file := range files {
		report := requireSound(t, file.Name, text(file.Text))
		if report.Undecided {
			t.Errorf("%s is undecided", file.Name)
		}
		if len(report.Findings) > 0 {
			worst[report.Findings[0].Severity]++
		}
		once := lint.RepairAll(t.Context(), text(file.Text), nil).File.Text()
		if once != file.Text && lint.RepairAll(t.Context(), text(once), nil).File.Text() != once {
			t.Errorf("%s changes again on a second fix", file.Name)
		}
	}
	t.Logf("of %d files, %d have an error and %d more a warning", len(files), worst[lint.Error], worst[lint.Warning])
	if worst[lint.Error]*10 > len(files) || (worst[lint.Error]+worst[lint.Warning])*10 > 3*len(files) {
		t.Error("that is too many")
	}
	for site, want := range map[string]string{"bitbucket.org": "merged-groups", "docs.oracle.com": "too-large error"} {
		if got := summary(text(testenv.Real(t, site))); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", site, got, want)
		}
	}
	if got := summary(text(testenv.Real(t, "www.myvue.com"))); got != "utf16 error 0" {
		t.Errorf("www.myvue.com: got %s", got)
	}
}

func TestRepairAll(t *testing.T) {
	const unchanged = ""
	for before, want := range map[string]string{
		"User-agent: * Disallow: /a Allow: /a/b # c\r\n":                                          "User-agent: *\r\nDisallow: /a\r\nAllow: /a/b # c\r\n",
		star + "  Disalow:\u00A0admin/ # \xff\n":                                                  star + "  Disallow: /admin/ # \xff\n",
		star + "Disallow /a\nDisallow: /b/ /c\nDisallow: /d e.pdf":                                star + "Disallow: /a\nDisallow: /b/\nDisallow: /c\nDisallow: /d%20e.pdf",
		star + "Disallow: /wp-content /uploads\nDisallow: /private old":                           unchanged,
		star + "Disallow: https://staging.example.com/shop/":                                      unchanged,
		star + "Disallow: https://cdn.example/x\nSitemap: https://cdn.example/s":                  unchanged,
		star + "Disallow: /caf\u00A0e/\nDisallow: /a\u200Bb\nAllow: /\u00A0\nAllow: /voilÃ\u00A0": unchanged,
		star + "Disallow: /a/\u00A0\nDis\u200Ballow:\u00A0/b\u00A0c":                              star + "Disallow: /a/\nDisallow: /b\u00A0c",
		star + ";Disallow: /a\n//Disallow: /b\nDallow: /c\nDisavow: /d\n-Allow: /e":               unchanged,
		star + "Disallow everything\nSitemap below\nUser-agent rules":                             unchanged,
		star + "Disallow: Allow: /a\nDisallow: /shallow: /b\nDisallow: /c allow: never":           unchanged,
		star + "Disallow: /a/Disallow: /b/":                                                       star + "Disallow: /a/\nDisallow: /b/",
		star + "Disallow: sessionid\nDisallow: http//example.com/a":                               unchanged,
		"User-agent: a\nCrawl-delay: 5\nUser-agent: b\nDisallow: /x":                              unchanged,
		"\xFF\xFE#\x00\x00\xD8": unchanged,
		star + "Disallow: https://old.example.com\nDisallow: example.com/a":            unchanged,
		star + "Disallow: /wiki/Sitemap:\nDisallow: /shallow:/\nDisallow: /検索\u3000結果": unchanged,
		star + "DisallowAITraining: /a\nUser-agent GPTBot Disallow: /x":                unchanged,
		star + "Disallow: https://a.example/x\nSitemap: https://b.example/s":           unchanged,
		star + "Disallow: /a is not for you\nDisallow: .pdf":                           unchanged,
		star + "Crawl-delay: 5\n\nUser-agent: Pest\nDisallow: /":                       star + "Crawl-delay: 5\nDisallow:\n\nUser-agent: Pest\nDisallow: /",
		"\xFF\xFE#\x00\xE9\x00": "#é",
	} {
		if fix := lint.RepairAll(t.Context(), text(before), nil); fix.File.Text() != cmp.Or(want, before) || len(fix.Held) > 0 {
			t.Errorf("%q: got %q, held %v; want %q", before, fix.File.Text(), fix.Held, want)
		}
	}
}

func TestAFullURLIsRepairedOnlyOnItsOwnSite(t *testing.T) {
	in := text(star + "Disallow: https://example.com/a?b\nDisallow: https://staging.example.com/c")
	in.Site = "https://example.com"
	if got := lint.RepairAll(t.Context(), in, nil).File.Text(); got != star+"Disallow: /a?b\nDisallow: https://staging.example.com/c" {
		t.Errorf("got %q", got)
	}
}

func TestRepairsLeaveTheHomePageAllowed(t *testing.T) {
	fix := lint.RepairAll(t.Context(), text(star+"Disalow: /a\nDsiallow: /\nDsiallow: b/\n"), []string{"never-matches"})
	if want := star + "Disallow: /a\nDsiallow: /\nDisallow: b/\n"; fix.File.Text() != want {
		t.Errorf("got %q, want %q", fix.File.Text(), want)
	}
	if len(fix.Held) != 1 || fix.Held[0].Line != 3 || fix.Held[0].Code != "misspelt-key" || fix.Held[0].Crawler != "Googlebot" {
		t.Errorf("held %+v", fix.Held)
	}
}

func FuzzLint(f *testing.F) {
	random := testenv.NewRandom(2)
	for range 6 {
		f.Add(random.File())
	}
	f.Add("User agent: * Disallow: a b\nCrawl-delay 5\n\u00a0User-agent: Google*, x\nAllow /*.js\nNoindex: /\nhttp://a/")
	f.Fuzz(func(t *testing.T, file string) {
		requireSound(t, file, text(file))
		once := lint.RepairAll(t.Context(), text(file), nil).File.Text()
		if twice := lint.RepairAll(t.Context(), text(once), nil).File.Text(); twice != once {
			t.Errorf("one fix gives %q, and a second %q", once, twice)
		}
	})
}

func BenchmarkRealFiles(b *testing.B) {
	files := testenv.RealFiles(b)
	b.Run("all", func(b *testing.B) {
		for b.Loop() {
			for _, file := range files {
				lint.Check(b.Context(), text(file.Text))
			}
		}
	})
	for _, site := range []string{"docs.oracle.com", "www.smugmug.com", "www.aeroflot.ru", "www.etsy.com", "www.24hourfitness.com"} {
		b.Run(site, func(b *testing.B) {
			file := testenv.Real(b, site)
			for b.Loop() {
				lint.Check(b.Context(), text(file))
			}
		})
	}
}

func Example() {
	file := robots.Parse("User-agent: *\nCrawl-delay: 5\n\nUser-agent: PestBot\nDisallow: /\n")
	for _, f := range lint.Check(context.Background(), lint.Input{File: file}).Findings {
		fmt.Println(f.Line, f.Severity, f.Code, f.Example.Agent, f.Example.Path)
	}
	// Output: 1 error merged-groups Googlebot /
}
