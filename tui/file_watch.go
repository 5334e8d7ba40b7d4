package tui

import (
	"cmp"
	"context"
	"io/fs"
	"os"
	"time"

	"robotsview/internal/draft"
	"robotsview/internal/source"
	"robotsview/tui/widget"
)

// lookInterval is the time between two looks at a file. Unlike a watch on its
// folder, looking goes on when a build removes that, and works on network drives.
const lookInterval = 100 * time.Millisecond

// diskWatch follows a local file as other programs change it.
type diskWatch struct {
	job     widget.Job[diskState, diskState]
	newer   *source.Document // a version on disk that edits have kept out
	missing bool
}

// A diskState is the last version of a file that was seen, and whether it is gone.
type diskState struct {
	document *source.Document
	missing  bool
}

func (w *diskWatch) reset() {
	w.job.Clear()
	w.newer, w.missing = nil, false
}

// update takes in a changed file, but never over unsaved edits.
func (w *diskWatch) update(jobs *widget.Runner, d *draft.Draft, busy bool) (next intent) {
	if seen, isNew := w.job.Take(); isNew {
		w.newer, w.missing = seen.document, seen.missing
	}
	switch current := d.Current(); {
	case w.newer == nil:
	case w.newer.File.Text() == d.Stored().File.Text():
		w.newer = nil
	case !busy && (!current.Draft || current.File.Text() == w.newer.File.Text()):
		d.Adopt(w.newer)
		w.newer = nil
		next = inOrder{showTab(changesName), tell("The file changed on disk, and was reloaded. Changes shows the effect.")}
	}
	if known := (diskState{cmp.Or(w.newer, d.Stored()), w.missing}); known.document.Address.Path != "" {
		w.job.Want(jobs, known, widget.Pace{Endless: true}, known.awaitChange)
	}
	return next
}

// flag says in the header how the file on disk differs.
func (w *diskWatch) flag() string {
	switch {
	case w.missing:
		return "deleted on disk"
	case w.newer != nil:
		return "changed on disk"
	default:
		return ""
	}
}

// awaitChange returns once the file differs from a known state. Two looks must
// agree, which lets a program that empties a file and then writes it finish.
func (known diskState) awaitChange(ctx context.Context) diskState {
	address := known.document.Address
	var previous, read fs.FileInfo
	missed := 0 // looks in a row that found no file
	for looks := time.Tick(lookInterval); ; {
		now, _ := os.Stat(address.Path)
		stable := now != nil && isUnchanged(now, previous)
		missed++
		if now != nil {
			missed = 0
		}
		switch {
		case missed == 2 && !known.missing:
			return diskState{known.document, true}
		case stable && now.Mode().IsRegular() && !isUnchanged(now, read): // a pipe cannot be read again
			d, err := source.Opener{Site: known.document.Site}.Read(ctx, address)
			if err == nil && (known.missing || d.File.Text() != known.document.File.Text()) {
				return diskState{document: d}
			}
			read = now
		}
		previous = now
		select {
		case <-ctx.Done():
			return known
		case <-looks:
		}
	}
}

func isUnchanged(now, before fs.FileInfo) bool {
	return before != nil && os.SameFile(now, before) && now.Size() == before.Size() && now.ModTime().Equal(before.ModTime())
}
