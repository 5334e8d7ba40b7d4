package prove

import (
	"strings"

	"robotsview/robots/internal/match"
)

// meet offers globs that together hold just the paths in both a and b, until
// one is taken. It leaves out those where a claim is sure to fail.
func (p *Prover) meet(a, b string, claims []claim, take func(glob string) bool) {
	endA, endB := a[strings.LastIndexByte(a, '*')+1:], b[strings.LastIndexByte(b, '*')+1:]
	if strings.HasSuffix(endA, endB) || strings.HasSuffix(endB, endA) {
		m := meeting{prover: p, claims: claims, take: take}
		m.walk(make([]byte, 0, len(a)+len(b)), a, b)
	}
}

type meeting struct {
	prover *Prover
	claims []claim
	take   func(glob string) bool
}

// walk extends the glob so far with each meet of what is left of a and b. It
// reports whether to stop.
func (m *meeting) walk(sofar []byte, a, b string) (stop bool) {
	same := 0
	for same < len(a) && same < len(b) && a[same] == b[same] && a[same] != '*' {
		same++
	}
	sofar, a, b = append(sofar, a[:same]...), a[same:], b[same:]
	if !m.prover.spend(2 + same/8) {
		return true
	}
	starA, starB := strings.HasPrefix(a, "*"), strings.HasPrefix(b, "*")
	switch {
	case a == "*":
		return m.take(string(sofar) + b)
	case b == "*", a == "" && b == "":
		return m.take(string(sofar) + a)
	case starA && starB:
		if m.hopeless(sofar, a) || m.hopeless(sofar, b) {
			return false
		}
		// Both stars take the same bytes, until one of them ends.
		sofar = append(sofar, '*')
		return m.walk(sofar, a[1:], b) || m.walk(sofar, a, b[1:])
	case starA:
		return m.absorb(sofar, a, b)
	case starB:
		return m.absorb(sofar, b, a)
	default:
		return false
	}
}

// absorb lets the star that starts one glob take the other's literal bytes.
// It takes all of them first, which gives the plainest examples.
func (m *meeting) absorb(sofar []byte, starred, other string) (stop bool) {
	literal, _, more := strings.Cut(other, "*")
	taken := len(literal)
	if more {
		if m.walk(append(sofar, literal...), starred, other[taken:]) {
			return true
		}
		taken--
	}
	if !m.prover.spend(len(literal) / 4) {
		return true
	}
	for ; taken >= 0; taken-- {
		if taken < len(other) && other[taken] == starred[1] && m.walk(append(sofar, literal[:taken]...), starred[1:], other[taken:]) {
			return true
		}
	}
	return false
}

// hopeless reports whether a claim fails on all that this branch can become.
func (m *meeting) hopeless(sofar []byte, rest string) bool {
	return m.prover.anyRefuted(m.claims, match.Subject(string(sofar)+rest))
}
