package match

import "strings"

// A Sketch has a bit for each pair of bytes that stand side by side in a text,
// in any letter case. Many pairs share a bit. A pattern can match only a subject
// whose sketch has every bit of its own, which rules most patterns out in one step.
type Sketch uint64

// Sketch returns the sketch of the pattern's literal pieces.
func (p Pattern) Sketch() (s Sketch) {
	for piece := range strings.SplitSeq(p.text, "*") {
		s |= sketchOf(piece)
	}
	return s
}

// Sketch returns the sketch of the whole subject.
func (s Subject) Sketch() Sketch { return sketchOf(string(s)) }

// Within reports whether a pattern with this sketch may match a subject with
// another, if letter case is ignored.
func (s Sketch) Within(subject Sketch) bool { return s&^subject == 0 }

func sketchOf(text string) (s Sketch) {
	const scatter = 0x9E3779B1 // 2³² over the golden ratio
	for i := 1; i < len(text); i++ {
		s |= 1 << (blurredPair(text[i-1], text[i]) * scatter >> 26)
	}
	return s
}

// blurredPair blurs letter case, and harmlessly a few other bytes with it.
func blurredPair(first, second byte) uint32 { return uint32(first) | uint32(second)<<8 | 0x2020 }
