package safe_test

import (
	"encoding/json"
	"testing"

	"robotsview/internal/output/safe"
)

func TestSafe(t *testing.T) {
	for text, want := range map[string]string{
		"plain \\ é 日本":              "plain \\ é 日本",
		"\x1b[2J\x07\t\x7f":          `\x1b[2J\x07\x09\x7f`,
		"a\u202eb\u200b\u00a0\u009b": `a\u202eb\u200b\u00a0\u009b`,
		"\xff\xc3\uFFFD\u3164":       `\xff\xc3` + "\uFFFD" + `\u3164`,
	} {
		if got := safe.Text(text); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestIsPlainSeesEveryByteInEveryPlace(t *testing.T) {
	for c := range 256 {
		want := c >= ' ' && c <= '~' && c != '"' && c != '\\'
		for at := range 11 {
			text := []byte("~ !#[]abcde")
			text[at] = byte(c)
			if safe.IsPlain(string(text)) != want {
				t.Fatalf("%q: want %v", text, want)
			}
		}
	}
}

func TestJSONIsSafeAndExact(t *testing.T) {
	const text = "<a&b>\x1b\x7f\u009b\u202e\U000e0041é"
	var back string
	encoded := safe.JSON(text)
	if err := json.Unmarshal([]byte(encoded), &back); err != nil || back != text || safe.Text(encoded) != encoded {
		t.Errorf("got %s, which reads as %q, %v", encoded, back, err)
	}
}
