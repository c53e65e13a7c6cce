// Package pages readies the heap before chroma's init fills it. That is why it is apart from package heap:
// one that imports runtime/debug is initialised too late.
package pages

import (
	"os"
	"runtime"
)

const (
	// hugePages holds 10,000 artifacts; more made large loads slower. None of it is touched before it is needed.
	hugePages = 64 << 20
	// ballastSize puts the next collection beyond all that the libraries' inits allocate.
	ballastSize = 12 << 20
)

var ballast []byte

func init() {
	if !UserTuned() {
		block := preferHugePages(hugePages)
		ballast = make([]byte, ballastSize) // above the block, which the heap fills first
		runtime.KeepAlive(block)
		runtime.GC()
	}
}

// UserTuned reports whether the user has set GOGC or GOMEMLIMIT.
func UserTuned() bool { return os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" }

// DropBallast returns the size of what the next collection will free on top of real garbage.
func DropBallast() int {
	size := len(ballast)
	ballast = nil
	return size
}
