package amend_test

import (
	"slices"
	"strings"
	"testing"

	"robotsview/internal/test/testenv"
	"robotsview/robots"
	"robotsview/robots/amend"
	"robotsview/robots/crawler"
	"robotsview/robots/lint"
)

// asked is the verdict that plain prefixes ask for: the longest decides.
func asked(request newFlags, path string) (allowed bool) {
	longest := func(prefixes []string) (length int) {
		for _, prefix := range prefixes {
			if strings.HasPrefix(path, prefix) {
				length = max(length, len(prefix))
			}
		}
		return length
	}
	return longest(request.Allow) >= longest(request.Block)
}

func TestGivesTheVerdictsAskedFor(t *testing.T) {
	random := testenv.NewRandom(1)
	for range 300 {
		var request newFlags
		for _, path := range []string{"/", "/a", "/a/", "/a/b", "/b?", "/é"} {
			switch random.IntN(5) {
			case 0:
				request.Block = append(request.Block, path)
			case 1:
				request.Allow = append(request.Allow, path)
			}
		}
		for range random.IntN(3) {
			request.BlockCrawlers = append(request.BlockCrawlers, random.Pick("training", "ai-search", "FooBot", "Googlebot", "msnbot", "gptbot"))
		}
		text, err := request.write(t)
		if err != nil {
			t.Fatalf("%+v: %v", request, err)
		}
		file := robots.Parse(text)
		for _, token := range []string{"Googlebot", "Applebot", "bingbot", "YandexBot", "GPTBot", "Google-Extended", "PerplexityBot", "FooBot", "*"} {
			c := crawler.Named(token)
			shut := slices.ContainsFunc(request.BlockCrawlers, func(name string) bool { return c.Is(name) || c.Serves(crawler.Purpose(name)) })
			for _, reading := range robots.ReadingsInUse() {
				for _, path := range []string{"/", "/a", "/ab", "/a/", "/a/bc", "/b", "/b?c", "/é"} {
					if got := c.In(reading).Policy(file).Decide(path).Allowed; got != (!shut && asked(request, path)) {
						t.Fatalf("%+v: %s in %s gets %v for %s\n%s", request, token, reading, got, path, text)
					}
				}
			}
		}
		closes := slices.Contains(request.Block, "/") || slices.Contains(request.BlockCrawlers, "Googlebot")
		for _, f := range lint.Check(t.Context(), lint.Input{File: file}).Findings {
			if f.Severity > lint.Note && (f.Code != "site-blocked" && f.Code != "home-blocked" || !closes) {
				t.Fatalf("%+v: %s\n%s", request, f.Message, text)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	for want, request := range map[string]newFlags{
		"line break":        {Block: []string{"/a\nDisallow: /"}},
		"comment":           {Allow: []string{"/a#b"}},
		"starts with /":     {Block: []string{"https://example.com/a"}},
		"no spaces":         {Block: []string{"/a b"}},
		"empty":             {Block: []string{""}},
		"matches nothing":   {Block: []string{"/a/../b"}},
		"both":              {Block: []string{"/a"}, Allow: []string{"/a"}},
		"never wins":        {Block: []string{"/a**"}, Allow: []string{"/ab"}},
		"one full URL":      {Sitemaps: []string{"/sitemap.xml"}},
		"no crawler's":      {BlockCrawlers: []string{"a, b"}},
		"also name Googleb": {BlockCrawlers: []string{"Googlebot2"}},
		"--block /":         {BlockCrawlers: []string{"*"}},
	} {
		if _, err := request.write(t); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", request, err, want)
		}
	}
}

type newFlags struct{ Block, Allow, BlockCrawlers, Sitemaps []string }

func (f newFlags) write(t *testing.T) (string, error) {
	t.Helper()
	ban, err := amend.Crawlers(f.BlockCrawlers, robots.Parse(""))
	if err != nil {
		return "", err
	}
	result, err := amend.New(t.Context(), amend.Request{Ban: ban, Block: f.Block, Allow: f.Allow, Sitemaps: f.Sitemaps})
	if err != nil {
		return "", err
	}
	return result.File.Text(), nil
}
