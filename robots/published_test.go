package robots_test

import (
	"strings"
	"testing"

	"robotsview/internal/weburl"
	"robotsview/robots"
)

// These tests hold the examples that RFC 9309, Google's documentation and
// the 1996 draft publish.

// expect checks paths, separated by spaces, that must be open and closed.
func expect(t *testing.T, text, agent string, reading *robots.Reading, open, closed string) {
	t.Helper()
	for want, paths := range map[string]string{"allowed": open, "blocked": closed} {
		for path := range strings.FieldsSeq(paths) {
			if got := answer(t, robots.Parse(text), agent, reading, path); !strings.HasPrefix(got, want) {
				t.Errorf("%s, %s in %q: %s, want %s", agent, path, text, got, want)
			}
		}
	}
}

func blocking(pattern string) string { return "User-agent: *\nDisallow: " + pattern }

func TestRFCEncodingExamples(t *testing.T) {
	for pattern, paths := range map[string]string{
		"/foo/bar?baz=quz":           "/foo/bar?baz=quz",
		"/foo/bar/ツ":                 "/foo/bar/ツ /foo/bar/%E3%83%84",
		"/foo/bar/%E3%83%84":         "/foo/bar/ツ /foo/bar/%e3%83%84",
		"/foo/bar/%62%61%7A":         "/foo/bar/baz /foo/bar/%62%61%7A",
		"/foo/bar/baz":               "/foo/bar/%62%61%7A",
		"/path/file-with-a-%2A.html": "/path/file-with-a-*.html /path/file-with-a-%2A.html",
		"/path/foo-%24":              "/path/foo-$ /path/foo-$x",
	} {
		expect(t, blocking(pattern), "foobot", robots.RFC9309, "/foo/bar /path/file-with-a-b.html /path/foo-", paths)
	}
	// The RFC's table encodes the colon and slashes here. Crawlers do not.
	expect(t, blocking("/foo/bar?baz=https://foo.bar"), "foobot", robots.RFC9309,
		"/foo/bar?baz=https%3A%2F%2Ffoo.bar", "/foo/bar?baz=https://foo.bar")
}

func TestRFCGroupExamples(t *testing.T) {
	const file = `User-Agent: *
Disallow: *.gif$
Disallow: /example/
Allow: /publications/

User-Agent: foobot
Disallow:/
Allow:/example/page.html
Allow:/example/allowed.gif

User-Agent: barbot
User-Agent: bazbot
Disallow: /example/page.html

User-Agent: quxbot
`
	expect(t, file, "*", nil, "/ /publications/ /publications/a.gif", "/example/ /a.gif")
	expect(t, file, "foobot", nil, "/example/page.html /example/allowed.gif /robots.txt", "/ /publications/")
	expect(t, file, "barbot", nil, "/example/ /a.gif", "/example/page.html")
	expect(t, file, "bazbot", nil, "/example/ /a.gif", "/example/page.html")
	expect(t, file, "quxbot", nil, "/example/page.html /a.gif", "")
	expect(t, "User-Agent: foobot\nAllow: /example/page/\nDisallow: /example/page/disallowed.gif", "foobot", nil,
		"/example/page/", "/example/page/disallowed.gif")
}

func TestGoogleScopeExamples(t *testing.T) {
	for _, tc := range []struct{ file, covers, leaves string }{
		{"https://example.com", "https://example.com/ https://example.com/folder/file HTTPS://EXAMPLE.COM",
			"https://other.example.com/ http://example.com/ https://example.com:8181/"},
		{"https://www.example.com", "https://www.example.com/",
			"https://example.com/ https://shop.www.example.com/ https://www.shop.example.com/"},
		{"https://www.exämple.com", "https://www.exämple.com/ https://www.xn--exmple-cua.com/", "https://www.example.com/"},
		{"ftp://example.com", "ftp://example.com/ ftp://example.com:21/", "https://example.com/"},
		{"https://212.96.82.21", "https://212.96.82.21/", "https://example.com/"},
		{"https://example.com:443", "https://example.com:443/ https://example.com/", "https://example.com:444/"},
		{"https://example.com:8181", "https://example.com:8181/", "https://example.com/"},
	} {
		var resolver weburl.Resolver
		site, _ := resolver.Resolve(tc.file + "/robots.txt")
		for want, urls := range map[bool]string{true: tc.covers, false: tc.leaves} {
			for url := range strings.FieldsSeq(urls) {
				if target, err := resolver.Resolve(url); err != nil || target.GovernedBy(site.Origin) != want {
					t.Errorf("%s governs %s: want %v (%v)", tc.file, url, want, err)
				}
			}
		}
	}
}

