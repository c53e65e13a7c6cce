package store

import (
	"os"
	"time"
)

// On Windows, a file that an editor, an indexer or a virus scanner has open cannot be renamed or removed.
const (
	longestHold = 2 * time.Second
	holdPoll    = 20 * time.Millisecond
)

func rename(from, to string) error {
	return retryWhile(isHeld, time.Sleep, func() error { return os.Rename(from, to) })
}

func remove(path string) error {
	return retryWhile(isHeld, time.Sleep, func() error { return os.Remove(path) })
}

func retryWhile(passing func(error) bool, sleep func(time.Duration), try func() error) error {
	for range longestHold / holdPoll {
		if err := try(); !passing(err) {
			return err
		}
		sleep(holdPoll)
	}
	return try()
}
