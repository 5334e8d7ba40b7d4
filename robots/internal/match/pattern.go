// Package match compares patterns with paths. It is shared by the matcher and
// the prover, and is no part of the public interface.
package match

import (
	"strings"

	"robotsview/internal/ascii"
)

// LiteralStar stands for a * that is no wildcard, in a [Pattern] and in a
// [Subject]. It is free for that: # starts a comment or a fragment, so no
// pattern or path holds one.
const LiteralStar = "#"

// A Pattern is the value of a rule in the form that is compared: ASCII, with
// * for any run of bytes.
type Pattern struct {
	text     string
	prefix   int32 // the length of text before its first *
	anchored bool
}

// A Subject is a path in the form that one reading compares with patterns.
type Subject string

// A Syntax is the choices that one reading makes about patterns and paths.
type Syntax struct {
	LiteralWildcards bool // * and $ are ordinary characters
	LiteralLength    bool // * and $ do not add to a pattern's length
	DecodesEscapes   bool // %41 is A, and %2A is a literal *
	ExemptsRobotsTxt bool
}

// Exempts reports whether a path is allowed whatever the rules say.
func (r Syntax) Exempts(subject Subject) bool { return r.ExemptsRobotsTxt && subject == "/robots.txt" }

// Compile returns a rule's pattern and its length.
func (r Syntax) Compile(value string) (Pattern, int) {
	if value == "" {
		return Pattern{anchored: true}, 0 // no path is empty, so it matches nothing
	}
	text := encode(value, &encodedInPattern)
	if r.DecodesEscapes {
		text = decode(text, ascii.IsUnreserved)
	}
	length := len(text)
	anchored := false
	if r.LiteralWildcards {
		text = strings.ReplaceAll(text, "*", LiteralStar)
	} else {
		text, anchored = strings.CutSuffix(text, "$")
	}
	if r.LiteralLength {
		length = len(text) - strings.Count(text, "*")
	}
	if r.DecodesEscapes {
		text = decode(text, isWildcard)
	}
	prefix := ascii.IndexOrEnd(text, '*')
	for strings.Contains(text[prefix:], "**") {
		text = strings.ReplaceAll(text, "**", "*")
	}
	return Pattern{text: text, prefix: int32(prefix), anchored: anchored}, length
}

// Subject returns a normalised path in the form that the reading compares.
func (r Syntax) Subject(path string) Subject {
	if !r.DecodesEscapes {
		return Subject(path)
	}
	text := decode(path, func(c byte) bool { return ascii.IsUnreserved(c) || isWildcard(c) })
	if strings.IndexByte(text, '*') >= 0 {
		text = strings.ReplaceAll(text, "*", LiteralStar)
	}
	return Subject(text)
}

// Path returns a path that has this subject.
func (s Subject) Path() string { return strings.ReplaceAll(string(s), LiteralStar, "*") }

// ExactPattern returns the value of a rule for one path, as nearly for that
// path alone as the reading can say.
func (r Syntax) ExactPattern(path string) string {
	switch {
	case r.LiteralWildcards:
		return path
	case r.DecodesEscapes:
		return strings.ReplaceAll(path, "*", "%2A") + "$"
	default:
		return path + "$"
	}
}

// Glob returns the pattern as a glob over the whole path: without a final $,
// or else ending in *.
func (p Pattern) Glob() string {
	if p.anchored || strings.HasSuffix(p.text, "*") {
		return p.text
	}
	return p.text + "*"
}

// Matches reports whether the pattern matches.
func (p Pattern) Matches(subject Subject) bool { return p.match(string(subject), nil) }

// match places each literal piece as far left as it goes, which needs no
// backtracking. It notes the places in literals, unless that is nil.
func (p Pattern) match(s string, literals *[][2]int) bool {
	if !strings.HasPrefix(s, p.text[:p.prefix]) {
		return false
	}
	start, end := 0, int(p.prefix)
	for rest := p.text[p.prefix:]; ; {
		if literals != nil && start < end {
			*literals = append(*literals, [2]int{start, end})
		}
		if rest == "" {
			return !p.anchored || end == len(s)
		}
		piece := rest[1 : 1+ascii.IndexOrEnd(rest[1:], '*')]
		rest = rest[1+len(piece):]
		if rest == "" && p.anchored {
			if !strings.HasSuffix(s[end:], piece) {
				return false
			}
			start = len(s) - len(piece)
		} else {
			gap := strings.Index(s[end:], piece)
			if gap < 0 {
				return false
			}
			start = end + gap
		}
		end = start + len(piece)
	}
}

// Literals returns the start and end of each part of a subject that the
// pattern's literal text takes.
func (p Pattern) Literals(subject Subject) (spans [][2]int) {
	p.match(string(subject), &spans)
	return spans
}

// MatchesIgnoringCase reports whether only letter case may keep the pattern from matching.
func (p Pattern) MatchesIgnoringCase(subject Subject) bool {
	// Most rules fail here, before anything is copied.
	if len(subject) < int(p.prefix) || !strings.EqualFold(string(subject[:p.prefix]), p.text[:p.prefix]) {
		return false
	}
	p.text = ascii.Lower(p.text)
	return p.match(ascii.Lower(string(subject)), nil)
}
