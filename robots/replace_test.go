package robots

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"robotsview/internal/test/testenv"
)

// replaced is Replace on a file that has all there is to take over. It fails the
// test unless the result has just what a fresh parse gives.
func replaced(t *testing.T, file *File, start, end int, text string) *File {
	t.Helper()
	for _, reading := range Readings() {
		file.View(reading).sketches()
	}
	got, want := file.Replace(start, end, text), Parse(file.text[:start]+text+file.text[end:])
	change := fmt.Sprintf("%q in the place of %d to %d in %d bytes, %.200q", text, start, end, len(file.text), file.text[max(0, start-100):])
	if got.text != want.text || !slices.Equal(got.starts(), want.starts()) {
		t.Fatalf("%s: the lines differ", change)
	}
	for _, reading := range Readings() {
		if _, carried := got.sketches[reading.id].peek(); !carried && file.LineCount() > 0 {
			t.Fatalf("%s: nothing is taken over for %s", change, reading)
		}
		if !slices.Equal(got.statementsFor(reading), want.statementsFor(reading)) || !slices.Equal(got.View(reading).sketches(), want.View(reading).sketches()) {
			t.Fatalf("%s: the statements or their sketches differ for %s", change, reading)
		}
	}
	return got
}

var awkwardPieces = []string{
	"\n", "\n", "\r", "\r\n", "#", " ", "\x00", byteOrderMark, "\xEF", "\xBB", "\xBF",
	"User-agent: *", "Disallow: /a", "Allow: /b/index.html", "disalow /c", "Sitemap: s", "%61",
}

func TestReplaceEqualsAFreshParse(t *testing.T) {
	random := testenv.NewRandom(4)
	for range 2000 {
		file := Parse(random.Join(12, awkwardPieces...))
		for range 10 {
			start := random.IntN(len(file.text) + 1)
			end := start + random.IntN(len(file.text)-start+1)*random.IntN(2)
			file = replaced(t, file, start, end, random.Join(3, awkwardPieces...))
		}
	}
}

func TestReplaceMovesLinesAcrossTheReadLimit(t *testing.T) {
	random := testenv.NewRandom(5)
	for range 60 {
		head := random.Join(10, awkwardPieces...) + "\n"
		filler := "#" + strings.Repeat("-", ReadLimit-len(head)-random.IntN(60)) + "\n"
		file := Parse(head + filler + random.Join(30, awkwardPieces...))
		for range 10 {
			start := []int{random.IntN(40), ReadLimit - 40 + random.IntN(80), len(file.text)}[random.IntN(3)]
			start = min(start, len(file.text))
			file = replaced(t, file, start, min(start+random.IntN(20), len(file.text)), random.Join(3, awkwardPieces...))
		}
		file = replaced(t, file, 0, 0, filler+filler)
		replaced(t, file, 0, 2*len(filler), "")
	}
}

func FuzzReplace(f *testing.F) {
	f.Add("User-agent: *\r\nDisallow: /a\rAllow: /b\n", uint(14), uint(1), "\r#")
	f.Fuzz(func(t *testing.T, text string, start, length uint, other string) {
		start %= uint(len(text) + 1)
		replaced(t, Parse(text), int(start), int(start+length%(uint(len(text)+1)-start)), other)
	})
}
