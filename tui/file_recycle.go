package tui

import (
	"context"
	"runtime"
	"time"

	"robotsview/robots"
	"robotsview/tui/widget"
)

// A recycler frees old copies of a large file between the keys, so that the next
// edit can use their memory. Left to itself, the collector would run in the middle
// of a key, and only once the heap had grown. On a virtual machine, the first use of
// that much new memory takes ten times as long as the edit.
type recycler struct {
	file   *robots.File
	copied int // bytes, since the last collection
	job    widget.Job[struct{}, struct{}]
}

func (r *recycler) update(v view, jobs *widget.Runner) {
	const worthCollecting, frameFirst = 2 << 20, 10 * time.Millisecond
	if r.file == v.document.File {
		return
	}
	r.file = v.document.File
	r.copied += len(r.file.Text())
	if r.copied >= worthCollecting {
		r.copied = 0
		r.job.Start(jobs, struct{}{}, widget.Pace{Delay: frameFirst}, func(context.Context) struct{} {
			runtime.GC()
			return struct{}{}
		})
	}
}
