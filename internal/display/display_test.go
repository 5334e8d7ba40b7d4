package display_test

import (
	"encoding/json"
	"strings"
	"testing"

	"robotsview/internal/display"
	"robotsview/internal/source"
	"robotsview/internal/testenv"
	"robotsview/robots/crawler"
)

func TestSafe(t *testing.T) {
	for text, want := range map[string]string{
		"plain \\ é 日本":              "plain \\ é 日本",
		"\x1b[2J\x07\t\x7f":          `\x1b[2J\x07\x09\x7f`,
		"a\u202eb\u200b\u00a0\u009b": `a\u202eb\u200b\u00a0\u009b`,
		"\xff\xc3\uFFFD\u3164":       `\xff\xc3` + "\uFFFD" + `\u3164`,
	} {
		if got := display.Safe(text); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestIsPlainSeesEveryByteInEveryPlace(t *testing.T) {
	for c := range 256 {
		want := c >= ' ' && c <= '~' && c != '"' && c != '\\'
		for at := range 11 {
			text := []byte("~ !#[]abcde")
			if text[at] = byte(c); display.IsPlain(string(text)) != want {
				t.Fatalf("%q: want %v", text, want)
			}
		}
	}
}

func TestJSONIsSafeAndExact(t *testing.T) {
	const text = "<a&b>\x1b\x7f\u009b\u202e\U000e0041é"
	var back string
	encoded := display.JSON(text)
	if err := json.Unmarshal([]byte(encoded), &back); err != nil || back != text || display.Safe(encoded) != encoded {
		t.Errorf("got %s, which reads as %q, %v", encoded, back, err)
	}
}

func TestLinesKeepToTheirWidth(t *testing.T) {
	random := testenv.NewRandom(1)
	for range 2000 {
		var line display.Line
		for range 4 {
			line = line.Add(display.Good, random.Join(6, "a", "word", " ", " ", "e\u0301", "日", "\x1b"))
		}
		width := random.IntN(30)
		if got := line.Fit(width).Width(); got != width {
			t.Fatalf("%q fits %d cells, want %d", line, got, width)
		}
		if got := display.Spread(line, line, width).Width(); got != width {
			t.Fatalf("%q spreads over %d cells, want %d", line, got, width)
		}
		var rejoined strings.Builder
		for _, row := range line.Wrap(width+12, 2) {
			if rejoined.WriteString(row.String()); row.Width() > width+12 {
				t.Fatalf("%q wraps to %q at %d", line, row, width+12)
			}
		}
		if strings.ReplaceAll(rejoined.String(), " ", "") != strings.ReplaceAll(line.String(), " ", "") {
			t.Fatalf("%q wraps at %d to %q", line, width+12, rejoined.String())
		}
	}
}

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
		{"Googlebot", "/a/", "longest match wins; Google opens its folder too"},
		{"Googlebot", "/tie", "a tie: Allow wins"},
		{"Googlebot", "/A", "misses only by letter case"},
		{"Googlebot", "/typo", "in the rfc9309, bing and yandex readings this is allowed"},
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
		for _, line := range display.Explanation(d.Ask(crawler.Named(tc.agent), target), 200) {
			text.WriteString(line.String() + "\n")
		}
		if !strings.Contains(text.String(), tc.want) {
			t.Errorf("%s, %s: no %q in\n%s", tc.agent, tc.path, tc.want, text.String())
		}
	}
}
