package robots

import (
	"math"
	"strings"
)

// A Rule is an Allow or Disallow line, ready to match.
type Rule struct {
	Line    int
	Value   string // as written
	Pattern Pattern
	Length  int // what the rule ranks by, where the longest match wins
	Allow   bool
	Form    Form

	rank uint64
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
	return trimRight(kind.Key() + ": " + r.Value)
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

// appendRules adds the one or two rules that a line stands for.
func (r *Reading) appendRules(rules []Rule, d *Directive) []Rule {
	if d.Kind == Disallow && d.Value == "" && r.emptyAllowsAll {
		return r.appendRule(rules, d, "/", EmptyDisallow)
	}
	rules = r.appendRule(rules, d, d.Value, AsWritten)
	if d.Kind == Allow && r.indexOpensFolder {
		if slash := strings.LastIndexByte(d.Value, '/'); slash >= 0 && strings.HasPrefix(d.Value[slash:], "/index.htm") {
			rules = r.appendRule(rules, d, d.Value[:slash+1]+"$", IndexFolder)
		}
	}
	return rules
}

func (r *Reading) appendRule(rules []Rule, d *Directive, pattern string, form Form) []Rule {
	rules = append(rules, Rule{Line: d.Line, Value: d.Value, Form: form, Allow: d.Kind == Allow || form == EmptyDisallow})
	rule := &rules[len(rules)-1]
	rule.Pattern, rule.Length = r.compile(pattern)

	// One number orders rules by length, then Allow first, then by line.
	rule.rank = math.MaxUint32 - uint64(d.Line)
	if r.RanksByLength() {
		rule.rank |= uint64(rule.Length) << 33
		if rule.Allow {
			rule.rank |= 1 << 32
		}
	}
	return rules
}
