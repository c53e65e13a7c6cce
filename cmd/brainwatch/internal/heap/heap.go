// Package heap fits Go's memory to a load, nearly all of whose allocations stay
// alive: early collections cost time and free nothing, and so do small pages.
package heap

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
)

const (
	firstCollectionAt = 72 << 20
	// hugePages holds 10,000 artifacts. None of it is touched before it is needed.
	hugePages = 56 << 20
	// growthAfterwards is in percent. Below Go's 100, it keeps a corpus of 100,000 files under 400 MB.
	growthAfterwards = 80
)

// Prepare leaves all as it is when the user has set GOGC or GOMEMLIMIT.
func Prepare() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	debug.SetGCPercent(-1)
	preferHugePages(hugePages)
	debug.SetMemoryLimit(firstCollectionAt)
	runtime.AddCleanup(new([64]byte), func(percent int) {
		debug.SetMemoryLimit(math.MaxInt64)
		debug.SetGCPercent(percent)
	}, growthAfterwards)
}
