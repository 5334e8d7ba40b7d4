package tui

import (
	"context"
	"slices"

	"robotsview/internal/draft"
	"robotsview/internal/launch"
	"robotsview/internal/output/styled"
	"robotsview/internal/source"
	"robotsview/robots"
	"robotsview/robots/edit"
	"robotsview/tui/widget"
)

// An openFile is all that belongs to one open file. Opening another replaces
// it, and ends its work.
type openFile struct {
	jobs    *widget.Runner
	draft   *draft.Draft
	against *source.Document // what changes are measured from, if not the file itself
	awaited bool             // there is no document yet, only a blank in its place
	failure error            // of the attempt to get it

	source sourcePane
	lists  []*listPane
	list   *listPane // the one in view

	disk       diskWatch
	urls       urlLoader
	page       pageCheck
	paths      completer
	recycler   recycler
	indexes    widget.Job[*robots.RuleSet, struct{}]
	proof      widget.Job[*source.Document, intent] // about a line or an edit of that document
	editorCopy string                               // the file that $EDITOR has open
}

func newOpenFile(jobs *widget.Runner, options launch.Options, d *draft.Draft, tabs []tab) *openFile {
	f := &openFile{jobs: jobs.Child(), draft: d, urls: urlLoader{options: options}, page: pageCheck{client: options.Opener.Client}}
	for _, t := range tabs {
		f.lists = append(f.lists, newListPane(t))
	}
	f.list = f.lists[0]
	return f
}

// awaitedFile stands in for a file that is being fetched.
func awaitedFile(jobs *widget.Runner, options launch.Options) *openFile {
	f := newOpenFile(jobs, options, draft.New(&source.Document{Address: options.Address, File: robots.Parse("")}), newTabs())
	f.awaited = true
	return f
}

// isSameFile is false for text that has no address, such as that of a lesson.
func (f *openFile) isSameFile(d *source.Document) bool {
	address := d.Address.Argument()
	return !f.awaited && address != "" && address == f.draft.Stored().Address.Argument()
}

func (f *openFile) restart(d *draft.Draft) {
	f.draft, f.source.editing = d, nil
	f.disk.reset()
}

// takeOverFrom keeps what the user chose, and nothing that came of the old file.
func (f *openFile) takeOverFrom(old *openFile) {
	old.jobs.Close()
	f.list = f.lists[slices.Index(old.lists, old.list)]
	if list := old.urls.list; list != nil && !list.hasSitemaps {
		f.urls.list = list
	}
}

// document returns the draft, with any line that is being typed.
func (f *openFile) document() *source.Document {
	if e := f.source.editing; e != nil {
		return e.preview(f.draft)
	}
	return f.draft.Current()
}

// update reacts to the file's background work. A newer file on disk waits for any
// dialog to close, and for any typed line, whose document rests on the old one.
func (f *openFile) update(behindDialog bool) intent {
	next := inOrder{f.disk.update(f.jobs, f.draft, behindDialog || f.source.editing != nil), f.urls.update(), f.page.update()}
	if proved, isNew := f.proof.Take(); isNew && f.proof.Key() == f.document() {
		next = append(next, proved)
	}
	return next
}

// buildIndexes indexes the rules in the background. Otherwise one key of a path
// would wait for it.
func (f *openFile) buildIndexes(v view) {
	if a := v.shown.answer; a != nil && !v.typing {
		f.indexes.Want(f.jobs, a.Policy.Rules, v.pace, func(ctx context.Context) struct{} {
			// An answer also says which of the readings in use disagree.
			for _, reading := range append(robots.ReadingsInUse(), a.Crawler.Reading) {
				if ctx.Err() == nil {
					a.Crawler.In(reading).Policy(a.Document.File).BuildIndexes()
				}
			}
			return struct{}{}
		})
	}
}

func (f *openFile) showTab(name string) {
	for _, l := range f.lists {
		if l.name() == name {
			f.list, l.moved = l, false
		}
	}
}

func (f *openFile) turnTab(step int) intent {
	return showTab(f.lists[(slices.Index(f.lists, f.list)+step+len(f.lists))%len(f.lists)].name())
}

// commitLine keeps the line that is being typed, if there is one.
func (f *openFile) commitLine() {
	if f.source.editing != nil {
		f.draft.Keep(f.document())
		f.source.editing = nil
	}
}

// setText makes one edit, and brings it into view.
func (f *openFile) setText(text string) {
	f.commitLine()
	f.source.reveal(f.draft.Set(text))
}

func (f *openFile) applyChange(change edit.Change) {
	f.commitLine()
	f.draft.Apply(change)
}

func (f *openFile) undo(view) intent { return showLine(f.draft.Undo()) }

func (f *openFile) redo(view) intent {
	if line := f.draft.Redo(); line > 0 {
		return showLine(line)
	}
	return refuse("There is nothing to redo.")
}

// annotations returns the columns that tabs add beside a line of the source.
func (f *openFile) annotations(v view, line int) styled.Line {
	var cells styled.Line
	for _, l := range f.lists {
		if t, ok := l.tab.(annotator); ok {
			cells = append(cells, t.annotate(v, line)...)
		}
	}
	return cells
}

// comments returns what the tabs have to say about a line of the source.
func (f *openFile) comments(v view, line int) (lines []styled.Line) {
	for _, l := range f.lists {
		if t, ok := l.tab.(commentator); ok {
			lines = append(lines, t.comment(v, line)...)
		}
	}
	return lines
}

// aside returns the list that a wide screen shows beside the source.
func (f *openFile) aside() *listPane {
	if at := slices.IndexFunc(f.lists, func(l *listPane) bool { return l.name() == crawlersName }); f.lists[at] != f.list {
		return f.lists[at]
	}
	return nil
}
