package widget

import (
	"context"
	"time"
)

// A Job is a slot for slow work: a key that says what the work rests on, the
// work itself, and the value that it last gave. Starting it again ends the work
// in it, and drops that work's value.
type Job[K comparable, V any] struct {
	run    *run // nil when idle
	wanted *K
	key    K
	value  V
	fresh  bool // the value has not been taken
}

// A Pace says how work is run. The zero Pace starts it at once, unannounced.
type Pace struct {
	Label string        // the user waits for it, and sees this with a spinner
	Delay time.Duration // before it starts, so that the next key can end it for free
	Heavy bool          // it keeps a core busy
	// Progress, if set, returns the share that is done, or less than 0.
	Progress func() float64
	Endless  bool // it waits for something that may never happen
}

// Want starts work, unless that of the same key is running or done.
func (j *Job[K, V]) Want(runner *Runner, key K, pace Pace, work func(context.Context) V) {
	if j.wanted == nil || *j.wanted != key {
		j.Start(runner, key, pace, work)
	}
}

// Start runs work in the background. It must touch nothing that can change.
func (j *Job[K, V]) Start(runner *Runner, key K, pace Pace, work func(context.Context) V) {
	j.Stop()
	j.wanted = &key
	j.run = runner.start(pace, func(ctx context.Context) (deliver func()) {
		value := work(ctx)
		return func() { j.key, j.value, j.fresh = key, value, true }
	})
}

// Stop ends the work, and keeps the last value.
func (j *Job[K, V]) Stop() {
	if j.run != nil {
		j.run.cancel()
	}
	j.run, j.wanted = nil, nil
}

// Clear ends the work, and forgets the last value.
func (j *Job[K, V]) Clear() {
	j.Stop()
	*j = Job[K, V]{}
}

// Running reports whether a newer value is on its way.
func (j *Job[K, V]) Running() bool { return j.run != nil && j.run.ctx.Err() == nil }

// Key returns the key of the last value.
func (j *Job[K, V]) Key() K { return j.key }

// Value returns the last value, which is the zero one until there is any.
func (j *Job[K, V]) Value() V { return j.value }

// Take returns each value once, for work whose end calls for a reaction.
func (j *Job[K, V]) Take() (_ V, isNew bool) {
	isNew, j.fresh = j.fresh, false
	return j.value, isNew
}
