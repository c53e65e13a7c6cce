package store

import "time"

const (
	// longestSave is how long a program may take between opening a file and closing it.
	longestSave = 500 * time.Millisecond
	savePoll    = 2 * time.Millisecond
)

// hashDisplaced is hashAt for a file that has lost its name, once a save that is under way in it has ended.
func (w *Writer) hashDisplaced(path string) (string, error) {
	for range longestSave / savePoll {
		if !openForWriting(path) {
			break
		}
		if err := w.step("wait"); err != nil {
			return "", err
		}
		time.Sleep(savePoll)
	}
	return hashAt(path)
}
