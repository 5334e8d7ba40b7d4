package words_test

import (
	"strings"
	"testing"

	"robotsview/internal/output/words"
	"robotsview/internal/source"
	"robotsview/robots/crawler"
)

func TestExplanationSays(t *testing.T) {
	d := source.FromText("", `User-agent: *
Crawl-delay: 2.5
Content-Signal: ai-train=no
Disallow: /a
Disalow: /typo
Allow: /a/index.html
Disallow: /tie
Allow: /tie
Clean-param: ref /a

User-agent: msnbot
Disallow: /m
`)
	for _, tc := range []struct{ agent, path, want string }{
		{"Googlebot", "/a", "Crawl-delay (line 2): 2.5 seconds between requests, which Google ignores."},
		{"Googlebot", "/a", "Content-Signal (line 3): ai-train=no"},
		{"YandexBot", "/a", "Clean-param (line 9): ref /a"},
		{"Googlebot", "/a/", "Google allows its folder too"},
		{"Googlebot", "/tie", "Allow wins a tie"},
		{"Googlebot", "/A", "the letter case differs"},
		{"Googlebot", "/en-GB/tie", "would match without the language prefix"},
		{"Googlebot", "/typo", "under Standard rules, Bing's rules and Yandex's rules, this is allowed"},
		{"AdsBot-Google", "/a", "* never applies to it"},
		{"bingbot", "/a", "Assumed, not confirmed: bingbot falls back to msnbot."},
		{"bingbot", "/a", "matches, but the * group does not apply"},
		{"Bytespider", "/a", "Assumed, not confirmed: Bytespider obeys robots.txt, obeys *"},
		{"Perplexity-User", "/a", "ignores robots.txt"},
		{"Google-Extended", "/a", "a preference about AI training"},
		{"__usage_ai-training", "/a", "states no AI training preference"},
		{"gogglebot", "/a", "Did you mean Googlebot?"},
		{"GPTBot", "/robots.txt", "always allowed"},
	} {
		target, _ := d.Resolve(tc.path)
		var text strings.Builder
		for _, line := range words.Explanation(d.Ask(crawler.Named(tc.agent), target), 200) {
			text.WriteString(line.String() + "\n")
		}
		if !strings.Contains(text.String(), tc.want) {
			t.Errorf("%s, %s: no %q in\n%s", tc.agent, tc.path, tc.want, text.String())
		}
	}
}
