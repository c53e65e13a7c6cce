package store

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"brainwatch/model"
)

// Commit writes a Change and its ledger entry, or nothing.
//
// invariant: Only the store writes to a workspace (project.invariants.md)
func (w *Writer) Commit(change model.Change, entry Entry) (Entry, error) {
	writing.RLock()
	defer writing.RUnlock()
	ledger, tailStart, err := w.tail()
	if err != nil {
		return entry, err
	}
	entry.Version, entry.ID = formatVersion, ledger.nextID()
	if err := w.describe(change, &entry); err != nil {
		return entry, err
	}
	undone := w.find(ledger, entry.Undoes)
	if err := w.write(change, entry, w.modesBefore(undone)); err != nil {
		kept, failure := w.rollBack(entry)
		w.Recovered = append(w.Recovered, kept...)
		return entry, errors.Join(err, failure)
	}
	// The write stands from here on; whatever fails now, the next writer tidies.
	if w.step("tidy") == nil {
		w.tidy(entry)
	}
	w.removeIfEmpty(undone.Made)
	w.removeIfEmpty(w.vacated(change))
	w.renewIndex(tailStart)
	if entry.ID%pruneEvery == 0 {
		w.prune(append(ledger, entry))
	}
	return entry, nil
}

// vacated lists the directories that a Change may have emptied, where they lie after it, parents first.
func (w *Writer) vacated(change model.Change) []string {
	var dirs []string
	for _, dir := range change.Vacated {
		dirs = append(dirs, w.relative(resolveParent(change.Destination(dir))))
	}
	slices.Sort(dirs)
	return dirs
}

// describe checks all that can be known before the first write, and fills in the entry.
func (w *Writer) describe(change model.Change, entry *Entry) error {
	for _, edit := range change.Edits {
		path := resolve(edit.Path)
		record := FileRecord{Path: w.relative(path), Before: hashOf(edit.Before), After: hashOf(edit.After)}
		if err := w.mayTouch(path); err != nil && !w.isOwnHook(record) {
			return err
		}
		if hash, err := hashAt(path); err != nil {
			return err
		} else if hash != record.Before {
			return fmt.Errorf("%s: %w", record.Path, ErrStale)
		}
		if info, err := os.Stat(path); err == nil && info.Mode().Perm()&0o200 == 0 {
			return fmt.Errorf("%s is read-only, so nothing was changed; make it writable first", record.Path)
		}
		record.Mode = modeAt(path).Perm()
		entry.Files = append(entry.Files, record)
		w.noteParents(path, entry)
	}
	for _, move := range change.Moves {
		record := MoveRecord{From: w.relative(resolveParent(move.From)), To: w.relative(resolveParent(move.To))}
		if err := w.mayMove(record); err != nil {
			return err
		}
		entry.Moves = append(entry.Moves, record)
	}
	for i, move := range entry.Moves {
		parent := filepath.Dir(w.abs(move.To))
		bringsParent := func(earlier MoveRecord) bool { return model.Within(w.abs(earlier.To), parent) }
		if !slices.ContainsFunc(entry.Moves[:i], bringsParent) {
			w.noteParents(w.abs(move.To), entry)
		}
	}
	return nil
}

func (w *Writer) noteParents(path string, entry *Entry) {
	parent := filepath.Dir(path)
	if parent != path && !exists(parent) && !slices.Contains(entry.Made, w.relative(parent)) {
		w.noteParents(parent, entry)
		entry.Made = append(entry.Made, w.relative(parent))
	}
}

// A task is one step of a write.
type task struct {
	name string
	run  func() error
}

// write does all that can fill the disk before it touches the first of the user's files.
//
// invariant: A change is whole or absent (project.invariants.md)
func (w *Writer) write(change model.Change, entry Entry, modes map[string]fs.FileMode) error {
	var tasks []task
	add := func(name string, run func() error) { tasks = append(tasks, task{name, run}) }
	for _, edit := range change.Edits {
		add("keep", func() error { return w.keep(edit.Before) })
	}
	add("journal", func() error { return w.writeJournal(entry) })
	for _, dir := range entry.Made {
		add("mkdir", func() error { return os.MkdirAll(w.abs(dir), 0o777) })
	}
	for i, edit := range change.Edits {
		add("stage", func() error { return w.stage(entry, i, edit.After, modes) })
	}
	for i := range entry.Files {
		add("swap", func() error { return w.swap(entry, i) })
		add("compare", func() error { return w.compareDisplaced(entry, i) })
	}
	for _, move := range entry.Moves {
		add("move", func() error { return w.move(move) })
	}
	add("record", func() error {
		w.syncParents(entry)
		return w.record(entry)
	})
	for _, task := range tasks {
		if err := w.step(task.name); err != nil {
			return err
		}
		if err := task.run(); err != nil {
			return err
		}
	}
	return nil
}

