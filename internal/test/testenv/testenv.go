// Package testenv gives tests the outside data sets, which are not part of
// the repository, and generators of random files.
package testenv

import (
	"os"
	"path/filepath"
	"testing"
)

// Dir returns a path in the folder that ROBOTSVIEW_TESTDATA names. It skips
// the test when the variable is unset.
func Dir(tb testing.TB, elements ...string) string {
	tb.Helper()
	root := os.Getenv("ROBOTSVIEW_TESTDATA")
	if root == "" {
		tb.Skip("ROBOTSVIEW_TESTDATA is unset, so the outside data sets are skipped")
	}
	return filepath.Join(append([]string{root}, elements...)...)
}

// Read returns the text of a file.
func Read(tb testing.TB, path string) string {
	tb.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return string(data)
}

// Write makes a file in a new temporary folder and returns its path.
func Write(tb testing.TB, name, text string) string {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		tb.Fatal(err)
	}
	return path
}

// Real returns the robots.txt that a real site served.
func Real(tb testing.TB, site string) string {
	tb.Helper()
	return Read(tb, Dir(tb, "real", "files", site+".txt"))
}

// A File is a named text.
type File struct{ Name, Text string }

// RealFiles returns the files of all the real sites, in order of name.
func RealFiles(tb testing.TB) []File {
	tb.Helper()
	paths, err := filepath.Glob(Dir(tb, "real", "files", "*"))
	if err != nil || len(paths) == 0 {
		tb.Fatalf("found no real files: %v", err)
	}
	files := make([]File, len(paths))
	for i, path := range paths {
		files[i] = File{filepath.Base(path), Read(tb, path)}
	}
	return files
}
