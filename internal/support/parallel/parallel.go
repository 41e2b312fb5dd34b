// Package parallel spreads independent pieces of work over all cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Times calls do for 0 to n-1, and returns when all are done. Calls are started in order,
// and the caller's goroutine takes its share.
func Times(n int, do func(i int)) {
	var next atomic.Int64
	drain := func() {
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			do(i)
		}
	}
	var workers sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) - 1 {
		workers.Go(drain)
	}
	drain()
	workers.Wait()
}

// Do is like [Times] for different pieces of work.
func Do(works ...func()) {
	Each(works, func(work func()) { work() })
}

// Each is like [Times] for the items of a slice.
func Each[T any](items []T, do func(T)) {
	Times(len(items), func(i int) { do(items[i]) })
}

// Map is like [Each], and returns the results in the order of the items.
func Map[T, R any](items []T, do func(T) R) []R {
	results := make([]R, len(items))
	Times(len(items), func(i int) { results[i] = do(items[i]) })
	return results
}
