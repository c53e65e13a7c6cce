package store

import "sync"

// writing is held, shared, while a write or a recovery changes files.
// It belongs to the process, as do the signals that it guards against.
var writing sync.RWMutex

// Halt waits until each write under way in this process is finished or taken back, and holds
// up all later ones for ever. It is for a process about to exit, and reports whether it had to wait.
func Halt() (waited bool) {
	if writing.TryLock() {
		return false
	}
	writing.Lock()
	return true
}
