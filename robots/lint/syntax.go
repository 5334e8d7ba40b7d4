package lint

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"robotsview/robots"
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

// withoutInvisibles also returns the first character that it removed. The
// joiners within Persian and Indic words stay, as does a space between CJK ones.
func withoutInvisibles(code string) (clean string, first rune) {
	var out strings.Builder
	var previous rune
	for len(code) > 0 {
		r, size := utf8.DecodeRuneInString(code)
		spelling := (r == '\u200C' || r == '\u200D' || r == '\u3000' && len(code) > size) && previous > unicode.MaxASCII && !isInvisible(previous)
		if !isInvisible(r) || spelling {
			out.WriteString(code[:size])
		} else {
			if first == 0 {
				first = r
			}
			if unicode.IsSpace(r) {
				out.WriteByte(' ')
			}
		}
		previous, code = r, code[size:]
	}
	return strings.Trim(out.String(), " \t"), first
}

func invisibleCharacter(r *run, l *line) *Finding {
	if !strings.ContainsFunc(l.code, isInvisible) {
		return nil
	}
	clean, first := withoutInvisibles(l.code)
	if first == 0 || !robots.Google.ParseLine(clean).Kind.Known() {
		return nil
	}
	what := "an invisible character"
	switch {
	case first == '\uFEFF':
		what = "a stray byte order mark"
	case unicode.IsSpace(first):
		what = "a no-break or other special space"
	}
	return finding(Error, "This line holds %s (%U), which crawlers take as part of the key or value, so it does not work as it looks. Remove the character.", what, first).
		repairedBy(r.rewrite(l, clean))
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
	return finding(Error, "Crawlers read one key to a line, so %s is only part of the first value. Start a new line there.", quote(parts[1])).
		repairedBy(r.rewrite(l, parts...))
}

func missingColon(r *run, l *line) *Finding {
	if l.strict.Kind.Known() {
		return nil
	}
	words := strings.Fields(l.code)
	if len(words) != 2 || !robots.KindOf(words[0]).Known() {
		return nil
	}
	mended := words[0] + ": " + words[1]
	who := "no crawler reads this line"
	if l.lenient.Kind.Known() && l.lenient.Value == words[1] {
		who = "only Google reads this line"
	}
	return finding(Warning, "The colon is missing, so %s. Write %s.", who, quote(mended)).repairedBy(r.rewrite(l, mended))
}

// intendedKind returns the kind whose key is a slip or two away, or Unknown.
func intendedKind(key string) robots.Kind {
	key = strings.ToLower(key)
	for _, kind := range []robots.Kind{robots.UserAgent, robots.Disallow, robots.Allow, robots.Sitemap, robots.CrawlDelay} {
		slips := 2
		if kind == robots.Allow {
			slips = 1
		}
		if len(key) <= len(kind.Key())+slips && levenshtein.ComputeDistance(key, strings.ToLower(kind.Key())) <= slips {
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
	kind := d.Kind
	colon := l.strict.Kind == robots.Unknown
	// Two words of prose, such as "Allowed bots", are no misspelling.
	if !colon && !strings.HasPrefix(d.Value, "/") && !strings.HasPrefix(d.Value, "*") {
		return nil
	}
	if kind.Known() {
		if intendedKind(d.Key) != kind {
			// Google goes by the start of a key. Respelling would drop the rest.
			return finding(Warning, "Google takes %s for %s, and other crawlers skip the line. Write one known key before the colon, or remove the line.", quote(d.Key), kind.Key())
		}
		f = finding(Warning, "Only Google reads %s as %s; other crawlers skip the line. Write `%[2]s`.", quote(d.Key), kind.Key())
	} else if kind = intendedKind(d.Key); kind.Known() {
		f = finding(Error, "No crawler knows the key %s, so the line does nothing. Write `%s`.", quote(d.Key), kind.Key())
	} else {
		return nil
	}
	return f.repairedBy(r.rewrite(l, strings.TrimSpace(kind.Key()+": "+d.Value)))
}

func noindex(_ *run, l *line) *Finding {
	if !strings.EqualFold(l.strict.Key, "noindex") && !strings.EqualFold(l.strict.Key, "no-index") {
		return nil
	}
	return finding(Warning, "`Noindex` does nothing in a robots.txt. To keep a page out of search, let it be crawled, and give it a noindex robots meta tag or X-Robots-Tag header.")
}

func unknownLine(_ *run, l *line) *Finding {
	if l.strict.Kind.Known() || strings.TrimFunc(l.code, func(r rune) bool { return r == ' ' || isInvisible(r) }) == "" {
		return nil
	}
	if l.lenient.Kind.Known() {
		return finding(Note, "Google takes %s for a line with the key %s, and other crawlers skip it. If it is a comment, start it with #.", quote(l.code), l.lenient.Kind.Key())
	}
	return finding(Note, "Crawlers skip %s, which is no line that they know. If it is a comment, start it with #.", quote(l.code))
}
