// Package parallel works on several things at once, and keeps their order.
package parallel

import "iter"

// Map yields the result of work on each item, in the order of the items, while
// up to some number of them are worked on at once. If the caller stops early,
// work that has started runs on unseen.
func Map[T, R any](items iter.Seq[T], atOnce int, work func(T) R) iter.Seq[R] {
	return func(yield func(R) bool) {
		var pending []chan R
		for item := range items {
			result := make(chan R, 1)
			go func() { result <- work(item) }()
			pending = append(pending, result)
			if len(pending) < atOnce {
				continue
			}
			if !yield(<-pending[0]) {
				return
			}
			pending = pending[1:]
		}
		for _, result := range pending {
			if !yield(<-result) {
				return
			}
		}
	}
}
