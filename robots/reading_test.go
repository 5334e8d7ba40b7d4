package robots_test

import (
	"slices"
	"strings"
	"testing"

	"robotsview/internal/test/testenv"
	"robotsview/robots"
)

// inEveryReading writes the verdicts of google, rfc9309, bing, yandex and
// 1996 as a sign and a line each: "-2" is blocked by line 2.
func inEveryReading(t *testing.T, file *robots.File, path string) string {
	t.Helper()
	var answers []string
	for _, reading := range robots.Readings() {
		answers = append(answers, strings.NewReplacer("allowed ", "+", "blocked ", "-").Replace(answer(t, file, "FooBot", reading, path)))
	}
	return strings.Join(answers, " ")
}

func TestReadings(t *testing.T) {
	const star = "User-agent: *\n"
	padding := func(n int) string { return "#" + strings.Repeat("x", n-2) + "\n" }
	for _, tc := range []struct{ name, text, path, want string }{
		{"plain", star + "Disallow: /a", "/a", "-2 -2 -2 -2 -2"},
		{"CR and CRLF", "User-agent: *\r#\r\nDisallow: /a\r", "/a", "-3 -3 -3 -3 -3"},
		{"byte order mark", "\uFEFF" + star + "Disallow: /a", "/a", "-2 -2 -2 -2 -2"},
		{"part of a byte order mark", "\xEF\xBB" + star + "Disallow: /a", "/a", "-2 +0 +0 +0 +0"},
		{"no-break space", star + "Disallow:\u00A0/a", "/a", "+0 +0 +0 +0 +0"},
		{"Kelvin sign is no K", star + "Di\u017Fallow: /a", "/a", "+0 +0 +0 +0 +0"},
		{"misspelt key", star + "Disalow: /a", "/a", "-2 +0 +0 +0 +0"},
		{"longer key", star + "Disallowed: /a", "/a", "-2 +0 +0 +0 +0"},
		{"no colon", star + "Disallow /a", "/a", "-2 +0 +0 +0 +0"},
		{"no colon, three words", star + "Disallow /a /b", "/a", "+0 +0 +0 +0 +0"},
		{"words after the star", "User-agent: * all\nDisallow: /a", "/a", "-2 +0 +0 +0 +0"},
		{"version after the name", "User-agent: foobot/2\nDisallow: /a", "/a", "-2 -2 -2 +0 -2"},
		{"digit after the name", "User-agent: foobot2\nDisallow: /a", "/a", "-2 +0 +0 +0 -2"},
		{"name inside the value", "User-agent: my foobot\nDisallow: /a", "/a", "+0 +0 +0 +0 -2"},
		{"field between agents", "User-agent: FooBot\nHost: a\nUser-agent: b\nDisallow: /", "/", "-4 -4 +0 -4 -4"},
		{"blank line in a group", star + "\nDisallow: /a", "/a", "-3 -3 -3 -3 +0"},
		{"comment in a group", star + "# a\nDisallow: /a", "/a", "-3 -3 -3 -3 -3"},
		{"rule above all groups", "Disallow: /a\n" + star, "/a", "+0 +0 +0 +0 +0"},
		{"group without rules", star + "Disallow: /\nUser-agent: FooBot", "/a", "+0 +0 +0 +0 +0"},
		{"repeated group", star + "Disallow: /b\n" + star + "Disallow: /a", "/a", "-4 -4 -4 -4 +0"},
		{"wildcard", star + "Disallow: /*.a$", "/b.a", "-2 -2 -2 -2 +0"},
		{"literal wildcard", star + "Disallow: /*$", "/*$", "-2 -2 -2 -2 -2"},
		{"dollar inside", star + "Disallow: /a$b", "/a$b", "-2 -2 -2 -2 -2"},
		{"order", star + "Disallow: /\nAllow: /a", "/a", "+3 +3 +3 +3 -2"},
		{"stars add length", star + "Allow: /a\nDisallow: /a**", "/a", "-3 -3 -3 +2 +2"},
		{"encoded length", star + "Disallow: /é\nAllow: /*abcd", "/éabcd", "-2 -2 -2 -2 -2"},
		{"first of equals", star + "Disallow: /a*\nDisallow: /*a", "/a", "-2 -2 -2 -2 +0"},
		{"empty Disallow", star + "Disallow:\nDisallow: /", "/a", "-3 -3 -3 +2 -3"},
		{"robots.txt", star + "Disallow: /", "/robots.txt", "-2 +0 -2 -2 +0"},
		{"index.html", star + "Disallow: /a\nAllow: /a/index.html", "/a/", "+3 -2 -2 -2 -2"},
		{"unreserved escape", star + "Disallow: /%7Ea", "/~a", "+0 -2 +0 +0 -2"},
		{"escaped star", star + "Disallow: /%2a", "/*", "+0 -2 +0 +0 -2"},
		{"a star has no hex digits", star + "Disallow: /*2A", "/*", "+0 +0 +0 +0 +0"},
		{"space", star + "Disallow: /a b", "/a b", "+0 +0 +0 +0 +0"},
		{"NUL", star + "Disallow: /a\x00b", "/a", "-2 +0 +0 +0 +0"},
		{"long line", star + "Disallow:" + strings.Repeat(" ", 16_663-11) + "/ab", "/a", "-2 +0 +0 +0 +0"},
		{"exactly the limit", star + padding(robots.ReadLimit-27) + "Disallow: /ab", "/ab", "-3 -3 -3 -3 -3"},
		{"cut line", star + padding(robots.ReadLimit-26) + "Disallow: /ab", "/ac", "-3 -3 -3 +0 -3"},
		{"past the limit", star + padding(robots.ReadLimit) + "Disallow: /", "/a", "+0 +0 +0 +0 +0"},
	} {
		if got := inEveryReading(t, robots.Parse(tc.text), tc.path); got != tc.want {
			t.Errorf("%s: got %s, want %s", tc.name, got, tc.want)
		}
	}
}

