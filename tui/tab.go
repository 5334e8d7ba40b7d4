package tui

import (
	"image"

	"robotsview/internal/output/styled"
	"robotsview/internal/output/words"
	"robotsview/internal/page"
	"robotsview/internal/source"
	"robotsview/robots"
	"robotsview/robots/crawler"
	"robotsview/tui/widget"
)

// newTabs returns the tabs of a file that is opened. To add one, implement tab
// in a file of its own and list it here.
func newTabs() []tab {
	return []tab{&groupsTab{}, &crawlersTab{}, &findingsTab{}, &urlsTab{}, &pageTab{}, &changesTab{}}
}

// A view is all that a tab or pane may know. It is read-only.
type view struct {
	document *source.Document // the draft, with any line that is being typed
	base     *source.Document // what changes are measured from
	urls     *urlList         // nil until a list is loaded
	sites    *source.Sites    // nil unless the list's other sites are tested too
	page     *page.Check      // nil until a page is fetched
	loading  bool             // a list is being read

	asked   question        // the user's own
	forced  *robots.Reading // nil for each crawler's own
	starred []crawler.Crawler
	shown   *shown // the question on screen, which a row may have put there

	screen image.Point
	focus  focus
	line   int         // under the source's cursor
	typing bool        // a line of the source is being typed
	pace   widget.Pace // for heavy work that no one waits for

	annotations func(v view, line int) styled.Line // the columns that tabs add beside the source

	// These are about the tab's own list.
	inView   bool
	size     image.Point
	filter   string
	selected *row // nil unless the tab is in view
}

// A tab fills the left pane with rows.
type tab interface {
	title() (name, count string)
	// width is that of the pane, on a screen wide enough for two.
	width(screen int) int
	// rows runs after every update while the tab is in view.
	rows(v view) listing
}

// A tab may also have any of these.
type (
	// An updater runs after every update, in view or not, and starts slow work.
	updater interface {
		update(v view, jobs *widget.Runner)
	}
	// A reactor runs after every update too, and may ask for something.
	reactor interface{ react(v view) intent }
	// A keyed tab has actions of its own, which come before the common ones.
	keyed interface{ actions() []action }
	// An annotator has a column beside the source. All its cells have one width.
	annotator interface {
		annotate(v view, line int) styled.Line
	}
	// A commentator has something to say about a line of the source.
	commentator interface {
		comment(v view, line int) []styled.Line
	}
	// A reporter has a word for the header.
	reporter interface{ status() styled.Line }
)

type rows = widget.Rows[row]

// A listing is what a tab shows.
type listing struct {
	rows
	home  int // the row, from 1, where the cursor rests until the user moves it
	title string
	ring  []*crawler.Crawler // those that Up and Down in the path field go through, if the tab has its own
}

// A row is a line of a list, and most often a question.
type row struct {
	left, right styled.Line
	question
	isExample bool          // its path only stands for many
	line      int           // of the source, to bring into view
	detail    []styled.Line // shown above the answer
	eager     bool          // it is previewed as soon as its list has the focus
	inert     bool          // the cursor skips it
	item      any           // what it stands for, for its tab's own actions

	choose intent                    // what Enter does instead of adopting the question
	fold   func(open bool) (row int) // opens or closes its section, whose heading it returns
}

func (r row) Draw(width int) styled.Line { return styled.Spread(r.left, r.right, width) }
func (r row) Selectable() bool           { return !r.inert }

func rowsOf(all ...row) rows { return widget.RowsOf(all...) }

// paragraph wraps text into rows of the left pane.
func (v view) paragraph(lines ...styled.Line) []row {
	var wrapped []row
	for _, line := range styled.WrapAll(v.size.X, 0, lines...) {
		wrapped = append(wrapped, row{left: line, inert: true})
	}
	return wrapped
}

func (v view) remark(text string) rows { return rowsOf(v.paragraph(styled.Prose(styled.Dim, text))...) }

func heading(title string) rows {
	return rowsOf(row{inert: true}, row{left: styled.Text(styled.Dim, title), inert: true})
}

func countIfAny(n int) string {
	if n == 0 {
		return ""
	}
	return words.Number(n)
}

// pressing starts a sentence about a letter key, which in the path field would type.
func pressing(v view, key string) string {
	if v.focus == inPath {
		return "Press `Tab`, then `" + key + "`"
	}
	return "Press `" + key + "`"
}
