package robots_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"robotsview/internal/test/testenv"
	"robotsview/robots"
)

var (
	anyLineEnd   = regexp.MustCompile("\r\n|\r|\n")
	colonOrGap   = regexp.MustCompile(`^([^:]+):(.*)$|^([^:\s]+)[ \t]+([^:\s]+)$`)
	agentKey     = regexp.MustCompile(`(?i)^user[- ]?agent`)
	ruleKey      = regexp.MustCompile(`(?i)^(allow|disallow|disalow)`)
	namesFoo     = regexp.MustCompile(`(?i)^foo($|[^a-z_-])`)
	namesAll     = regexp.MustCompile(`^\*($|\s)`)
	indexInAllow = regexp.MustCompile(`^(.*/)index\.htm[^/]*$`)
)

// slowGoogle is the google reading once more, as plainly as it can be written
// and sharing nothing with the parser. It returns the rules that foo follows.
func slowGoogle(text string) (rules []string, lines []int) {
	for _, mark := range []string{"\xEF\xBB\xBF", "\xEF\xBB", "\xEF"} {
		if rest, ok := strings.CutPrefix(text, mark); ok {
			text = rest
			break
		}
	}
	var forFoo, forAll, fooNamed, inRules bool
	found, at := map[bool][]string{}, map[bool][]int{}
	for i, line := range anyLineEnd.Split(text, -1) {
		line, _, _ = strings.Cut(strings.ReplaceAll(line, "\x00", "#"), "#")
		parts := colonOrGap.FindStringSubmatch(strings.TrimSpace(line))
		if parts == nil {
			continue
		}
		key, value := parts[1]+parts[3], strings.TrimSpace(parts[2]+parts[4])
		if agentKey.MatchString(key) {
			forFoo, forAll = forFoo && !inRules || namesFoo.MatchString(value), forAll && !inRules || namesAll.MatchString(value)
			fooNamed, inRules = fooNamed || forFoo, false
		}
		if !ruleKey.MatchString(key) {
			continue
		}
		inRules = true
		value = strings.NewReplacer("é", "%C3%A9", "%2f", "%2F").Replace(value)
		written := []string{"Disallow: " + value}
		if strings.HasPrefix(strings.ToLower(key), "allow") {
			written = []string{"Allow: " + value, "Allow: " + indexInAllow.ReplaceAllString(value, "$1$$")}
		}
		for _, rule := range written {
			if value != "" && (forFoo || forAll) {
				found[forFoo], at[forFoo] = append(found[forFoo], rule), append(at[forFoo], i+1)
			}
		}
	}
	return found[fooNamed], at[fooNamed]
}

func TestGoogleReadingAgreesWithASlowOne(t *testing.T) {
	random := testenv.NewRandom(4)
	pieces := []string{"a", "b", "/", "*", "$", "?", ":", "index.html"}
	decided := 0
	for range 6000 {
		text := random.Pick("", "", "\xEF\xBB\xBF", "\xEF\xBB", "\xEF")
		for line := range 2 + random.IntN(6) {
			key, value := random.Pick("Allow", "Disallow", "DISALOW", "allowed", "Sitemap"), random.Pick("/", "/", "*", "")+random.Join(2, append(pieces, "é", "%2f", " ")...)
			if line == 0 || random.IntN(4) == 0 {
				key, value = random.Pick("User-agent", "user agent", "USERAGENTS"), random.Pick("*", "*", "* x", "*x", "foo", "FOO/1", "foo1", "foo-x", "")
			}
			text += random.Pick("", "", " \t") + key + random.Pick(":", ": ", " :\t", " ") + value +
				random.Pick("", "", " ", "#a:b", "\x00a") + random.Pick("\n", "\r\n", "\r", "\n\n")
		}
		rules, lines := slowGoogle(text)
		path := "/" + random.Join(3, append(pieces, "%C3%A9", "%2F")...)
		want := "allowed 0"
		if winner := naiveWinner(rules, expressionsOf(rules), path); winner >= 0 {
			decided++
			want = fmt.Sprint(map[byte]string{'A': "allowed ", 'D': "blocked "}[rules[winner][0]], lines[winner])
		}
		if got := answer(t, robots.Parse(text), "foo", robots.Google, path); got != want {
			t.Fatalf("%s in %q: %s, want %s", path, text, got, want)
		}
	}
	if decided < 1000 {
		t.Errorf("a rule decided only %d cases", decided)
	}
}
