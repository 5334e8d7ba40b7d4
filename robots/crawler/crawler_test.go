package crawler_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"robotsview/internal/test/testenv"
	"robotsview/robots"
	"robotsview/robots/crawler"
)

func TestTableIsWellFormed(t *testing.T) {
	facts := []crawler.Fact{crawler.Yes, crawler.No, crawler.Partly, crawler.Unknown}
	purposes := append(crawler.Purposes(), crawler.TrainingControl, crawler.Other)
	evidence := []crawler.Evidence{crawler.OperatorsWord, crawler.SecondHand, crawler.Unconfirmed}
	seen := map[string]bool{}
	for _, c := range crawler.All() {
		valid := c.Known() && c.Reading != nil && slices.Contains(purposes, c.Purpose) &&
			slices.Contains(facts, c.ObeysStar) && slices.Contains(facts, c.ObeysRobots) && slices.Contains(facts, c.CrawlDelay) &&
			slices.Contains(evidence, c.Evidence) && strings.HasPrefix(c.Source, "http")
		if !valid || seen[strings.ToLower(c.Token)] {
			t.Errorf("bad or repeated row: %+v", c)
		}
		seen[strings.ToLower(c.Token)] = true
		if c.Policy(robots.Parse("User-agent: " + c.Token + "\nDisallow: /")).Decide("/").Allowed {
			t.Errorf("%s cannot be named in its own reading", c.Token)
		}
	}
}

func TestIdentify(t *testing.T) {
	for text, want := range map[string]string{
		"gptBOT":        "GPTBot",
		"*":             "*",
		"Foo Bar":       "Foo Bar",
		"Googlebot/2.1": "Googlebot",
		"User-Agent: Mozilla/5.0 (compatible; bingbot/2.0)":                             "bingbot",
		"Mozilla/5.0 (compatible; adidxbot/2.0; +http://www.bing.com/bingbot.htm)":      "adidxbot",
		"Mozilla/5.0 (compatible; NewBot/1.0; +https://example.com/like-googlebot)":     "NewBot",
		"Mozilla/5.0 (X11; Linux) AppleWebKit/537.36 Chrome/1 Safari/5 Newfetch/2.0":    "Newfetch",
		"Mozilla/5.0 (compatible; Linux x86_64; Mail.RU_Bot/2.0; +http://example.com/)": "Mail.RU_Bot",
		"Odd web spider/4.0(+http://example.com/)":                                      "Odd web spider",
		"Mozilla/5.0 (compatible; Oddity; +mailto:googlebot@example.com)":               "Oddity",
		"Mozilla/5.0 (compatible; MSIE 9.0; Windows NT 6.1; Trident/5.0); 360Spider":    "360Spider",
		"curl/8.1":                      "curl",
		"TelegramBot (like TwitterBot)": "TelegramBot",
		"Screaming Frog SEO Spider/5.1": "Screaming Frog SEO Spider",
	} {
		if got, err := crawler.Identify(text); err != nil || got.Token != want {
			t.Errorf("%q: got %q, %v; want %q", text, got.Token, err, want)
		}
	}
	for _, text := range []string{"", " ", "/cart", "Googlebot,bingbot", "bot/1.0", "Mozilla/5.0 (compatible; web spider/2)",
		"Mozilla/5.0 (Linux; Android 9; CUBOT X19) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/90.0 Mobile Safari/537.36 Vivaldi/4.0",
		"Mozilla/4.0 (compatible; MSIE 8.0; Windows NT 6.1; Trident/4.0)"} {
		if got, err := crawler.Identify(text); err == nil {
			t.Errorf("%q was taken for %q", text, got.Token)
		}
	}
}

func TestIdentifyEveryPublishedHeader(t *testing.T) {
	table := testenv.Read(t, testenv.Dir(t, "..", "reference", "crawlers.tsv"))
	for _, row := range strings.Split(strings.TrimSpace(table), "\n")[1:] {
		cells := strings.Split(row, "\t")
		token, header := cells[0], cells[7]
		if header == "none" || header == "unknown" {
			header = token
		}
		if got, _ := crawler.Identify(header); got.Token != token || !got.Known() {
			t.Errorf("%q: got %q, want %q", header, got.Token, token)
		}
	}
}

func TestSuggest(t *testing.T) {
	for token, want := range map[string]string{
		"gogglebot": "Googlebot", "GTPBot": "GPTBot", "google": "Googlebot", "claude-bot": "ClaudeBot",
		"Googlebot": "", "ExampleBot": "", "FooBot": "", "*": "",
	} {
		if got := crawler.Named(token).Suggest(); got != want {
			t.Errorf("%q: got %q, want %q", token, got, want)
		}
	}
}

func TestRosters(t *testing.T) {
	file := robots.Parse("User-agent: *\nUser-agent: googlebot/2\nUser-agent: Web Copier\nUser-agent: GOOGLEBOT*\nUser-agent: *bot\nUser-agent:")
	if got := crawler.Tokens(crawler.NamedIn(file)); !slices.Equal(got, []string{"Googlebot", "Web Copier"}) {
		t.Errorf("named: %q", got)
	}
	if got := crawler.Tokens(crawler.Everyone(file))[len(crawler.All()):]; !slices.Equal(got, []string{"Web Copier", "*"}) {
		t.Errorf("after the known ones: %q", got)
	}
	if got := crawler.Tokens(crawler.NamedInPassing(nil, file)); !slices.Equal(got, []string{"Web", "GOOGLEBOT*", "*bot"}) {
		t.Errorf("unintended: %q", got)
	}
}

func ExampleCrawler_Policy() {
	file := robots.Parse("User-agent: Googlebot\nDisallow: /a\n\nUser-agent: *\nDisallow: /b\n")
	for _, token := range []string{"Googlebot-Image", "bingbot", "AdsBot-Google"} {
		fmt.Printf("%s follows %q\n", token, crawler.Named(token).Policy(file).Token)
	}
	// Output:
	// Googlebot-Image follows "Googlebot"
	// bingbot follows "*"
	// AdsBot-Google follows ""
}
