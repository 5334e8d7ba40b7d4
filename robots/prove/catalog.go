package prove

import (
	"iter"
	"slices"
	"sort"
	"strings"

	"robotsview/robots"
)

// An entry is one of a rule's globs, cut down to what starts with a slash.
type entry struct {
	rule   *robots.Rule
	glob   string
	prefix string // the glob up to its first star
	parent *entry // the nearest earlier entry whose prefix starts this one's
}

func (e *entry) line() int {
	if e == nil {
		return -1
	}
	return e.rule.Line
}

// A catalog holds the globs of a set of rules.
type catalog struct {
	entries           []entry // in file order
	allows, disallows shelf
	present           map[likeness]struct{}   // made on first need, as is the next
	strongest         map[string]*robots.Rule // by glob
}

// likeness is all that tells two rules apart, but for their lines.
type likeness struct {
	glob   string
	length int
	allow  bool
}

func (e *entry) likeness() likeness { return likeness{e.glob, e.rule.Length, e.rule.Allow} }

func (p *Prover) catalog(policy *robots.Policy) *catalog {
	if c := p.catalogs[policy.Rules]; c != nil {
		return c
	}
	c := &catalog{}
	p.catalogs[policy.Rules] = c
	count := 0
	for _, group := range policy.Groups {
		count += len(group.Rules())
	}
	if !p.spend(100 * count) {
		return c
	}
	c.entries = make([]entry, 0, count)
	for rule := range policy.Rules.All() {
		c.entries = appendEntries(c.entries, rule, rule.Pattern().Glob())
	}
	for i := range c.entries {
		if e := &c.entries[i]; e.rule.Allow {
			c.allows = append(c.allows, e)
		} else {
			c.disallows = append(c.disallows, e)
		}
	}
	c.allows.arrange()
	c.disallows.arrange()
	return c
}

// appendEntries meets a glob with "/*", since every path starts with a slash.
func appendEntries(entries []entry, rule *robots.Rule, glob string) []entry {
	put := func(glob string) {
		prefix, _, _ := strings.Cut(glob, "*")
		entries = append(entries, entry{rule: rule, glob: glob, prefix: prefix})
	}
	if strings.HasPrefix(glob, "/") || strings.HasPrefix(glob, "*/") {
		put(strings.TrimPrefix(glob, "*"))
	}
	if strings.HasPrefix(glob, "*") {
		put("/" + glob)
	}
	return entries
}

// at returns the entries of a line.
func (c *catalog) at(line int) []*entry {
	var found []*entry
	first := sort.Search(len(c.entries), func(i int) bool { return c.entries[i].rule.Line >= line })
	for i := first; i < len(c.entries) && c.entries[i].rule.Line == line; i++ {
		found = append(found, &c.entries[i])
	}
	return found
}

// has reports whether the catalog has a rule like the entry's.
func (c *catalog) has(e *entry) bool {
	if c.present == nil {
		c.present = make(map[likeness]struct{}, len(c.entries))
		for i := range c.entries {
			c.present[c.entries[i].likeness()] = struct{}{}
		}
	}
	_, ok := c.present[e.likeness()]
	return ok
}

// A shelf is entries in order of their prefixes.
type shelf []*entry

func (s shelf) arrange() {
	slices.SortFunc(s, func(a, b *entry) int {
		if order := strings.Compare(a.prefix, b.prefix); order != 0 {
			return order
		}
		return a.rule.Line - b.rule.Line
	})
	for i := 1; i < len(s); i++ {
		s[i].parent = s[i-1].startOf(s[i].prefix)
	}
}

// startOf returns the first of e and its ancestors whose prefix starts text.
func (e *entry) startOf(text string) *entry {
	for e != nil && !strings.HasPrefix(text, e.prefix) {
		e = e.parent
	}
	return e
}

// near yields the entries that can share a path with e, going by their
// prefixes: one must start the other.
func (s shelf) near(e *entry) iter.Seq[*entry] {
	return func(yield func(*entry) bool) {
		at := sort.Search(len(s), func(i int) bool { return s[i].prefix >= e.prefix })
		if at > 0 {
			for shorter := s[at-1].startOf(e.prefix); shorter != nil; shorter = shorter.parent {
				if !yield(shorter) {
					return
				}
			}
		}
		for _, longer := range s[at:] {
			if !strings.HasPrefix(longer.prefix, e.prefix) || !yield(longer) {
				return
			}
		}
	}
}
