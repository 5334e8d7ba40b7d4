package widget

import (
	"context"
	"runtime"
	"slices"
	"time"

	"charm.land/bubbles/v2/spinner"
	tea "charm.land/bubbletea/v2"

	"robotsview/internal/output/styled"
)

// A Runner runs jobs off the path of the keys, and holds the commands that
// Bubble Tea has yet to get.
type Runner struct {
	ctx   context.Context
	Close context.CancelFunc // ends all of its jobs
	*queue
}

// A queue is what a Runner shares with its children.
type queue struct {
	commands []tea.Cmd
	runs     []*run
	spinner  spinner.Model
	spinning bool
}

type run struct {
	Pace
	ctx    context.Context // it ends when the value is delivered too
	cancel context.CancelFunc
}

// finished is the message that brings a value back to the path of the keys.
type finished struct {
	*run
	deliver func()
}

// NewRunner returns a Runner whose jobs end with ctx.
func NewRunner(ctx context.Context) *Runner {
	root := Runner{ctx: ctx, queue: &queue{spinner: spinner.New(spinner.WithSpinner(spinner.MiniDot))}}
	return root.Child()
}

// Child returns a Runner whose jobs can be ended together.
func (r *Runner) Child() *Runner {
	ctx, cancel := context.WithCancel(r.ctx)
	return &Runner{ctx, cancel, r.queue}
}

// Context ends when the Runner is closed.
func (r *Runner) Context() context.Context { return r.ctx }

// spareCores has a place for each core but the one that answers keys.
var spareCores = make(chan struct{}, max(1, runtime.GOMAXPROCS(0)-1))

func (r *Runner) start(pace Pace, work func(context.Context) (deliver func())) *run {
	ctx, cancel := context.WithCancel(r.ctx)
	started := &run{pace, ctx, cancel}
	r.runs = append(r.runs, started)
	r.Queue(func() tea.Msg {
		time.Sleep(pace.Delay)
		if pace.Heavy {
			spareCores <- struct{}{}
			defer func() { <-spareCores }()
		}
		if ctx.Err() != nil {
			return nil
		}
		return finished{started, work(ctx)}
	})
	return started
}

// Queue adds a command for Bubble Tea.
func (q *queue) Queue(cmd tea.Cmd) { q.commands = append(q.commands, cmd) }

// Commands returns all that is queued. The spinner turns only while a job is
// awaited, so that an idle screen is never drawn again.
func (q *queue) Commands() tea.Cmd {
	q.runs = slices.DeleteFunc(q.runs, func(r *run) bool { return r.ctx.Err() != nil })
	if !q.spinning && q.awaited() != nil {
		q.spinning = true
		q.Queue(q.spinner.Tick)
	}
	batch := tea.Batch(q.commands...)
	q.commands = nil
	return batch
}

// Update reports whether a message was one of the Runner's own.
func (q *queue) Update(msg tea.Msg) bool {
	switch msg := msg.(type) {
	case finished:
		if msg.ctx.Err() == nil {
			msg.cancel()
			msg.deliver()
		}
	case spinner.TickMsg:
		q.spinning = q.awaited() != nil
		if q.spinning {
			var next tea.Cmd
			q.spinner, next = q.spinner.Update(msg)
			q.Queue(next)
		}
	default:
		return false
	}
	return true
}

func (q *queue) awaited() *run {
	if at := slices.IndexFunc(q.runs, func(r *run) bool { return r.Label != "" && r.ctx.Err() == nil }); at >= 0 {
		return q.runs[at]
	}
	return nil
}

// Status returns the spinner and the label of a job that is awaited, or nil.
func (q *queue) Status() styled.Line {
	if r := q.awaited(); r != nil {
		status := styled.Text(styled.Accent, q.spinner.View()+" "+r.Label)
		if r.Progress != nil && r.Progress() >= 0 {
			status = styled.Join(status, Margin, Bar(r.Progress(), 10))
		}
		return status
	}
	return nil
}

// StopAwaited ends the job that the user waits for, and reports whether there was one.
func (q *queue) StopAwaited() bool {
	r := q.awaited()
	if r != nil {
		r.cancel()
	}
	return r != nil
}

// Idle reports whether all work is done that can be.
func (q *queue) Idle() bool {
	return !slices.ContainsFunc(q.runs, func(r *run) bool { return !r.Endless && r.ctx.Err() == nil })
}
