package safefile

import (
	"errors"
	"io/fs"
	"os"

	"robotsview/internal/input/limit"
)

// Read reads a local robots.txt, up to its limit. An error does not repeat
// the path.
func Read(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", Cause(err)
	}
	defer file.Close()
	text, err := limit.ReadRobots(file)
	return text, Cause(err)
}

// Cause strips the operation and the path from a file's error.
func Cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		return linkErr.Err
	}
	return err
}
