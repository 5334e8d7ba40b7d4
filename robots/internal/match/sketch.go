package match

import "strings"

// A Sketch is what a subject must have for a pattern to match it, in one word
// and in any letter case. Its top bytes are the length and a hash of the pattern's
// prefix. The rest has a bit for each pair of neighbours in the literal pieces.
type Sketch uint64

const (
	pairBits      = 48
	allPairs      = 1<<pairBits - 1
	longestPrefix = 255
	scatter       = 0x9E3779B1 // 2³² over the golden ratio
)

// NoPattern is a sketch that next to no sieve lets pass.
const NoPattern = ^Sketch(0)

// Sketch returns the pattern's sketch.
func (p Pattern) Sketch() Sketch {
	length, hash := min(p.prefix, longestPrefix), uint32(0)
	for i := range length {
		hash = nextHash(hash, p.text[i])
	}
	s := Sketch(length)<<56 | Sketch(hash>>24)<<pairBits
	for piece := range strings.SplitSeq(p.text, "*") {
		s |= pairsOf(piece)
	}
	return s
}

// A Sieve tests sketches against one subject.
type Sieve struct {
	lacked Sketch                   // the pairs that the subject does not have
	starts [longestPrefix + 1]uint8 // the hash of each of its prefixes, by length
}

// Sieve returns the subject's sieve.
func (s Subject) Sieve() (sieve Sieve) {
	sieve.lacked = allPairs &^ pairsOf(string(s))
	hash := uint32(0)
	for i := range min(len(s), longestPrefix) {
		hash = nextHash(hash, s[i])
		sieve.starts[i+1] = uint8(hash >> 24)
	}
	return sieve
}

// Passes is true for every pattern that matches the subject if letter case is
// ignored, and for few others.
func (v *Sieve) Passes(s Sketch) bool {
	// One test of both, as a processor would often guess the first one wrong.
	return s&v.lacked|Sketch(v.starts[s>>56]^uint8(s>>pairBits)) == 0
}

func nextHash(hash uint32, c byte) uint32 { return (hash + uint32(c|0x20)) * scatter }

func pairsOf(text string) (pairs Sketch) {
	for i := 1; i < len(text); i++ {
		pairs |= 1 << (uint64(blurredPair(text[i-1], text[i])*scatter) * pairBits >> 32)
	}
	return pairs
}

// blurredPair blurs letter case, and harmlessly a few other bytes with it.
func blurredPair(first, second byte) uint32 { return uint32(first) | uint32(second)<<8 | 0x2020 }
