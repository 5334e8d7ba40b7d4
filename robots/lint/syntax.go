package lint

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"robotsview/robots"
	"robotsview/robots/crawler"
	"robotsview/robots/edit"
)

// This file has the checks of how a line is written.

// rewrite replaces the part of a line before its comment.
func (r *run) rewrite(l *line, codes ...string) edit.Change {
	change := edit.Replace(r.File, l.Number, codes...)
	change.Start += strings.Index(l.Text, l.code)
	change.End = change.Start + len(l.code)
	return change
}

func isInvisible(r rune) bool { return r > unicode.MaxASCII && unicode.In(r, unicode.Zs, unicode.Cf) }

func isBlank(r rune) bool { return r == ' ' || r == '\t' || isInvisible(r) }

// withoutStrayInvisibles cleans a line's key and the ends of its value. What
// stands inside the value may be part of a real URL.
func withoutStrayInvisibles(code string) string {
	key, value, hasColon := strings.Cut(code, ":")
	if !hasColon {
		return strings.Join(strings.FieldsFunc(code, isBlank), " ")
	}
	if strings.ContainsFunc(key, isInvisible) {
		key = strings.Join(strings.FieldsFunc(key, isBlank), "")
	}
	trimmed := strings.TrimFunc(value, isBlank)
	if last, _ := utf8.DecodeLastRuneInString(trimmed); last > unicode.MaxASCII && trimmed != "" {
		// Text that was encoded twice can end in a no-break space, as à does.
		trimmed = strings.TrimLeftFunc(value, isBlank)
	}
	if trimmed != strings.Trim(value, " \t") {
		value = " " + trimmed
	}
	return strings.TrimRight(key+":"+value, " ")
}

// firstInvisible passes over the joiners within Persian and Indic words, and
// a space between CJK ones. It returns 0 if there is no other.
func firstInvisible(text string) rune {
	var previous rune
	for i, r := range text {
		joins := r == '\u200C' || r == '\u200D' || r == '\u3000' && i+utf8.RuneLen(r) < len(text)
		if isInvisible(r) && (!joins || previous <= unicode.MaxASCII || isInvisible(previous)) {
			return r
		}
		previous = r
	}
	return 0
}

const markEncodedTwice = "ï»¿"

func invisibleCharacter(r *run, l *line) *Finding {
	if rest, found := strings.CutPrefix(l.code, markEncodedTwice); found && robots.Google.ParseLine(rest).Kind.Known() {
		return finding(Error, "This line starts with %s, a byte order mark that was encoded twice. Crawlers take it as part of the key, and skip the line. Remove it.", quote(markEncodedTwice)).
			repairedBy(r.rewrite(l, rest))
	}
	first := firstInvisible(l.code)
	if first == 0 {
		return nil
	}
	clean := withoutStrayInvisibles(l.code)
	meant := robots.Google.ParseLine(clean)
	what := "an invisible character"
	switch {
	case !meant.Kind.Known():
		return nil
	case first == '\uFEFF':
		what = "a stray byte order mark"
	case unicode.IsSpace(first):
		what = "a no-break or other special space"
	}
	// Without the character, a rule for one odd URL would hold for the whole site.
	widens := l.lenient.Kind.IsRule() && strings.HasPrefix(l.lenient.Value, "/") && strings.Trim(meant.Value, "/*") == ""
	switch {
	case clean != l.code && !widens:
		return finding(Error, "This line holds %s (%U), which crawlers take as part of the key or value, so it does not work as it looks. Remove the character.", what, first).
			repairedBy(r.rewrite(l, clean))
	case meant.Kind.IsRule():
		return finding(Warning, "This rule holds %s (%U), so it matches only URLs that have it too. If that is meant, write it as %s. If not, remove it.", what, first, quote(url.PathEscape(string(first))))
	default:
		return finding(Warning, "This value holds %s (%U), which crawlers take as part of it. If that is not meant, remove it.", what, first)
	}
}

// isPlausible reports whether a value is what a line of some kind would have,
// and not a word of prose.
func isPlausible(kind robots.Kind, value string) bool {
	switch kind {
	case robots.Allow, robots.Disallow:
		return value == "" || value[0] == '/' || value[0] == '*'
	case robots.UserAgent:
		return value == robots.Star || crawler.Named(value).Known() || strings.HasSuffix(strings.ToLower(value), "bot")
	case robots.Sitemap:
		return isWebAddress(value)
	case robots.CrawlDelay:
		_, isNumber := robots.ParseSeconds(value)
		return isNumber
	default:
		return false
	}
}

func invalidUTF8(_ *run, l *line) *Finding {
	if utf8.ValidString(l.code) {
		return nil
	}
	return finding(Warning, "This line has bytes that are not UTF-8, which crawlers take as they are, so it does not work as it looks. Save the file as UTF-8, or percent-encode the characters.")
}

// laterKey needs a space on one side, to spare paths such as /wiki/Sitemap:A.
var laterKey = sync.OnceValue(func() *regexp.Regexp {
	const keys = `(?:user-agent|disallow|allow|sitemap|crawl-delay)`
	return regexp.MustCompile(`(?i)(?:^|\s)` + keys + `\s*:|` + keys + `:\s`)
})