func TestGooglePatternExamples(t *testing.T) {
	for _, tc := range []struct{ patterns, matches, misses string }{
		{"/ /*", "/ /a /a/b?c", ""},
		{"/$", "/", "/a /?a"},
		{"/fish /fish*", "/fish /fish.html /fish/salmon.html /fishheads /fishheads/yummy.html /fish.php?id=anything",
			"/Fish.asp /catfish /?id=fish /desert/fish"},
		{"/fish/", "/fish/ /fish/?id=anything /fish/salmon.htm", "/fish /fish.html /animals/fish/ /Fish/Salmon.asp"},
		{"/*.php", "/index.php /filename.php /folder/filename.php /folder/filename.php?parameters /folder/any.php.file.html /filename.php/",
			"/ /windows.PHP"},
		{"/*.php$", "/filename.php /folder/filename.php", "/filename.php?parameters /filename.php/ /filename.php5 /windows.PHP"},
		{"/fish*.php", "/fish.php /fishheads/catfish.php?parameters", "/Fish.PHP"},
	} {
		for pattern := range strings.FieldsSeq(tc.patterns) {
			expect(t, blocking(pattern), "Googlebot", nil, tc.misses, tc.matches)
		}
	}
}

func TestGooglePrecedenceExamples(t *testing.T) {
	for _, tc := range []struct{ allow, disallow, open, closed string }{
		{"/p", "/", "/page", ""},
		{"/folder", "/folder", "/folder/page", ""},
		{"/page", "/*.htm", "", "/page.htm"},
		{"/page", "/*.ph", "/page.php5", ""},
		{"/$", "/", "/", "/page.htm"},
	} {
		expect(t, blocking(tc.disallow)+"\nAllow: "+tc.allow, "Googlebot", nil, tc.open, tc.closed)
	}
}

func TestGoogleGroupExamples(t *testing.T) {
	three := "user-agent: googlebot-news\ndisallow: /1\nuser-agent: *\ndisallow: /2\nuser-agent: googlebot/1.2\ndisallow: /3"
	expect(t, three, "Googlebot-News", nil, "/2 /3", "/1")
	expect(t, three, "Googlebot", nil, "/1 /2", "/3")
	expect(t, three, "Storebot-Google", nil, "/1 /3", "/2")

	merged := "user-agent: googlebot-news\ndisallow: /fish\nuser-agent: *\ndisallow: /carrots\nuser-agent: googlebot-news*\ndisallow: /shrimp"
	expect(t, merged, "Googlebot-News", nil, "/carrots", "/fish /shrimp")

	joined := "user-agent: a\nsitemap: https://example.com/sitemap.xml\n\nuser-agent: b\ndisallow: /"
	expect(t, joined, "a", robots.Google, "", "/")
	expect(t, joined, "b", robots.Google, "", "/")

	four := "user-agent: a\ndisallow: /c\n\nuser-agent: b\ndisallow: /d\n\nuser-agent: e\nuser-agent: f\ndisallow: /g\n\nuser-agent: h"
	if groups := robots.Parse(four).View(robots.Google).Groups; len(groups) != 4 {
		t.Errorf("got %d groups, want 4", len(groups))
	}
}

func TestDraft1996Examples(t *testing.T) {
	for _, tc := range []struct{ pattern, matches, misses string }{
		{"/tmp", "/tmp /tmp.html /tmp/a.html", ""},
		{"/tmp/", "/tmp/ /tmp/a.html", "/tmp"},
		{"/a%3cd.html", "/a%3cd.html /a%3Cd.html", ""},
		{"/%7ejoe/", "/~joe/", ""},
		{"/~joe/", "/%7Ejoe/", ""},
		{"/a%2fb.html", "/a%2Fb.html", "/a/b.html"},
		{"/a/b.html", "/a/b.html", "/a%2fb.html"},
	} {
		expect(t, blocking(tc.pattern), "*", robots.Draft1996, tc.misses, tc.matches)
	}
	const (
		site = `User-agent: unhipbot
Disallow: /

User-agent: webcrawler
User-agent: excite
Disallow:

User-agent: *
Disallow: /org/plans.html
Allow: /org/
Allow: /serv
Allow: /~mak
Disallow: /
`
		public  = " /server.html /services/fast.html /services/slow.html /org/about.html /%7Emak/mak.html"
		private = " / /index.html /orgo.gif /org/plans.html /%7Ejim/jim.html"
	)
	expect(t, site, "unhipbot", robots.Draft1996, "/robots.txt", public+private)
	expect(t, site, "webcrawler", robots.Draft1996, public+private, "")
	expect(t, site, "excite", robots.Draft1996, public+private, "")
	expect(t, site, "other", robots.Draft1996, "/robots.txt"+public, private)
}
