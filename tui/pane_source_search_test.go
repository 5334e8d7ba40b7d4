package tui

import (
	"bytes"
	"strings"
	"testing"

	"robotsview/internal/test/testenv"
)

func TestFoldingKeepsEveryOffset(t *testing.T) {
	// The lower case of İ and of the Kelvin sign is shorter, so they stay.
	folds := map[string]string{"@AZ[`az{": "@az[`az{", "ÉЖ": "éж", "İ\u212A": "İ\u212A", "\xC9\x00\x7F": "\xC9\x00\x7F", "M": "m"}
	random := testenv.NewRandom(1)
	for range 200 {
		var text, want string
		for range 12 {
			piece := random.Pick("@AZ[`az{", "ÉЖ", "İ\u212A", "\xC9\x00\x7F", "M")
			text, want = text+piece, want+folds[piece]
		}
		if got := string(foldCase(text)); got != want {
			t.Fatalf("%q is folded to %q, want %q", text, got, want)
		}
	}
}

func TestABackwardSearchFindsAMatchAtEveryOffset(t *testing.T) {
	const sought = "match"
	for at := range 9000 {
		text := []byte(sought + strings.Repeat("-", 9000))
		copy(text[at:], sought)
		if got, want := lastIndex(text, []byte(sought)), bytes.LastIndex(text, []byte(sought)); got != want {
			t.Fatalf("got offset %d, want %d", got, want)
		}
	}
}

func TestASearchThatFailedSaysSoAfterEnter(t *testing.T) {
	d := driveText(t, star+"Disallow: /cafe\n", "").keys("tab tab / c a f x enter").shows("No line has that text")
	d.keys("/ c a f enter").shows("!No line has that text")
}
