// Package fetch gets bytes from a file, a stream or an HTTP server, with the
// facts of the answer. It knows nothing about rules.
package fetch

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
)

// MaxRobots is the size of the largest robots.txt that is read, after
// decompression.
const MaxRobots = 16 << 20

// A LimitError reports input that is larger than a limit.
type LimitError struct{ Limit int64 }

func (e LimitError) Error() string {
	return fmt.Sprintf("larger than the limit of %d MiB", e.Limit>>20)
}

// Limit returns a reader that fails with a [LimitError] past a number of
// bytes, where io.LimitReader would end as if that were all.
func Limit(r io.Reader, limit int64) io.Reader { return &limited{r, limit, limit} }

type limited struct {
	r           io.Reader
	limit, left int64
}

func (l *limited) Read(p []byte) (int, error) {
	n, err := l.r.Read(p)
	if l.left -= int64(n); l.left < 0 {
		return 0, LimitError{l.limit}
	}
	return n, err
}

// Text reads all of a robots.txt, up to [MaxRobots].
func Text(r io.Reader) (string, error) {
	var text strings.Builder
	if file, ok := r.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Size() <= MaxRobots {
			text.Grow(int(info.Size()))
		}
	}
	_, err := io.Copy(&text, Limit(r, MaxRobots))
	return text.String(), err
}

// File reads a local robots.txt, up to [MaxRobots]. An error does not repeat
// the path.
func File(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", Cause(err)
	}
	defer file.Close()
	text, err := Text(file)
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
