package vault

import "brainwatch/checks"

// WriteDream drafts the day's note without the vault's errors.
//
// Deprecated: Use [Dream.Write].
func WriteDream(change *checks.Draft, windows Windows, applied, waiting []DreamItem) error {
	_, err := Dream{Windows: windows, Applied: applied, Waiting: waiting}.Write(change)
	return err
}