func TestServerAnswers(t *testing.T) {
	for _, tc := range []struct {
		status  int
		want    string
		settled bool
	}{
		{200, "-2 -2 -2 -2 -2", true},
		{203, "-2 -2 -2 +0 -2", false},
		{301, "+0 +0 +0 +0 +0", false},
		{400, "+0 +0 +0 +0 +0", false},
		{401, "+0 +0 +0 +0 -0", false},
		{403, "+0 +0 +0 +0 -0", false},
		{404, "+0 +0 +0 +0 +0", true},
		{410, "+0 +0 +0 +0 +0", true},
		{429, "-0 +0 +0 +0 +0", false},
		{503, "-0 -0 -0 +0 -0", false},
	} {
		file := robots.ParseAnswer(tc.status, blocking("/a"))
		if got := inEveryReading(t, file, "/a"); got != tc.want || file.Reliable() != tc.settled {
			t.Errorf("%d: got %s, settled %v; want %s, %v", tc.status, got, file.Reliable(), tc.want, tc.settled)
		}
	}
}

func TestFormat(t *testing.T) {
	for text, want := range map[string]robots.Format{
		"":                              robots.PlainText,
		"# nothing":                     robots.PlainText,
		"<br />\n" + blocking("/"):      robots.PlainText,
		"\n <!DOCTYPE html><p>":         robots.HTML,
		"<html>\n" + blocking("/"):      robots.HTML,
		"<h1>Not found</h1>":            robots.HTML,
		`{"error": 1}`:                  robots.JSON,
		"{\\rtf1\n" + blocking("/"):     robots.RTF,
		"\x1f\x8b\x08\x00\x00":          robots.Binary,
		"\xFF\xFE\x00\x00U\x00\x00\x00": robots.Binary,
		"\xFF\xFEU\x00s\x00":            robots.UTF16,
		"\xFE\xFF\x00U\x00s":            robots.UTF16,
		"U\x00s\x00":                    robots.UTF16,
		"\x00U\x00s":                    robots.UTF16,
	} {
		file := robots.Parse(text)
		if got := file.Format(); got != want || file.Reliable() != (want == robots.PlainText) {
			t.Errorf("%q is %s, want %s", text, got, want)
		}
		if want == robots.UTF16 && file.Decoded() != "Us" {
			t.Errorf("%q decodes to %q", text, file.Decoded())
		}
	}
}

func TestEveryKindFitsAStatement(t *testing.T) {
	file := robots.Parse(strings.Repeat("\n", robots.ReadLimit-len("Visit-time: 1")) + "Visit-time: 1")
	if got := file.View(robots.Google).Extras; len(got) != 1 || got[0] != (robots.Field{Line: file.LineCount(), Kind: robots.VisitTime, Value: "1"}) {
		t.Errorf("got %+v", got)
	}
}

// After some lookups, a view finds its groups in another way.
func TestABusyFileGivesEachCrawlerTheSameGroups(t *testing.T) {
	random := testenv.NewRandom(6)
	name := func() string { return random.Join(3, "a", "B", "bot", "*", " ", "/1") }
	for range 100 {
		var text string
		for range 8 {
			text += "User-agent: " + name() + "\n" + random.Pick("", "\n", "Allow: /\n")
		}
		busy := robots.Parse(text)
		for range 400 {
			who := robots.Identity{Tokens: []string{name() + random.Pick("", "", "", "\n")}, Reading: robots.Readings()[random.IntN(5)]}
			if got, want := busy.For(who).Agents, robots.Parse(text).For(who).Agents; !slices.Equal(got, want) {
				t.Fatalf("%q in %q, %s: got %v, want %v", who.Tokens, text, who.Reading, got, want)
			}
		}
	}
}
