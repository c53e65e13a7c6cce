package store

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"slices"
	"time"
)

// An Entry is one line of the ledger: who changed what, when and why.
type Entry struct {
	Version int       `json:"version"`
	ID      int       `json:"id"`
	Time    time.Time `json:"time"`
	Actor   string    `json:"actor"`
	Kind    string    `json:"kind"`
	Summary string    `json:"summary"`
	Reason  string    `json:"reason,omitempty"`
	// Undoes is the entry that this one reverses.
	Undoes int `json:"undoes,omitempty"`
	// Marks are facts that live in the ledger alone, such as declined proposals.
	Marks []Mark `json:"marks,omitempty"`
	// Bookkeeping entries are nobody's doing, so a plain undo passes over them.
	Bookkeeping bool `json:"bookkeeping,omitempty"`

	Files []FileRecord `json:"files,omitempty"`
	Moves []MoveRecord `json:"moves,omitempty"`
	// Made lists the directories that the write created, parents first.
	Made []string `json:"made,omitempty"`
}

// A Mark holds while its entry is not undone, and until Until if that is set.
type Mark struct {
	Key   string    `json:"key"`
	Until time.Time `json:"until,omitzero"`
}

// A FileRecord names a file, before any move, with the SHA-256 of its two contents; "" is absent.
type FileRecord struct {
	Path   string `json:"path"`
	Before string `json:"before"`
	After  string `json:"after"`
	// Mode is the file's permissions before the write. Format version 1 has none.
	Mode fs.FileMode `json:"mode,omitempty"`
}

// A MoveRecord is a rename.
type MoveRecord struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// A Ledger is the entries, oldest first.
type Ledger []Entry

// Ledger reads every whole entry. A line that a crash tore is passed over.
func (s Store) Ledger() (Ledger, error) {
	size, err := s.ledgerSize()
	if err != nil || size == 0 {
		return nil, err
	}
	data, err := s.readLedger(0, size)
	if err != nil {
		return nil, err
	}
	var ledger Ledger
	for line := range bytes.Lines(data) {
		if entry, ok := parseEntry(line); ok {
			ledger = append(ledger, entry)
		}
	}
	return ledger, nil
}

// Find returns the entry with an id.
func (l Ledger) Find(id int) (Entry, bool) {
	for _, entry := range slices.Backward(l) {
		if entry.ID == id {
			return entry, true
		}
	}
	return Entry{}, false
}

// Undone maps each entry that stands reversed to the one that reversed it.
func (l Ledger) Undone() map[int]int {
	undone := map[int]int{}
	for _, entry := range slices.Backward(l) {
		if entry.Undoes != 0 && undone[entry.ID] == 0 {
			undone[entry.Undoes] = entry.ID
		}
	}
	return undone
}

// Standing returns the entries that are neither an undo nor undone.
func (l Ledger) Standing() Ledger {
	undone := l.Undone()
	cancelsOut := func(entry Entry) bool { return entry.Undoes != 0 || undone[entry.ID] != 0 }
	return slices.DeleteFunc(slices.Clone(l), cancelsOut)
}

// Last is the entry that a plain undo reverses, so that repeated undos walk back in time.
func (l Ledger) Last() (Entry, bool) {
	for _, entry := range slices.Backward(l.Standing()) {
		if !entry.Bookkeeping {
			return entry, true
		}
	}
	return Entry{}, false
}

func (l Ledger) nextID() int {
	last := 0
	for _, entry := range l {
		last = max(last, entry.ID)
	}
	return last + 1
}

// record appends an entry. Its line reaching the disk is what commits a write.
func (w *Writer) record(entry Entry) error {
	line, err := encode(entry)
	if err != nil {
		return err
	}
	file, err := os.OpenFile(w.LedgerPath(), os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if last := []byte{0}; info.Size() > 0 {
		if _, err := file.ReadAt(last, info.Size()-1); err != nil {
			return err
		}
		if last[0] != '\n' {
			line = append([]byte{'\n'}, line...)
		}
	}
	if _, err = file.WriteAt(append(line, '\n'), info.Size()); err == nil {
		err = file.Sync()
	}
	if err != nil {
		return errors.Join(err, file.Truncate(info.Size()))
	}
	return nil
}
