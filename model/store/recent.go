package store

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"

	"brainwatch/model"
)

// The ledger only grows, so all but the history read it from its end. Of the entries before that tail,
// only marks still bear on anything. Writers copy them to an index, which says how far into the ledger
// it has looked; readers search the little that lies between there and the tail.

// indexEvery is how many bytes may lie between the index and the tail before a writer renews it.
const indexEvery = 64 << 10

// A markIndex is a cache. It is passed over unless the ledger still holds what it was made from.
type markIndex struct {
	Version int   `json:"version"`
	Offset  int64 `json:"offset"`
	// Seal is the hash of the ledger's last bytes before Offset.
	Seal string `json:"seal"`
	// Entries are those with marks, and those that undo or redo one of them.
	Entries Ledger `json:"entries"`
}

func (s Store) indexPath() string { return s.own("marks.json") }

// Tail returns the newest Retention entries, at a cost that does not grow with the ledger.
func (s Store) Tail() (Ledger, error) {
	tail, _, err := s.tail()
	return tail, err
}

// Recent is Tail, after the older entries that set or took back a mark.
func (s Store) Recent() (Ledger, error) {
	tail, start, err := s.tail()
	if err != nil || start == 0 {
		return tail, err
	}
	index, err := s.extendIndex(s.storedIndex(start), start)
	return append(index.Entries, tail...), err
}

// tail also returns the offset at which its entries start.
func (s Store) tail() (Ledger, int64, error) {
	size, err := s.ledgerSize()
	if err != nil || size == 0 {
		return nil, 0, err
	}
	for length := int64(256 << 10); ; length *= 4 {
		from := max(0, size-length)
		data, err := s.readLedger(from, size)
		if err != nil {
			return nil, 0, err
		}
		tail, start := lastEntries(data, from == 0)
		if len(tail) == Retention || from == 0 {
			return tail, from + int64(start), nil
		}
	}
}

// lastEntries parses lines from the end. The first line counts only if it is known to be whole.
func lastEntries(data []byte, whole bool) (entries Ledger, start int) {
	start = len(data)
	for start > 0 && len(entries) < Retention {
		end := start
		start = bytes.LastIndexByte(data[:end-1], '\n') + 1
		if entry, ok := parseEntry(data[start:end]); ok && (start > 0 || whole) {
			entries = append(entries, entry)
		}
	}
	slices.Reverse(entries)
	return entries, start
}

func parseEntry(line []byte) (entry Entry, ok bool) {
	err := json.Unmarshal(line, &entry)
	return entry, err == nil && entry.ID > 0
}

func (s Store) ledgerSize() (int64, error) {
	info, err := os.Stat(s.LedgerPath())
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return 0, nil
	case err != nil:
		return 0, err
	case !info.Mode().IsRegular():
		return 0, notRegular(s.LedgerPath())
	}
	return info.Size(), nil
}

// readLedger returns less than was asked for if a failed write has cut the ledger back meanwhile.
func (s Store) readLedger(from, to int64) ([]byte, error) {
	file, err := os.Open(s.LedgerPath())
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	data := make([]byte, to-from)
	n, err := file.ReadAt(data, from)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return data[:n], err
}

func (s Store) seal(offset int64) string {
	data, err := s.readLedger(max(0, offset-4096), offset)
	return hashOf(model.Content{Exists: err == nil, Data: data})
}

// storedIndex is empty unless there is one that fits the ledger, and ends by the limit.
func (s Store) storedIndex(limit int64) markIndex {
	var index markIndex
	data, err := readRegular(s.indexPath())
	if err != nil || json.Unmarshal(data, &index) != nil || index.Version != formatVersion {
		return markIndex{}
	}
	if index.Offset < 0 || index.Offset > limit || index.Seal != s.seal(index.Offset) {
		return markIndex{}
	}
	return index
}

func (s Store) extendIndex(index markIndex, offset int64) (markIndex, error) {
	data, err := s.readLedger(index.Offset, offset)
	if err != nil {
		return index, err
	}
	indexed := map[int]bool{}
	for _, entry := range index.Entries {
		indexed[entry.ID] = true
	}
	for line := range bytes.Lines(data) {
		if !bytes.Contains(line, []byte(`marks"`)) && (len(indexed) == 0 || !bytes.Contains(line, []byte(`undoes"`))) {
			continue
		}
		if entry, ok := parseEntry(line); ok && (len(entry.Marks) > 0 || indexed[entry.Undoes]) {
			index.Entries = append(index.Entries, entry)
			indexed[entry.ID] = true
		}
	}
	return markIndex{formatVersion, offset, s.seal(offset), index.Entries}, nil
}

// renewIndex is best effort: without it, readers only search further.
func (w *Writer) renewIndex(tailStart int64) {
	index := w.storedIndex(tailStart)
	if tailStart-index.Offset < indexEvery {
		return
	}
	index, err := w.extendIndex(index, tailStart)
	if err != nil {
		return
	}
	if data, err := encode(index); err == nil {
		_ = publish(w.indexPath(), data)
	}
}

// find looks in the tail first, and reads the whole ledger only for an older entry.
func (s Store) find(tail Ledger, id int) Entry {
	entry, found := tail.Find(id)
	if !found && id != 0 {
		whole, _ := s.Ledger()
		entry, _ = whole.Find(id)
	}
	return entry
}
