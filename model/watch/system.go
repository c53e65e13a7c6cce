package watch

import (
	"errors"
	"math"
)

// maxDescriptors is how many files kqueue may hold open for us.
const maxDescriptors = 4000

var (
	errWindows = errors.New("on Windows a watch would keep its directory from being renamed")
	errCrowded = errors.New("this system holds each watched file open, and there are too many")
)

// A system is what the events of an operating system are good for.
type system struct {
	// unfit says why they are not used at all.
	unfit error
	// capacity is the number of files that may be watched.
	capacity int
	// ordered is set when the events of all directories come in the order in which things happened.
	ordered bool
}

func systemOf(goos string) system {
	switch goos {
	case "linux":
		return system{capacity: math.MaxInt, ordered: true}
	case "windows":
		return system{unfit: errWindows}
	}
	return system{capacity: maxDescriptors}
}
