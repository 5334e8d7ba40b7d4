package robots

import "strings"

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

// A Span is a range of bytes.
type Span struct{ Start, End int }

// compile returns a rule's pattern and its length.
func (r *Reading) compile(value string) (Pattern, int) {
	if value == "" {
		return Pattern{anchored: true}, 0 // no path is empty, so it matches nothing
	}
	text := encode(value, &encodedInPattern)
	if r.decodesEscapes {
		text = decode(text, isUnreserved)
	}
	length := len(text)
	anchored := false
	if r.literalWildcards {
		text = strings.ReplaceAll(text, "*", LiteralStar)
	} else {
		text, anchored = strings.CutSuffix(text, "$")
	}
	if r.ranking == byLiteralLength {
		length = len(text) - strings.Count(text, "*")
	}
	if r.decodesEscapes {
		text = decode(text, isWildcard)
	}
	prefix := indexOrEnd(text, '*')
	for strings.Contains(text[prefix:], "**") {
		text = strings.ReplaceAll(text, "**", "*")
	}
	return Pattern{text: text, prefix: int32(prefix), anchored: anchored}, length
}

// Subject returns a path in the form that the reading compares.
func (r *Reading) Subject(path Path) Subject {
	if !r.decodesEscapes {
		return Subject(path)
	}
	text := decode(string(path), func(c byte) bool { return isUnreserved(c) || isWildcard(c) })
	if strings.IndexByte(text, '*') >= 0 {
		text = strings.ReplaceAll(text, "*", LiteralStar)
	}
	return Subject(text)
}

// Path returns a path that has this subject.
func (s Subject) Path() Path { return Path(strings.ReplaceAll(string(s), LiteralStar, "*")) }

// ExactPattern returns the value of a rule for one path, as nearly for that
// path alone as the reading can say.
func (r *Reading) ExactPattern(path Path) string {
	switch {
	case r.literalWildcards:
		return string(path)
	case r.decodesEscapes:
		return strings.ReplaceAll(string(path), "*", "%2A") + "$"
	default:
		return string(path) + "$"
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
func (p Pattern) match(s string, literals *[]Span) bool {
	if !strings.HasPrefix(s, p.text[:p.prefix]) {
		return false
	}
	start, end := 0, int(p.prefix)
	for rest := p.text[p.prefix:]; ; {
		if literals != nil && start < end {
			*literals = append(*literals, Span{start, end})
		}
		if rest == "" {
			return !p.anchored || end == len(s)
		}
		piece := rest[1 : 1+indexOrEnd(rest[1:], '*')]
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

func (p Pattern) matchesIgnoringCase(subject Subject) bool {
	// Most rules fail here, before anything is copied.
	if len(subject) < int(p.prefix) || !strings.EqualFold(string(subject[:p.prefix]), p.text[:p.prefix]) {
		return false
	}
	p.text = lower(p.text)
	return p.match(lower(string(subject)), nil)
}
