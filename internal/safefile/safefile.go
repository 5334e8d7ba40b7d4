// Package safefile reads local files, and writes them so that a failure loses nothing.
package safefile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Write replaces a file in one step, or makes it. It keeps the file's mode
// and, where it may, its owner, and writes through symbolic and hard links.
func Write(path, text string) error { return describe(path, write(path, text)) }

// Create makes a file, and fails if there already is one.
func Create(path, text string) error { return describe(path, create(path, text, nil)) }

// Holds reports whether a file still has the text that it had.
func Holds(path, text string) bool {
	if !IsRegular(path) {
		return false
	}
	now, err := Read(path)
	return err == nil && now == text
}

func describe(path string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %s: %w", path, Cause(err))
}

func write(path, text string) error {
	path, err := Resolve(path)
	if err != nil {
		return err
	}
	var file *os.File
	old, err := os.Stat(path)
	if err == nil {
		if !old.Mode().IsRegular() {
			return errors.New("it is not a regular file")
		}
		if old.Mode()&0o222 == 0 { // the system would let root do it
			return errors.New("it is read-only")
		}
		// Renaming over a file asks only the folder's permission.
		if file, err = os.OpenFile(path, os.O_WRONLY, 0); err != nil {
			return err
		}
		defer file.Close()
	}
	temporary := filepath.Join(filepath.Dir(path), ".robotsview-"+rand.Text()[:8])
	if err := create(temporary, text, old); err != nil {
		return err
	}
	if file != nil && hasOtherNames(file) {
		// A rename would leave those with the old text. The copy guards the new
		// one until it is whole.
		if err := overwrite(file, text); err != nil {
			return fmt.Errorf("%w; the new text is in %s", Cause(err), temporary)
		}
		return os.Remove(temporary)
	}
	file.Close() // Windows cannot replace an open file
	if err := os.Rename(temporary, path); err != nil {
		os.Remove(temporary)
		return err
	}
	return nil
}

func overwrite(file *os.File, text string) error {
	if _, err := file.WriteString(text); err != nil {
		return err
	}
	return errors.Join(file.Truncate(int64(len(text))), file.Sync())
}

// create leaves no file behind when it fails.
func create(path, text string, like fs.FileInfo) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if like != nil {
		copyOwner(file, like)
		err = file.Chmod(like.Mode())
	}
	if err == nil {
		_, err = file.WriteString(text)
	}
	if err == nil {
		err = file.Sync()
	}
	if err = errors.Join(err, file.Close()); err != nil {
		os.Remove(path)
	}
	return err
}

// Resolve follows symbolic links to a file that need not exist yet.
func Resolve(path string) (string, error) {
	for range 40 {
		folder, err := filepath.EvalSymlinks(filepath.Dir(path))
		if err != nil {
			return "", err
		}
		path = filepath.Join(folder, filepath.Base(path))
		target, err := os.Readlink(path)
		if err != nil {
			return path, nil //nolint:nilerr // it is no link
		}
		if !filepath.IsAbs(target) {
			target = filepath.Join(folder, target)
		}
		path = target
	}
	return "", errors.New("too many symbolic links")
}

// IsRegular reports whether a path leads to an ordinary file, which unlike a
// pipe can be read twice.
func IsRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// Same reports whether two paths lead to one file.
func Same(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}
