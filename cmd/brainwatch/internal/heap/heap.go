// Package heap puts off the first garbage collection. Nearly all that start-up
// and a load allocate stays alive, so early collections cost time and free
// nothing. It is an init so that it runs before those of the libraries.
package heap

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
)

const (
	firstCollectionAt = 72 << 20
	// growthAfterwards is in percent. Below Go's 100, it keeps a corpus of 100,000 files under 400 MB.
	growthAfterwards = 80
)

func init() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	debug.SetGCPercent(-1)
	debug.SetMemoryLimit(firstCollectionAt)
	runtime.AddCleanup(new([64]byte), func(percent int) {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(math.MaxInt64)
	}, growthAfterwards)
}
