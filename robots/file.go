package robots

import (
	"iter"
	"sort"
	"strings"

	"robotsview/robots/internal/match"
)

// ReadLimit is the number of bytes of a file that crawlers read: 500 KiB.
const ReadLimit = 512_000

const byteOrderMark = "\xEF\xBB\xBF"

// A File is a server's answer to a request for robots.txt. It keeps every
// byte of the body.
type File struct {
	text   string
	status int

	lineStarts lazy[[]uint32] // where each line starts, then len(text)
	format     lazy[Format]
	statements [len(lineReaders)]lazy[[]statement]
	sketches   [readingCount]lazy[[]match.Sketch] // one for each statement
	views      [readingCount]lazy[*View]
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
	return &File{text: body, status: status}
}

// starts finds the lines on first need, since one verdict does not need them.
func (f *File) starts() []uint32 {
	return f.lineStarts.get(func() []uint32 {
		starts := make([]uint32, 0, strings.Count(f.text, "\n")+2)
		return append(appendStarts(starts, f.text, firstStart(f.text)), uint32(len(f.text)))
	})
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
func (f *File) LineCount() int { return len(f.starts()) - 1 }

// Line returns the line with a number from 1 to [File.LineCount].
func (f *File) Line(number int) Line {
	starts := f.starts()
	whole := f.text[starts[number-1]:starts[number]]
	text := strings.TrimSuffix(strings.TrimSuffix(whole, "\n"), "\r")
	return Line{Number: number, Start: int(starts[number-1]), Text: text, EOL: whole[len(text):]}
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
	starts := f.starts()
	return max(1, sort.Search(len(starts)-1, func(i int) bool { return int(starts[i]) > offset }))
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
	return f.views[reading.id].get(func() *View { return newView(f, reading) })
}
