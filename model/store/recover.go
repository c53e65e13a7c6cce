package store

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"brainwatch/model"
)

// recover finishes an interrupted write that reached the ledger, and takes back one that did not.
func (w *Writer) recover() error {
	data, err := readRegular(w.journalPath())
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	var entry Entry
	if err == nil {
		err = json.Unmarshal(data, &entry)
	}
	if err == nil && entry.Version > formatVersion {
		err = fmt.Errorf("it has format version %d, which needs a newer brainwatch", entry.Version)
	}
	if err == nil {
		err = w.checkJournal(entry)
	}
	if err != nil {
		const advice = "look at the files that it names, then delete it"
		return fmt.Errorf("an interrupted write cannot be recovered from %s: %w; %s", w.journalPath(), err, advice)
	}
	ledger, err := w.Tail()
	if err != nil {
		return err
	}
	if _, committed := ledger.Find(entry.ID); committed {
		w.tidy(entry)
		return nil
	}
	w.interrupted = true
	kept, err := w.rollBack(entry)
	w.interrupted = false
	w.Recovered = append([]string{fmt.Sprintf("an interrupted write (%s) was taken back", entry.Summary)}, kept...)
	return err
}

// tidy drops the files that a committed write displaced.
func (w *Writer) tidy(entry Entry) {
	for i, file := range entry.Files {
		displaced := w.moves(entry).Destination(w.temporary(entry, i))
		path := filepath.Join(filepath.Dir(displaced), filepath.Base(file.Path))
		if w.mayReplace(path) != nil && !w.isOwnHook(file) {
			continue
		}
		if hash, _ := w.hashDisplaced(displaced); hash == "" || hash == file.Before {
			_ = remove(displaced)
			continue
		}
		// An editor that held the file open wrote to it after the swap.
		note, err := w.rescue(entry, file, displaced)
		if err != nil {
			note = fmt.Sprintf("a save of %s is left in %s: %v", file.Path, w.relative(displaced), err)
		}
		w.Recovered = append(w.Recovered, note)
	}
	_ = remove(w.journalPath())
}

// rollBack takes back whatever part of a write was done. It can be interrupted and run again.
func (w *Writer) rollBack(entry Entry) (notes []string, err error) {
	for _, move := range slices.Backward(entry.Moves) {
		from, to := w.abs(move.From), w.abs(move.To)
		if !exists(to) {
			continue
		}
		if err := w.mayMove(move); err != nil {
			return notes, err
		}
		switch err := renameNew(to, from); {
		case errors.Is(err, fs.ErrExist):
			notes = append(notes, fmt.Sprintf("both %s and %s exist, and both are kept", move.From, move.To))
		case err != nil:
			return notes, err
		}
	}
	for i := range slices.Backward(entry.Files) {
		kept, err := w.restore(entry, i)
		notes = append(notes, kept...)
		if err != nil {
			return notes, err
		}
	}
	w.removeIfEmpty(entry.Made)
	w.syncParents(entry)
	if err := remove(w.journalPath()); !errors.Is(err, fs.ErrNotExist) {
		return notes, err
	}
	return notes, nil
}

// restore touches a file only while it holds what the write put there.
func (w *Writer) restore(entry Entry, file int) ([]string, error) {
	record, temporary := entry.Files[file], w.temporary(entry, file)
	path := w.abs(record.Path)
	if err := w.mayEdit(record); err != nil {
		return nil, err
	}
	if err := settleExchange(temporary, path); err != nil {
		return nil, err
	}
	hash, err := hashAt(path)
	if err != nil {
		return nil, err
	}
	if hash == record.After {
		if err := w.swapBack(record, temporary); err != nil {
			return nil, err
		}
	}
	left, err := w.hashDisplaced(temporary)
	switch {
	case err != nil || left == "":
		return nil, err
	case left == record.After, hash == record.Before && (left == hash || w.interrupted):
		return nil, remove(temporary) // ours, perhaps half written
	}
	note, err := w.rescue(entry, record, temporary)
	return []string{note}, err
}

// swapBack prefers the very file that was displaced: it needs no free space, and holds any late edit.
func (w *Writer) swapBack(record FileRecord, temporary string) error {
	path := w.abs(record.Path)
	if record.Before == "" {
		return rename(path, temporary)
	}
	if !exists(temporary) {
		content, err := w.object(record.Before)
		if err == nil {
			err = writeNew(temporary, content.Data, cmp.Or(record.Mode.Perm(), modeAt(path)))
		}
		if err != nil {
			return fmt.Errorf("%s: %w", record.Path, err)
		}
	}
	if record.After == "" {
		return renameNew(temporary, path)
	}
	return exchange(temporary, path)
}

// rescue keeps a version of a file that would otherwise be lost.
func (w *Writer) rescue(entry Entry, record FileRecord, version string) (string, error) {
	data, err := readRegular(version)
	if err != nil {
		return "", err
	}
	name := hashOf(model.Content{Exists: true, Data: data})[:8] + "-" + filepath.Base(record.Path)
	how := ""
	if scannedFor.MatchString(name) || scannedFor.Match(data) {
		name, data, how = name+packedSuffix, pack(data), " (read it with `gunzip -c FILE | base64 -d`)"
	}
	dir := filepath.Join("recovered", strconv.Itoa(entry.ID))
	if err := w.refuseLinks(dir); err != nil {
		return "", err
	}
	kept := w.own(dir, name)
	if err := os.MkdirAll(filepath.Dir(kept), 0o777); err != nil {
		return "", err
	}
	if err := publish(kept, data); err != nil {
		return "", err
	}
	const format = "%s was edited meanwhile and is left as it is; its other version is kept as %s"
	note := fmt.Sprintf(format, record.Path, w.relative(kept))
	return note + how, remove(version)
}

func (w *Writer) removeIfEmpty(dirs []string) {
	for _, dir := range slices.Backward(dirs) {
		if info, err := os.Lstat(w.abs(dir)); err == nil && info.IsDir() && w.mayMake(w.abs(dir)) == nil {
			_ = remove(w.abs(dir))
		}
	}
}
