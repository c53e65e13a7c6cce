// Package parallel spreads independent pieces of work over the processors.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Below this many pieces a goroutine costs more than it saves.
const minimum = 8

// A worker takes neighbouring pieces together, since they lie together in memory and on disk.
const longestStride = 64

// For calls work for each index below n. Every worker has a scratch value of
// its own, for buffers. A panic in a worker is raised again in the caller,
// which may have a terminal to restore.
func For[Scratch any](n int, work func(scratch *Scratch, i int)) {
	spread(n, minimum, work)
}

// All is Each for a few large pieces.
func All(pieces []func()) {
	spread(len(pieces), 2, func(_ *struct{}, i int) { pieces[i]() })
}

func spread[Scratch any](n, fewest int, work func(scratch *Scratch, i int)) {
	workers := runtime.GOMAXPROCS(0)
	stride := min(1+n/(workers*longestStride), longestStride)
	var next atomic.Int64
	drain := func() {
		var scratch Scratch
		for start := 0; start < n; {
			start = int(next.Add(int64(stride))) - stride
			for i := start; i < min(start+stride, n); i++ {
				work(&scratch, i)
			}
		}
	}
	if n < fewest {
		drain()
		return
	}
	panics := make(chan func(), workers)
	var group sync.WaitGroup
	for range workers {
		group.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					panics <- func() { panic(cause) }
				}
			}()
			drain()
		})
	}
	group.Wait()
	select {
	case raise := <-panics:
		raise()
	default:
	}
}

// Each is For without a scratch value.
func Each(n int, work func(i int)) {
	For(n, func(_ *struct{}, i int) { work(i) })
}
