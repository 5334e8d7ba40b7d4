package urllist

import (
	"context"
	"iter"
	"slices"
	"sort"
	"strings"

	"robotsview/internal/weburl"
	"robotsview/robots"
)

// A Store holds the rows of lists in little memory, and with few pointers, so
// that millions of them do not hold up the garbage collector.
type Store struct {
	Count, Bytes int
	WithAgents   int // the rows that are of a log with a User-Agent
	Unit         string
	blocks       []*Block
	starts       []int // the number of each block's first row
}

// A Block is a batch of rows in a Store.
type Block struct {
	text      string // of each row its URL as given, and then its path if that differs
	rows      []storedRow
	weights   []float64
	agents    []uint32 // places in names
	names     []string // origins and User-Agents
	hasAgents bool
	first     Row // for what all the rows have in common
}

type storedRow struct {
	end        uint32 // in the text
	pathLength uint32
	trailing   uint32 // the bytes of the text after the given URL
	origin     uint32 // a place in names
}

// Pack is the Work of a Scanner that fills a Store.
func Pack(rows iter.Seq[*Row]) *Block {
	b, places := &Block{}, map[string]uint32{}
	place := func(name string) uint32 {
		at, known := places[name]
		if !known {
			at = uint32(len(b.names))
			b.names, places[name] = append(b.names, strings.Clone(name)), at
		}
		return at
	}
	var text []byte
	for row := range rows {
		b.first = Row{Unit: row.Unit, FromPublic: row.FromPublic}
		stored := storedRow{pathLength: uint32(len(row.Path)), origin: place(string(row.Origin))}
		given := row.Given
		if rest, found := strings.CutPrefix(given, string(row.Origin)); found && strings.HasPrefix(rest, "/") {
			given = rest // [Row.URL] puts it back
		}
		text = append(text, given...)
		if !strings.HasSuffix(given, string(row.Path)) {
			text, stored.trailing = append(text, row.Path...), stored.pathLength
		}
		stored.end = uint32(len(text))
		b.rows = append(b.rows, stored)
		if row.Unit == Requests {
			b.agents, b.hasAgents = append(b.agents, place(row.Request.Agent)), b.hasAgents || row.Request.HasAgent
		} else if row.Unit != "" {
			b.weights = append(b.weights, row.Weight)
		}
	}
	b.text, b.rows = string(text), slices.Clone(b.rows) // with no room to spare
	return b
}

// Add adds the rows of a later batch.
func (s *Store) Add(b *Block) {
	if len(b.rows) > 0 {
		s.blocks, s.starts = append(s.blocks, b), append(s.starts, s.Count)
		s.Count, s.Bytes, s.Unit = s.Count+len(b.rows), s.Bytes+len(b.text), JoinUnits(s.Unit, b.first.Unit)
	}
	if b.hasAgents {
		s.WithAgents += len(b.rows)
	}
}

func (b *Block) load(i int, into *Row) {
	start, stored := uint32(0), b.rows[i]
	if i > 0 {
		start = b.rows[i-1].end
	}
	into.Given, into.Path = b.text[start:stored.end-stored.trailing], robots.Path(b.text[stored.end-stored.pathLength:stored.end])
	into.Origin = weburl.Origin(b.names[stored.origin])
	if b.agents != nil {
		into.Weight, into.Request.Agent = 1, b.names[b.agents[i]]
	} else if b.weights != nil {
		into.Weight = b.weights[i]
	}
}

// At returns a row by its number.
func (s *Store) At(number int32) Row {
	block := sort.SearchInts(s.starts, int(number)+1) - 1
	row := s.blocks[block].first
	s.blocks[block].load(int(number)-s.starts[block], &row)
	row.Given = row.URL()
	return row
}

// URL returns the row's text as it was given, with any origin that a Store left out.
func (r *Row) URL() string {
	if strings.HasPrefix(r.Given, "/") {
		return string(r.Origin) + r.Given
	}
	return r.Given
}

// All yields every row with its number, until ctx ends. A row is valid until the
// next, and its Given may lack the origin.
func (s *Store) All(ctx context.Context) iter.Seq2[int32, *Row] {
	return func(yield func(int32, *Row) bool) {
		for at, b := range s.blocks {
			row := b.first
			for i := range b.rows {
				b.load(i, &row)
				if !yield(int32(s.starts[at]+i), &row) {
					return
				}
			}
			if ctx.Err() != nil {
				return
			}
		}
	}
}
