// Package limit refuses input that is too large, before it takes much memory.
package limit

import (
	"fmt"
	"io"
	"os"
	"strings"
)

// MaxRobots is the size of the largest robots.txt that is read, after
// decompression.
const MaxRobots = 16 << 20

// An Error reports input that is larger than a limit.
type Error struct{ Limit int64 }

func (e Error) Error() string {
	return fmt.Sprintf("larger than the limit of %d MiB", e.Limit>>20)
}

// Reader returns a reader that fails with a [Error] past a number of
// bytes, where io.LimitReader would end as if that were all.
func Reader(r io.Reader, limit int64) io.Reader { return &limited{r, limit, limit} }

type limited struct {
	r           io.Reader
	limit, left int64
}

func (l *limited) Read(p []byte) (int, error) {
	n, err := l.r.Read(p)
	l.left -= int64(n)
	if l.left < 0 {
		return 0, Error{l.limit}
	}
	return n, err
}

// ReadRobots reads all of a robots.txt, up to [MaxRobots].
func ReadRobots(r io.Reader) (string, error) {
	var text strings.Builder
	if file, ok := r.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Size() <= MaxRobots {
			text.Grow(int(info.Size()))
		}
	}
	_, err := io.Copy(&text, Reader(r, MaxRobots))
	return text.String(), err
}
