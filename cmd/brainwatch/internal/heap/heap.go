// Package heap fits Go's memory to a load, nearly all of whose allocations stay
// alive: early collections cost time and free nothing, and so do small pages.
package heap

import (
	"math"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"

	"brainwatch/cmd/brainwatch/internal/heap/pages"
)

const (
	// firstCollectionAt lies beyond a load of 10,000 artifacts, and secondCollectionAt beyond one of 100,000.
	firstCollectionAt  = 78 << 20
	secondCollectionAt = 500 << 20
	// largeLoad is more than 10,000 artifacts keep alive.
	largeLoad = 35 << 20
	// growthAfterwards is in percent. Go's own is 100.
	growthAfterwards = 80
)

var state struct {
	sync.Mutex
	loading, postponed bool
}

// Prepare leaves all as it is when the user has set GOGC or GOMEMLIMIT.
func Prepare() {
	if !pages.UserTuned() {
		debug.SetGCPercent(-1)
		collectAt(firstCollectionAt+pages.DropBallast(), postponeOrSettle)
	}
}

// Loading marks the time in which a workspace is first read, until done is called.
func Loading() (done func()) {
	state.Lock()
	defer state.Unlock()
	state.loading = true
	return func() {
		state.Lock()
		defer state.Unlock()
		if state.loading = false; state.postponed {
			settle()
		}
	}
}

func collectAt(size int, afterwards func()) {
	debug.SetMemoryLimit(int64(size))
	runtime.AddCleanup(new([64]byte), func(run func()) { run() }, afterwards)
}

// postponeOrSettle spares further collections to a load that the first one found mostly alive.
func postponeOrSettle() {
	state.Lock()
	defer state.Unlock()
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	if state.postponed = state.loading && live[0].Value.Uint64() > largeLoad; state.postponed {
		collectAt(secondCollectionAt, settle)
	} else {
		settle()
	}
}

func settle() {
	debug.SetMemoryLimit(math.MaxInt64)
	debug.SetGCPercent(growthAfterwards)
}
