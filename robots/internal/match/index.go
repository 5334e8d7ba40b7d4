package match

import (
	"iter"
	"slices"
	"strings"

	"robotsview/internal/ascii"
)

// An Index files each rule under one literal piece of its pattern, in lower
// case. A path can only match the rules whose piece it holds.
type Index[R any] struct {
	prefixes trie[R] // pieces that the path must start with
	inner    trie[R] // pieces that may stand anywhere
	// starts has a bit for each pair of bytes with which an inner piece can
	// begin, so that most places in a path need no walk.
	starts *[1 << 16 / 64]uint64
}

// longestInnerKey bounds the walk from each place in a path.
const longestInnerKey = 48

type filedRule[R any] struct {
	key  string
	rule R
}

// NewIndex files a number of rules, each with its pattern.
func NewIndex[R any](rules iter.Seq2[R, Pattern], count int) *Index[R] {
	uses := map[string]int{}
	for _, p := range rules {
		if int(p.prefix) < len(p.text) {
			for piece := range strings.SplitSeq(p.text, "*") {
				uses[piece]++
			}
		}
	}
	var inner []filedRule[R]
	prefixes := make([]filedRule[R], 0, count)
	for rule, pattern := range rules {
		if piece, isPrefix := rarestPiece(pattern, uses); isPrefix {
			prefixes = append(prefixes, filedRule[R]{ascii.Lower(piece), rule})
		} else {
			inner = append(inner, filedRule[R]{ascii.Lower(piece[:min(len(piece), longestInnerKey)]), rule})
		}
	}
	x := &Index[R]{prefixes: newTrie(prefixes)}
	if len(inner) > 0 {
		x.inner, x.starts = newTrie(inner), new([1 << 16 / 64]uint64)
		for _, filed := range inner {
			x.markStart(filed.key)
		}
	}
	return x
}

// rarestPiece picks the piece that the fewest other rules share, and of
// those the longest. A prefix such as "/" tells nothing and comes last.
func rarestPiece(p Pattern, uses map[string]int) (best string, isPrefix bool) {
	best, isPrefix = p.text[:p.prefix], true
	for piece := range strings.SplitSeq(p.text[p.prefix:], "*") {
		if piece == "" || piece == "/" {
			continue
		}
		if isPrefix && len(best) <= 1 || uses[piece] < uses[best] || uses[piece] == uses[best] && len(piece) > len(best) {
			best, isPrefix = piece, false
		}
	}
	return best, isPrefix
}

func pairBit(first, second byte) (word int, bit uint64) {
	pair := int(blurredPair(first, second))
	return pair >> 6, 1 << (pair & 63)
}

func (x *Index[R]) markStart(key string) {
	low, high := 0, 255
	if len(key) > 1 {
		low, high = int(key[1]), int(key[1])
	}
	for second := low; second <= high; second++ {
		word, bit := pairBit(key[0], byte(second))
		x.starts[word] |= bit
	}
}

// Candidates yields each rule that may match if letter case is ignored.
func (x *Index[R]) Candidates(subject Subject, yield func(R) bool) {
	path := string(subject)
	var room [16]int32
	if !x.prefixes.yieldRules(x.prefixes.walk(path, room[:0]), yield) || x.starts == nil {
		return
	}
	found := room[:0]
	next := byte(0)
	for i := len(path) - 1; i >= 0; i-- {
		word, bit := pairBit(path[i], next)
		next = path[i]
		if x.starts[word]&bit != 0 {
			found = x.inner.walk(path[i:], found)
		}
	}
	if len(found) > 1 { // a piece may occur many times in one path
		slices.Sort(found)
		found = slices.Compact(found)
	}
	x.inner.yieldRules(found, yield)
}

// A trie is a radix tree in one slice, with its root first and the children
// of each node side by side.
type trie[R any] []trieNode[R]

type trieNode[R any] struct {
	label      string // the bytes from the parent to here
	edges      string // the first byte of each child's label
	firstChild int32
	rules      []filedRule[R] // those whose key ends here
}

func newTrie[R any](rules []filedRule[R]) trie[R] {
	slices.SortFunc(rules, func(a, b filedRule[R]) int { return strings.Compare(a.key, b.key) })
	t := make(trie[R], 1, 1+len(rules)*3/2)
	if len(rules) > 0 {
		t.fill(0, rules, 0)
	}
	return t
}

// fill makes a node of sorted rules whose keys agree in their first depth bytes.
func (t *trie[R]) fill(at int, rules []filedRule[R], depth int) {
	first, last := rules[0].key, rules[len(rules)-1].key
	end := depth
	for end < len(first) && first[end] == last[end] {
		end++
	}
	here := 0
	for here < len(rules) && len(rules[here].key) == end {
		here++
	}
	edges := make([]byte, 0, 32)
	for _, filed := range rules[here:] {
		if c := filed.key[end]; len(edges) == 0 || edges[len(edges)-1] != c {
			edges = append(edges, c)
		}
	}
	firstChild := len(*t)
	(*t)[at] = trieNode[R]{label: first[depth:end], edges: string(edges), firstChild: int32(firstChild), rules: rules[:here]}
	*t = append(*t, make(trie[R], len(edges))...)
	rules = rules[here:]
	for i, edge := range edges {
		n := 1
		for n < len(rules) && rules[n].key[end] == edge {
			n++
		}
		t.fill(firstChild+i, rules[:n], end)
		rules = rules[n:]
	}
}

// walk appends the nodes that hold rules and whose keys s starts with.
func (t trie[R]) walk(s string, found []int32) []int32 {
	for at := int32(0); ascii.HasLowerPrefix(s, t[at].label); {
		node := &t[at]
		if len(node.rules) > 0 {
			found = append(found, at)
		}
		s = s[len(node.label):]
		if s == "" {
			break
		}
		edge := strings.IndexByte(node.edges, ascii.LowerByte(s[0]))
		if edge < 0 {
			break
		}
		at = node.firstChild + int32(edge)
	}
	return found
}

// yieldRules goes backwards, so that longer prefixes, which tend to win, come first.
func (t trie[R]) yieldRules(nodes []int32, yield func(R) bool) bool {
	for _, at := range slices.Backward(nodes) {
		for _, filed := range t[at].rules {
			if !yield(filed.rule) {
				return false
			}
		}
	}
	return true
}
