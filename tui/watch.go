package tui

import (
	"context"
	"errors"
	"path/filepath"
	"time"

	"github.com/fsnotify/fsnotify"

	"robotsview/internal/safefile"
	"robotsview/internal/source"
)

// settleTime lets a program that empties a file and then writes it finish.
const settleTime = 80 * time.Millisecond

// diskWatch follows a local file as other programs change it.
type diskWatch struct {
	job      job
	watching *source.Document // the version that the job compares with
	newer    *source.Document // a version on disk that edits have kept out
}

// watchDisk takes in a changed file, but never over unsaved edits.
func (m *Model) watchDisk() {
	w := &m.disk
	if w.newer != nil && w.newer.File.Text() == m.draft.Stored().File.Text() {
		w.newer = nil
	}
	if w.newer != nil && (!m.draft.Current().Draft || m.draft.Current().File.Text() == w.newer.File.Text()) && m.source.editing == nil && m.dialog == nil {
		m.draft.Adopt(w.newer)
		w.newer = nil
		m.showTab(m.changes)
		m.tell("The file changed on disk, and was reloaded. Changes shows the effect.")
	}
	known := m.draft.Stored()
	if w.newer != nil {
		known = w.newer
	}
	if known == w.watching {
		return
	}
	if w.watching = known; !safefile.IsRegular(known.Address.Path) { // a pipe cannot be read again
		m.jobs.stop(&w.job)
		return
	}
	m.jobs.start(&w.job, "", func(ctx context.Context) outcome {
		newer, err := awaitChange(ctx, known)
		return func(m *Model) {
			if err != nil {
				m.refuse("Changes on disk will not be noticed: %v", err)
				return
			}
			m.disk.newer = newer
		}
	})
}

// awaitChange returns the file once it differs from a known version. It
// watches folders, since saving often replaces the file itself.
func awaitChange(ctx context.Context, known *source.Document) (*source.Document, error) {
	path := known.Address.Path
	target, err := safefile.Resolve(path)
	if err != nil {
		return nil, err
	}
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	defer watcher.Close()
	for _, file := range []string{path, target} {
		if err := watcher.Add(filepath.Dir(file)); err != nil {
			return nil, err
		}
	}
	// The first look covers the time before the watch began.
	look := time.NewTimer(settleTime)
	for {
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case err := <-watcher.Errors:
			if !errors.Is(err, fsnotify.ErrEventOverflow) {
				return nil, err
			}
			look.Reset(settleTime)
		case event := <-watcher.Events:
			if name := filepath.Base(event.Name); name == filepath.Base(path) || name == filepath.Base(target) {
				look.Reset(settleTime)
			}
		case <-look.C:
			d, err := source.Opener{Site: known.Site}.Read(ctx, known.Address)
			if err == nil && d.File.Text() != known.File.Text() {
				return d, nil
			}
		}
	}
}
