package robots

import (
	"iter"
	"sort"
	"strings"
	"sync"
)

// ReadLimit is the number of bytes of a file that crawlers read: 500 KiB.
const ReadLimit = 512_000

const byteOrderMark = "\xEF\xBB\xBF"

// A File is a server's answer to a request for robots.txt. It keeps every
// byte of the body.
type File struct {
	text       string
	status     int
	starts     []uint32 // where each line starts, then len(text)
	formatOnce sync.Once
	format     Format
	views      [readingCount]struct {
		once sync.Once
		view *View
	}
}

// A Line is one line of a file, whatever it means.
type Line struct {
	Number int    // counted from 1
	Start  int    // the offset of Text in the file
	Text   string // without its line end or a leading byte order mark
	EOL    string // "\n", "\r\n" or "\r"; empty at most on the last line
}

// End is the offset just past the line's text.
func (l Line) End() int { return l.Start + len(l.Text) }

// Parse reads the text of a robots.txt. Any bytes at all, up to 4 GiB, are a
// valid file.
func Parse(text string) *File { return ParseAnswer(200, text) }

// ParseAnswer reads a server's last answer, after redirects. A 3xx status
// stands for a redirect that crawlers give up on. Only the body of a 2xx
// answer is a file; any other is dropped.
func ParseAnswer(status int, body string) *File {
	if status/100 != 2 {
		body = ""
	}
	return &File{text: body, status: status, starts: lineStarts(body)}
}

func lineStarts(text string) []uint32 {
	starts := make([]uint32, 0, strings.Count(text, "\n")+2)
	at := len(text) - len(strings.TrimPrefix(text, byteOrderMark))
	lfs, crs := newFinder(text, '\n'), newFinder(text, '\r')
	for at < len(text) {
		starts = append(starts, uint32(at))
		if lf, cr := lfs.from(at), crs.from(at); cr+1 < lf {
			at = cr + 1
		} else {
			at = lf + 1
		}
	}
	return append(starts, uint32(len(text)))
}

// Text returns the file exactly as it was given.
func (f *File) Text() string { return f.text }

// Status returns the HTTP status that came with the file: 200 after [Parse].
func (f *File) Status() int { return f.status }

// Reliable reports whether every crawler can be expected to get this same
// answer. A refusal, an outage or a body that is no robots.txt may be meant
// for one client alone, or for one moment.
func (f *File) Reliable() bool {
	if f.status == 404 || f.status == 410 {
		return true
	}
	return (f.status == 200 || f.status == 204) && f.Format() == PlainText
}

// LineCount returns the number of lines.
func (f *File) LineCount() int { return len(f.starts) - 1 }

// Line returns the line with a number from 1 to [File.LineCount].
func (f *File) Line(number int) Line {
	start, end := f.bounds(number)
	return Line{Number: number, Start: start, Text: f.text[start:end], EOL: f.text[end:f.starts[number]]}
}

func (f *File) bounds(number int) (start, end int) {
	start, end = int(f.starts[number-1]), int(f.starts[number])
	if f.text[end-1] == '\n' {
		end--
	}
	if end > start && f.text[end-1] == '\r' {
		end--
	}
	return start, end
}

// Lines yields every line in order.
func (f *File) Lines() iter.Seq[Line] {
	return func(yield func(Line) bool) {
		for i := range f.LineCount() {
			if !yield(f.Line(i + 1)) {
				return
			}
		}
	}
}

// LineAt returns the number of the line that holds a byte offset.
func (f *File) LineAt(offset int) int {
	return max(1, sort.Search(f.LineCount(), func(i int) bool { return int(f.starts[i]) > offset }))
}

// CutLine returns the first line that crawlers do not read whole, or 0 when
// the file is within [ReadLimit].
func (f *File) CutLine() int {
	if len(f.text) <= ReadLimit {
		return 0
	}
	return f.LineAt(ReadLimit)
}

// View returns the file as one reading understands it.
func (f *File) View(reading *Reading) *View {
	slot := &f.views[reading.id]
	slot.once.Do(func() { slot.view = newView(f, reading) })
	return slot.view
}