func joinedLines(r *run, l *line) *Finding {
	if !l.lenient.Kind.Known() || !strings.Contains(l.lenient.Value, ":") {
		return nil
	}
	valueAt := strings.Index(l.code, ":") + 1
	matches := laterKey().FindAllStringIndex(l.code[valueAt:], -1)
	if valueAt == 0 || matches == nil {
		return nil
	}
	var parts []string
	done := 0
	for _, match := range matches {
		parts, done = append(parts, strings.TrimSpace(l.code[done:valueAt+match[0]])), valueAt+match[0]
	}
	parts = append(parts, strings.TrimSpace(l.code[done:]))
	f := finding(Error, "Crawlers read one key to a line, so %s is only part of the first value. Start a new line there.", quote(parts[1]))
	if !areWholeLines(parts) {
		return f
	}
	return f.repairedBy(r.rewrite(l, parts...))
}

// areWholeLines is false for "Disallow: Allow: /a", which may mean either key,
// and for "/shallow: /b", where a word only ends like a key.
func areWholeLines(parts []string) bool {
	previous := robots.Google.ParseLine(parts[0])
	for _, part := range parts[1:] {
		d := robots.RFC9309.ParseLine(part)
		if previous.Value == "" && d.Kind.IsRule() || !unicode.IsUpper(rune(part[0])) || !isPlausible(d.Kind, d.Value) {
			return false
		}
		previous = d
	}
	return true
}

func missingColon(r *run, l *line) *Finding {
	if l.strict.Kind.Known() {
		return nil
	}
	words := strings.Fields(l.code)
	if len(words) != 2 || !robots.KindOf(words[0]).Known() {
		return nil
	}
	repaired := words[0] + ": " + words[1]
	who := "no crawler reads this line"
	if l.lenient.Kind.Known() && l.lenient.Value == words[1] {
		who = "only Google reads this line"
	}
	if !isPlausible(robots.KindOf(words[0]), words[1]) {
		return finding(Warning, "The colon is missing, so %s. Write %s, or start the line with # if it is a comment.", who, quote(repaired))
	}
	return finding(Warning, "The colon is missing, so %s. Write %s.", who, quote(repaired)).repairedBy(r.rewrite(l, repaired))
}

// intendedKind returns the kind whose key is a typo or two away, or Unknown.
func intendedKind(key string) robots.Kind {
	key = strings.ToLower(key)
	for _, kind := range []robots.Kind{robots.UserAgent, robots.Disallow, robots.Allow, robots.Sitemap, robots.CrawlDelay} {
		typos := 2
		if kind == robots.Allow {
			typos = 1
		}
		if len(key) <= len(kind.Key())+typos && levenshtein.ComputeDistance(key, strings.ToLower(kind.Key())) <= typos {
			return kind
		}
	}
	return robots.Unknown
}

func misspeltKey(r *run, l *line) *Finding {
	d := l.lenient
	if l.strict.Kind.Known() || d.Key == "" {
		return nil
	}
	var f *Finding
	kind := intendedKind(d.Key)
	colon := l.strict.Kind == robots.Unknown
	// Two words of prose, such as "Allowed bots", are no misspelling.
	if !colon && !strings.HasPrefix(d.Value, "/") && !strings.HasPrefix(d.Value, "*") {
		return nil
	}
	switch {
	case d.Kind.Known() && d.Kind != kind:
		// Google goes by the start of a key. Respelling would drop the rest.
		return finding(Warning, "Google reads %s as %s, and other crawlers skip the line. Write one known key before the colon, or remove the line.", quote(d.Key), d.Kind.Key())
	case d.Kind.Known():
		f = finding(Warning, "Only Google reads %s as %s; other crawlers skip the line. Write `%[2]s`.", quote(d.Key), kind.Key())
	case kind.Known():
		f = finding(Error, "No crawler knows the key %s, so the line does nothing. Write `%s`.", quote(d.Key), kind.Key())
	default:
		return nil
	}
	if !d.Kind.Known() && !isPlainTypo(d.Key, kind) {
		return f
	}
	return f.repairedBy(r.rewrite(l, strings.TrimSpace(kind.Key()+": "+d.Value)))
}

// isPlainTypo reports whether one wrong, missing or swapped letter is all that
// spoils a key. A sign in front of it is how some people switch a line off.
func isPlainTypo(key string, kind robots.Kind) bool {
	key, right := strings.ToLower(key), strings.ToLower(kind.Key())
	if strings.HasSuffix(key, right) {
		return false
	}
	sameLetters := slices.Equal(slices.Sorted(slices.Values([]byte(key))), slices.Sorted(slices.Values([]byte(right))))
	return sameLetters || levenshtein.ComputeDistance(key, right) == 1
}

func noindex(_ *run, l *line) *Finding {
	if !strings.EqualFold(l.strict.Key, "noindex") && !strings.EqualFold(l.strict.Key, "no-index") {
		return nil
	}
	return finding(Warning, "`Noindex` does nothing in a robots.txt. To keep a page out of search, let it be crawled, and give it a noindex robots meta tag or X-Robots-Tag header.")
}

func unknownLine(r *run, l *line) *Finding {
	if l.strict.Kind.Known() || strings.TrimFunc(l.code, isBlank) == "" || r.File.Format() == robots.OtherText {
		return nil
	}
	if l.lenient.Kind.Known() {
		return finding(Note, "Google reads %s as a line with the key %s, and other crawlers skip it. If it is a comment, start it with #.", quote(l.code), l.lenient.Kind.Key())
	}
	return finding(Note, "Crawlers skip %s, because it is not a line that they know. If it is a comment, start it with #.", quote(l.code))
}
