package edit_test

import (
	"strings"
	"testing"

	"robotsview/internal/test/testenv"
	"robotsview/robots"
	"robotsview/robots/crawler"
	"robotsview/robots/diff"
	"robotsview/robots/edit"
)

func TestOtherBytesStay(t *testing.T) {
	file := robots.Parse("\uFEFFa: 1\r\n# \xff\rb: 2")
	toggled, _ := edit.Toggle(file, 1)
	for want, change := range map[string]edit.Change{
		"\uFEFFx\r\ny\r\n# \xff\rb: 2":    edit.Replace(file, 1, "x", "y"),
		"\uFEFFx\r\na: 1\r\n# \xff\rb: 2": edit.InsertAfter(file, 0, "x"),
		"\uFEFFa: 1\r\n# \xff\rb: 2\rx\r": edit.InsertAfter(file, 3, "x"),
		"\uFEFF# \xff\rb: 2":              edit.Delete(file, 1),
		"\uFEFF# a: 1\r\n# \xff\rb: 2":    toggled,
	} {
		if got := edit.Apply(file, change); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestToggle(t *testing.T) {
	for text, reversible := range map[string]bool{"  Disallow: /a # why": true, "Noindex: /a": true, "# just words": false, " ": false} {
		file := robots.Parse(text)
		off, ok := edit.Toggle(file, 1)
		if ok != reversible {
			t.Errorf("%q: can toggle is %v", text, ok)
		}
		file = robots.Parse(edit.Apply(file, off))
		if ok {
			if on, _ := edit.Toggle(file, 1); edit.Apply(file, on) != text {
				t.Errorf("%q comes back as %q", text, edit.Apply(file, on))
			}
		}
	}
}

func TestSetVerdict(t *testing.T) {
	const star = "User-agent: *\n"
	for _, tc := range []struct {
		name, text, agent string
		request           edit.PathRequest
		want              string
	}{
		{"empty file", "", "*", edit.PathRequest{Path: "/a"}, star + "Disallow: /a$\n"},
		{"above the winner", star + "Disallow: /x\nDisallow: /\n", "Googlebot", edit.PathRequest{Path: "/a", Allow: true},
			star + "Disallow: /x\nAllow: /a$\nDisallow: /\n"},
		{"long enough", star + "Allow: /*a*b*\n", "Googlebot", edit.PathRequest{Path: "/a/b"}, star + "Disallow: /a/**b$\nAllow: /*a*b*\n"},
		{"its opposite gives way", star + "Allow: /a$\n", "Googlebot", edit.PathRequest{Path: "/a"}, star + "Disallow: /a$\n"},
		{"alone, out of *", star + "Crawl-delay: 2\nDisallow: /x\n", "GPTBot", edit.PathRequest{Path: "/a", Alone: true},
			star + "Crawl-delay: 2\nDisallow: /x\n\nUser-agent: GPTBot\nCrawl-delay: 2\nDisallow: /a$\nDisallow: /x\n"},
		{"alone, before a group without rules", "User-agent: a\nUser-agent: b\nDisallow: /x\nUser-agent: c\n", "a", edit.PathRequest{Path: "/a", Alone: true},
			"User-agent: a\nDisallow: /a$\nDisallow: /x\n\nUser-agent: b\nDisallow: /x\nUser-agent: c\n"},
		{"cannot win", star + "Allow: /a\n", "YandexBot", edit.PathRequest{Path: "/a"}, `no rule can beat "Allow: /a"`},
		{"always allowed", star, "GPTBot", edit.PathRequest{Path: "/robots.txt"}, "under Standard rules, /robots.txt is always allowed"},
	} {
		tc.request.Crawler = crawler.Named(tc.agent)
		got, err := edit.SetVerdict(robots.Parse(tc.text), tc.request)
		if err == nil && got != tc.want || err != nil && !strings.HasPrefix(err.Error(), tc.want) {
			t.Errorf("%s: got %q, %v; want %q", tc.name, got, err, tc.want)
		}
	}
}

func TestANewGroupTouchesNoOneElse(t *testing.T) {
	random := testenv.NewRandom(1)
	for range 1500 {
		file := robots.Parse(strings.ReplaceAll(random.File(), "Disallow:", random.Pick("Disallow:", "Disallow:", "Disalow:")))
		c := crawler.Named(random.Pick("FooBot", "bingbot", "GPTBot", "Storebot-Google"))
		path := robots.NormalizePath(random.Join(4, "a", "b", "/", "?"))
		request := edit.PathRequest{Crawler: c, Path: path, Allow: !c.Policy(file).Decide(string(path)).Allowed, Alone: true}
		text, err := edit.SetVerdict(file, request)
		if err != nil {
			t.Fatalf("%+v: %v\n%s", request, err, file.Text())
		}
		for _, change := range diff.New(file, robots.Parse(text), diff.Options{}).Prove(t.Context()).Changes {
			if len(change.Crawlers) > 1 || !change.Crawlers[0].Is(c.Token) || change.New.Allowed != request.Allow {
				t.Fatalf("%s for %s also changes %s for %s:\n%s---\n%s", path, c.Token, change.Path, change.Crawlers[0].Token, file.Text(), text)
			}
		}
	}
}
