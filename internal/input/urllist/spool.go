package urllist

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"

	"robotsview/internal/input/limit"
)

// A spooled input has been read whole, so that its size is known before any
// work is spent on it. A large one waits in a temporary file.
type spooled struct {
	io.ReaderAt
	size    int64
	failure error // that ended the reading early
	file    *os.File
}

// spool fails only past a limit. What came before another failure can still be read.
func spool(r io.Reader, most int64) (*spooled, error) {
	const inMemory = 1 << 20
	r = limit.Reader(r, most)
	start, err := io.ReadAll(io.LimitReader(r, inMemory))
	s := &spooled{ReaderAt: bytes.NewReader(start), size: int64(len(start)), failure: err}
	if len(start) < inMemory {
		return s, nil
	}
	if s.file, err = os.CreateTemp("", "robotsview-"); err != nil {
		return nil, fmt.Errorf("it needs a temporary file: %w", err)
	}
	os.Remove(s.file.Name()) // where the system allows it, not even Ctrl+C leaves the file behind
	s.ReaderAt = s.file
	s.size, s.failure = io.Copy(s.file, io.MultiReader(bytes.NewReader(start), r))
	if _, tooLarge := errors.AsType[limit.Error](s.failure); tooLarge {
		s.Close()
		return nil, s.failure
	}
	return s, nil
}

// Reader reads the input again, and then fails as it did.
func (s *spooled) Reader() io.Reader {
	return io.MultiReader(io.NewSectionReader(s, 0, s.size), readerFunc(func([]byte) (int, error) { return 0, cmp.Or(s.failure, io.EOF) }))
}

func (s *spooled) Close() error {
	if s.file != nil {
		s.file.Close()
		os.Remove(s.file.Name())
	}
	return nil
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }
