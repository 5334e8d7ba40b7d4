package tui

import (
	"context"
	"runtime"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"
)

// An outcome is a message that changes the model, back on the key path.
type outcome func(*Model)

// A job is a slot for slow work. Starting it again ends the work in it, and
// drops that work's outcome.
type job struct {
	cancel context.CancelFunc // nil when idle
	label  string             // shown with a spinner, if there is one
}

func (j *job) running() bool { return j.cancel != nil }

// jobs runs work off the key path.
type jobs struct {
	ctx      context.Context
	queued   []tea.Cmd
	active   []*job
	frame    int // of the spinner
	spinning bool
}

func (js *jobs) queue(cmd tea.Cmd) { js.queued = append(js.queued, cmd) }

func (js *jobs) take() tea.Cmd {
	cmd := tea.Batch(js.queued...)
	js.queued = nil
	return cmd
}

// start runs work, which must not touch the model, in a slot.
func (js *jobs) start(j *job, label string, work func(context.Context) outcome) {
	js.stop(j)
	ctx, cancel := context.WithCancel(js.ctx)
	j.cancel, j.label, js.active = cancel, label, append(js.active, j)
	js.queue(func() tea.Msg {
		if ctx.Err() != nil {
			return nil
		}
		apply := work(ctx)
		return outcome(func(m *Model) {
			if ctx.Err() == nil {
				m.jobs.stop(j)
				apply(m)
			}
		})
	})
}

// spareCores has a place for each core but the one that answers keys.
var spareCores = make(chan struct{}, max(1, runtime.GOMAXPROCS(0)-1))

// compute is start for work that keeps a core busy, and that no one awaits.
// It lets the first frame go first. While a line is being typed it waits for
// a pause, since each key ends it.
func (m *Model) compute(j *job, work func(context.Context) outcome) {
	var pause time.Duration
	if m.source.editing != nil {
		pause = 120 * time.Millisecond
	} else if m.width == 0 {
		pause = 20 * time.Millisecond
	}
	m.jobs.start(j, "", func(ctx context.Context) outcome {
		time.Sleep(pause)
		spareCores <- struct{}{}
		defer func() { <-spareCores }()
		if ctx.Err() != nil {
			return nil
		}
		return work(ctx)
	})
}

func (js *jobs) stop(j *job) {
	if j.running() {
		j.cancel()
		*j, js.active = job{}, slices.DeleteFunc(js.active, func(other *job) bool { return other == j })
	}
}

// awaited returns a job that the user is waiting for, or nil.
func (js *jobs) awaited() *job {
	if at := slices.IndexFunc(js.active, func(j *job) bool { return j.label != "" }); at >= 0 {
		return js.active[at]
	}
	return nil
}

// spin keeps the spinner going only while there is one, so that an idle
// screen is never drawn again.
func (js *jobs) spin() {
	if js.spinning || js.awaited() == nil {
		return
	}
	js.spinning = true
	js.queue(tea.Tick(100*time.Millisecond, func(time.Time) tea.Msg {
		return outcome(func(m *Model) { m.jobs.spinning, m.jobs.frame = false, m.jobs.frame+1 })
	}))
}

func (js *jobs) spinner() string {
	frames := []rune("⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏")
	return string(frames[js.frame%len(frames)])
}
