package textfile

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"strings"
)

// maxRow bounds the memory that one line or row can take.
const maxRow = 4 << 20

var errLongRow = errors.New("longer than the limit of 4 MiB for a row")

// Separators are those of the tables that can be read.
var Separators = []rune{'\t', ',', ';', '|'}

// Lines calls each for every line, without its line end, until one fails.
// Lines are cut from large strings, so a caller that keeps one should clone it.
func Lines(r io.Reader, each func(number int, line string) error) error {
	buffer := make([]byte, 0, 64<<10)
	for number := 1; ; {
		n, readErr := r.Read(buffer[len(buffer):cap(buffer)])
		fresh := buffer[len(buffer) : len(buffer)+n]
		buffer = buffer[:len(buffer)+n]
		whole := 0
		if errors.Is(readErr, io.EOF) {
			whole = len(buffer)
		} else if end := bytes.LastIndexByte(fresh, '\n'); end >= 0 {
			whole = len(buffer) - n + end + 1
		}
		for line := range strings.Lines(string(buffer[:whole])) {
			if err := each(number, strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")); err != nil {
				return err
			}
			number++
		}
		buffer = buffer[:copy(buffer, buffer[whole:])]
		switch {
		case errors.Is(readErr, io.EOF):
			return nil
		case readErr != nil:
			return readErr
		case len(buffer) >= maxRow:
			return fmt.Errorf("line %d is %w", number, errLongRow)
		case len(buffer) == cap(buffer):
			buffer = append(buffer, 0)[:len(buffer)]
		}
	}
}

// A Row is one row of a table. It is valid only during the call that gets it.
type Row struct {
	Line  int // where it starts
	Cells []string
	// Cut means that a stray or open quote broken the cell after the last of Cells.
	Cut bool
}

// Rows calls each for every row of a table, until one fails. Rows may differ
// in length.
func Rows(r io.Reader, separator rune, each func(Row) error) error {
	meter := &rowMeter{r: r}
	table := csv.NewReader(bufio.NewReaderSize(meter, 64<<10))
	table.Comma, table.FieldsPerRecord, table.ReuseRecord = separator, -1, true
	for line := 0; ; meter.taken = 0 {
		cells, err := table.Read()
		row := Row{Cells: cells}
		switch syntax, isSyntax := errors.AsType[*csv.ParseError](err); {
		case err == nil:
			row.Line, _ = table.FieldPos(0)
		case errors.Is(err, io.EOF):
			return nil
		case errors.Is(err, errLongRow):
			return fmt.Errorf("the row after line %d is %w; is a quote left open?", line, err)
		case !isSyntax:
			return err
		case syntax.StartLine == syntax.Line && !meter.endsAt(table.InputOffset(), syntax):
			row.Line, row.Cut = syntax.Line, true
		default:
			row.Line, row.Cut = syntax.StartLine, true
			return cmp.Or(each(row), fmt.Errorf("row %d breaks off inside quotes", row.Line))
		}
		if err := each(row); err != nil {
			return err
		}
		line = row.Line
	}
}

// A rowMeter fails once too much has been read for one row.
type rowMeter struct {
	r     io.Reader
	taken int
	ended bool
	total int64
}

func (m *rowMeter) Read(p []byte) (int, error) {
	if m.taken > maxRow {
		return 0, errLongRow
	}
	n, err := m.r.Read(p)
	m.taken, m.total, m.ended = m.taken+n, m.total+int64(n), errors.Is(err, io.EOF)
	return n, err
}

// endsAt reports whether a quote was still open at the end of the input.
func (m *rowMeter) endsAt(offset int64, syntax *csv.ParseError) bool {
	return m.ended && offset == m.total && errors.Is(syntax.Err, csv.ErrQuote)
}
