package heap

import (
	"math"
	"runtime"
	"runtime/debug"
	"testing"
)

func TestCollectionsArePostponedOnlyDuringALargeLoad(t *testing.T) {
	wantLimit := func(when string, want int64) {
		t.Helper()
		if got := debug.SetMemoryLimit(-1); got != want {
			t.Errorf("%s: the limit is %d, want %d", when, got, want)
		}
	}
	afterFirstCollection := func(alive int) {
		block := make([]byte, alive)
		runtime.GC()
		postponeOrSettle()
		runtime.KeepAlive(block)
	}
	afterFirstCollection(largeLoad)
	wantLimit("with no load", math.MaxInt64)
	done := Loading()
	afterFirstCollection(0)
	wantLimit("in a load of garbage", math.MaxInt64)
	afterFirstCollection(largeLoad)
	wantLimit("in a large load", secondCollectionAt)
	done()
	wantLimit("after it", math.MaxInt64)
}
