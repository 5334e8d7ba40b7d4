package robots

import (
	"math"
	"strings"

	"robotsview/internal/ascii"
	"robotsview/robots/internal/match"
)

// A Rule is an Allow or Disallow line, ready to match.
type Rule struct {
	Line   int
	Value  string // as written
	Length int    // what the rule ranks by, where the longest match wins
	Allow  bool
	Form   Form

	pattern match.Pattern
	rank    uint64
}

// Form tells whether a rule means what its line says.
type Form uint8

// The forms of a rule.
const (
	AsWritten     Form = iota
	IndexFolder        // the "Allow: /a/$" that Google adds to "Allow: /a/index.html"
	EmptyDisallow      // the "Allow: /" that Yandex makes of "Disallow:"
)

// String returns the rule's line in its usual spelling.
func (r *Rule) String() string {
	kind := Disallow
	if r.Allow && r.Form != EmptyDisallow {
		kind = Allow
	}
	return ascii.TrimRight(kind.Key() + ": " + r.Value)
}

// Outranks reports whether r beats other on a path that both match. Every
// rule outranks nil.
func (r *Rule) Outranks(other *Rule) bool { return other == nil || r.rank > other.rank }

// byRank sorts the strongest rule first.
func byRank(a, b *Rule) int {
	switch {
	case a.Outranks(b):
		return -1
	case b.Outranks(a):
		return 1
	default:
		return 0
	}
}

// indexPage starts the last segment of a rule that has an IndexFolder.
const indexPage = "index.htm"

// appendRules adds the rules that a statement stands for: none, one or two.
func (f *File) appendRules(rules []Rule, r *Reading, s statement) []Rule {
	if !s.kind().IsRule() {
		return rules
	}
	rule := Rule{Line: s.line(), Value: f.valueOf(s), Allow: s.kind() == Allow}
	if !rule.Allow && rule.Value == "" && r.emptyAllowsAll {
		rule.Allow, rule.Form = true, EmptyDisallow
		return r.appendRule(rules, rule, "/")
	}
	rules = r.appendRule(rules, rule, rule.Value)
	if rule.Allow && r.indexOpensFolder {
		if slash := strings.LastIndexByte(rule.Value, '/'); slash >= 0 && strings.HasPrefix(rule.Value[slash+1:], indexPage) {
			rule.Form = IndexFolder
			rules = r.appendRule(rules, rule, rule.Value[:slash+1]+"$")
		}
	}
	return rules
}

func (r *Reading) appendRule(rules []Rule, rule Rule, pattern string) []Rule {
	rule.pattern, rule.Length = r.syntax.Compile(pattern)

	// One number orders rules by length, then Allow first, then by line.
	rule.rank = math.MaxUint32 - uint64(rule.Line)
	if r.RanksByLength() {
		rule.rank |= uint64(rule.Length) << 33
		if rule.Allow {
			rule.rank |= 1 << 32
		}
	}
	return append(rules, rule)
}
