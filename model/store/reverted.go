package store

import (
	"slices"

	"brainwatch/model"
)

// Remainder is an entry without the part that git, or a person, has taken back already.
// It reports false if nothing is left to undo.
func (s Store) Remainder(ledger Ledger, entry Entry) (Entry, bool) {
	if len(entry.Files) == 0 && len(entry.Moves) == 0 {
		return entry, true
	}
	past := s.historyOf(ledger, entry)
	if s.movedBack(entry) {
		entry.Moves = nil
	}
	moves := s.moves(entry)
	entry.Files = slices.DeleteFunc(slices.Clone(entry.Files), func(file FileRecord) bool {
		hash, err := hashAt(moves.Destination(s.abs(file.Path)))
		return err == nil && hash != file.After && past.held(s, file.Path, hash)
	})
	return entry, len(entry.Files) > 0 || len(entry.Moves) > 0 || len(entry.Marks) > 0
}

// A history is what the files were before an entry, and before those that led up to it:
// one checkout takes back any number of writes.
type history struct {
	contents map[[2]string]bool // by path and hash
	moves    []MoveRecord
}

func (s Store) historyOf(ledger Ledger, entry Entry) history {
	found := history{contents: map[[2]string]bool{}}
	for _, earlier := range ledger {
		if earlier.ID > entry.ID || earlier.Undoes != 0 && earlier.ID != entry.ID {
			continue
		}
		for _, file := range earlier.Files {
			found.contents[[2]string{file.Path, file.Before}] = true
		}
		found.moves = append(found.moves, earlier.Moves...)
	}
	return found
}

func (h history) held(s Store, path, hash string) bool {
	return h.contents[[2]string{path, hash}] || hash == "" && slices.ContainsFunc(h.moves, func(move MoveRecord) bool {
		return model.Within(s.abs(move.To), s.abs(path)) && exists(s.abs(move.From))
	})
}

// movedBack allows for a checkout, which restores the old place and leaves the new one behind, untracked.
func (s Store) movedBack(entry Entry) bool {
	restored := slices.ContainsFunc(entry.Files, func(file FileRecord) bool {
		hash, _ := hashAt(s.abs(file.Path))
		return hash != "" && hash == file.Before
	})
	for i, move := range entry.Moves {
		onItsWay := slices.ContainsFunc(entry.Moves[:i], func(earlier MoveRecord) bool {
			return model.Within(s.abs(earlier.To), s.abs(move.From))
		})
		if !onItsWay && (!exists(s.abs(move.From)) || exists(s.abs(move.To)) && !restored) {
			return false
		}
	}
	return true
}

// LastToUndo is Ledger.Last, but passes over the entries that were taken back by other means. It returns those too.
func (s Store) LastToUndo(ledger Ledger) (last Entry, passed []Entry, found bool) {
	for _, entry := range slices.Backward(ledger.Standing()) {
		if entry.Bookkeeping {
			continue
		}
		if _, stands := s.Remainder(ledger, entry); stands {
			return entry, passed, true
		}
		passed = append(passed, entry)
	}
	return Entry{}, passed, false
}