func (w *Writer) move(move MoveRecord) error {
	// A parent that is missing inside what an earlier move brought could not be made before.
	if err := os.MkdirAll(filepath.Dir(w.abs(move.To)), 0o777); err != nil {
		return err
	}
	return staleIfRaced(move.To, renameNew(w.abs(move.From), w.abs(move.To)))
}

func (w *Writer) writeJournal(entry Entry) error {
	data, err := encode(entry)
	if err == nil {
		err = publish(w.journalPath(), data)
	}
	syncDirs(w.own(), w.own("objects"))
	return err
}

// temporary holds a file's new content before the swap, and the displaced one after it.
func (w *Writer) temporary(entry Entry, file int) string {
	name := fmt.Sprintf(".brainwatch-%d-%d.tmp", entry.ID, file)
	return filepath.Join(filepath.Dir(w.abs(entry.Files[file].Path)), name)
}

// modesBefore tells, by path, with what permissions an undo brings a deleted file back.
func (s Store) modesBefore(undone Entry) map[string]fs.FileMode {
	modes, moves := map[string]fs.FileMode{}, s.moves(undone)
	for _, file := range undone.Files {
		modes[moves.Destination(s.abs(file.Path))] = file.Mode.Perm()
	}
	return modes
}

func (w *Writer) stage(entry Entry, file int, content model.Content, modes map[string]fs.FileMode) error {
	if !content.Exists {
		return nil
	}
	path := w.abs(entry.Files[file].Path)
	return writeNew(w.temporary(entry, file), content.Data, cmp.Or(modeAt(path), modes[path], modeOfNew(content)))
}

func (w *Writer) swap(entry Entry, file int) error {
	record := entry.Files[file]
	path, temporary := w.abs(record.Path), w.temporary(entry, file)
	switch {
	case record.Before == "":
		return staleIfRaced(record.Path, renameNew(temporary, path))
	case record.After == "":
		return staleIfRaced(record.Path, renameNew(path, temporary))
	}
	return staleIfRaced(record.Path, exchange(temporary, path))
}

// compareDisplaced catches an editor, which takes no lock, that saved just before the swap.
//
// invariant: Editors take no lock (project.invariants.md)
func (w *Writer) compareDisplaced(entry Entry, file int) error {
	record := entry.Files[file]
	displaced, err := w.hashDisplaced(w.temporary(entry, file))
	if err != nil || displaced == record.Before {
		return err
	}
	// After a second save, over ours, nothing can be put back. The write stands, and tidy sets the first save aside.
	if present, err := hashAt(w.abs(record.Path)); err != nil || present != record.After && present != "" {
		return err
	}
	return fmt.Errorf("%s: %w", record.Path, ErrStale)
}

func staleIfRaced(path string, err error) error {
	if errors.Is(err, fs.ErrExist) || errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: %w", path, ErrStale)
	}
	return err
}

func (w *Writer) syncParents(entry Entry) {
	var dirs []string
	for _, file := range entry.Files {
		dirs = append(dirs, filepath.Dir(w.moves(entry).Destination(w.abs(file.Path))))
	}
	for _, move := range entry.Moves {
		dirs = append(dirs, filepath.Dir(w.abs(move.From)), filepath.Dir(w.abs(move.To)))
	}
	syncDirs(dirs...)
}

// moves is the part of an entry that tells where its files went.
func (s Store) moves(entry Entry) model.Change {
	var change model.Change
	for _, move := range entry.Moves {
		change.Moves = append(change.Moves, model.Move{From: s.abs(move.From), To: s.abs(move.To)})
	}
	return change
}
