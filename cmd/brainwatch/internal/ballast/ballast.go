// Package ballast puts off the collection of garbage until about 30 MB have been allocated. Most runs end before that,
// and to collect from Go's 4 MB upwards would cost them a fifth of their time. The libraries allocate more than 4 MB
// before main starts, so this package must come before them: it does because it imports nothing.
package ballast

// weight counts as live heap when the next collection is scheduled. Nothing touches it, so it takes no real memory.
var weight []byte //nolint:unused // it only has to exist

func init() { weight = make([]byte, 40<<20) }

// Drop lets the next collection free the ballast, so that the later ones follow the real heap.
func Drop() { weight = nil }
