//go:build unix

package safefile_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"robotsview/internal/safefile"
	"robotsview/internal/test/testenv"
)

func TestWriteKeepsLinkAndMode(t *testing.T) {
	target := testenv.Write(t, "real.txt", "old")
	link := filepath.Join(filepath.Dir(target), "robots.txt")
	if err := errors.Join(os.Chmod(target, 0o640), os.Symlink("real.txt", link), safefile.Write(link, "new")); err != nil {
		t.Fatal(err)
	}
	info, _ := os.Stat(target)
	entries, _ := os.ReadDir(filepath.Dir(target))
	if to, _ := os.Readlink(link); to != "real.txt" || testenv.Read(t, target) != "new" || info.Mode() != 0o640 || len(entries) != 2 {
		t.Errorf("link to %q, mode %v, entries %v", to, info.Mode(), entries)
	}
}

func TestFailuresLoseNothing(t *testing.T) {
	path := testenv.Write(t, "robots.txt", "old")
	if err := safefile.Create(path, "new"); !errors.Is(err, fs.ErrExist) {
		t.Errorf("creating it again: %v", err)
	}
	for _, bad := range []string{filepath.Dir(path), filepath.Join(path, "below"), filepath.Join(filepath.Dir(path), "none", "a")} {
		if safefile.Write(bad, "new") == nil {
			t.Errorf("wrote %s", bad)
		}
	}
	if os.Chmod(path, 0o444) != nil || safefile.Write(path, "new") == nil {
		t.Error("wrote a read-only file")
	}
	if !safefile.Holds(path, "old") || safefile.Holds(path, "new") {
		t.Errorf("it holds %q", testenv.Read(t, path))
	}
}

func TestAHardLinkStaysOne(t *testing.T) {
	path := testenv.Write(t, "robots.txt", "a longer old text")
	if err := errors.Join(os.Link(path, path+".link"), safefile.Write(path, "new")); err != nil {
		t.Fatal(err)
	}
	entries, _ := os.ReadDir(filepath.Dir(path))
	if got := testenv.Read(t, path+".link"); got != "new" || len(entries) != 2 {
		t.Errorf("the link holds %q, among %d files", got, len(entries))
	}
}
