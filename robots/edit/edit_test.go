package edit_test

import (
	"testing"

	"robotsview/robots"
	"robotsview/robots/edit"
)

func TestOtherBytesStay(t *testing.T) {
	file := robots.Parse("\uFEFFa: 1\r\n# \xff\rb: 2")
	toggled, _ := edit.Toggle(file, 1)
	for want, change := range map[string]edit.Change{
		"\uFEFFx\r\ny\r\n# \xff\rb: 2":    edit.Replace(file, 1, "x", "y"),
		"\uFEFFx\r\na: 1\r\n# \xff\rb: 2": edit.InsertAfter(file, 0, "x"),
		"\uFEFFa: 1\r\n# \xff\rb: 2\rx\r": edit.InsertAfter(file, 3, "x"),
		"\uFEFF# \xff\rb: 2":              edit.Delete(file, 1),
		"\uFEFF# a: 1\r\n# \xff\rb: 2":    toggled,
	} {
		if got := edit.Apply(file, change); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestToggle(t *testing.T) {
	for text, reversible := range map[string]bool{"  Disallow: /a # why": true, "Noindex: /a": true, "# just words": false, " ": false} {
		file := robots.Parse(text)
		off, ok := edit.Toggle(file, 1)
		if ok != reversible {
			t.Errorf("%q: can toggle is %v", text, ok)
		}
		file = robots.Parse(edit.Apply(file, off))
		if ok {
			if on, _ := edit.Toggle(file, 1); edit.Apply(file, on) != text {
				t.Errorf("%q comes back as %q", text, edit.Apply(file, on))
			}
		}
	}
}
