package robots

import (
	"sync"
	"sync/atomic"
)

// A lazy is a value that is made on first need. Unlike sync.OnceValue, it can
// say whether that has happened.
type lazy[T any] struct {
	once  sync.Once
	made  atomic.Bool
	value T
}

func (l *lazy[T]) get(create func() T) T {
	l.once.Do(func() {
		l.value = create()
		l.made.Store(true)
	})
	return l.value
}

// set gives the value ahead of any need.
func (l *lazy[T]) set(value T) { l.get(func() T { return value }) }

// peek returns the value only if that takes no work.
func (l *lazy[T]) peek() (value T, made bool) {
	if !l.made.Load() {
		return value, false
	}
	return l.value, true
}
