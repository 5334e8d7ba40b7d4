// Package textfile opens text as people save it: perhaps gzipped, with a
// byte order mark, as UTF-16, or with the line ends of an old Mac.
package textfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/klauspost/compress/gzip"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// headSize is how much of a file is looked at to tell its layout.
const headSize = 128 << 10

// A Text reads as UTF-8, though bytes that are not valid pass unchanged.
type Text struct {
	io.Reader
	Head string // its first lines, whole, which Reader has yet to give
}

// foreign are the files that people hand over in the place of text.
var foreign = []struct{ magic, what string }{
	{"PK\x03\x04", "a zip archive or an xlsx workbook; save it as CSV"},
	{"\xD0\xCF\x11\xE0", "an old or locked Excel workbook; save it as xlsx with no password, or as CSV"},
	{"%PDF", "a PDF"},
	{`{\rtf`, "RTF; save it as plain text"},
}

// Open refuses what is plainly not text, and names it.
func Open(r io.Reader) (*Text, error) {
	raw := bufio.NewReaderSize(r, 64<<10)
	r = raw
	if magic, err := raw.Peek(2); string(magic) == "\x1f\x8b" {
		zipped, err := gzip.NewReader(raw)
		if err != nil {
			return nil, fmt.Errorf("the gzip data is damaged: %w", err)
		}
		r = gunzipped{zipped}
	} else if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	r = transform.NewReader(r, unicode.BOMOverride(transform.Nop))

	var start bytes.Buffer
	_, err := io.CopyN(&start, r, headSize)
	head := start.String()
	switch {
	case err == nil:
		head = head[:strings.LastIndexAny(head, "\r\n")+1]
		if head == "" {
			head = start.String()
		}
	case !errors.Is(err, io.EOF):
		r = failing{err} // what came before the failure is still read first
	}
	for _, f := range foreign {
		if strings.HasPrefix(head, f.magic) {
			return nil, errors.New("this is " + f.what)
		}
	}
	if strings.Contains(head[:min(len(head), 512)], "\x00") {
		return nil, errors.New("this is binary, or UTF-16 without a byte order mark; save it as UTF-8 text")
	}
	if head == "" && err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	r = io.MultiReader(&start, r)
	if strings.Count(head, "\r") > 2*strings.Count(head, "\n") {
		r, head = macLines{r}, strings.ReplaceAll(head, "\r", "\n")
	}
	return &Text{r, head}, nil
}

type failing struct{ err error }

func (f failing) Read([]byte) (int, error) { return 0, f.err }

type gunzipped struct{ r io.Reader }

func (g gunzipped) Read(p []byte) (int, error) {
	n, err := g.r.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = fmt.Errorf("the gzip data breaks off or is damaged: %w", err)
	}
	return n, err
}

// macLines turns each CR into LF.
type macLines struct{ r io.Reader }

func (m macLines) Read(p []byte) (int, error) {
	n, err := m.r.Read(p)
	for i, c := range p[:n] {
		if c == '\r' {
			p[i] = '\n'
		}
	}
	return n, err
}
