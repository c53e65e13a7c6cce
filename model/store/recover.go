package store

import (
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
	data, err := os.ReadFile(w.journalPath())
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
		return fmt.Errorf("an interrupted write cannot be recovered from %s: %w; look at the files that it names, then delete it", w.journalPath(), err)
	}
	ledger, err := w.Ledger()
	if err != nil {
		return err
	}
	if _, committed := ledger.Find(entry.ID); committed {
		w.tidy(entry)
		return nil
	}
	kept, err := w.rollBack(entry)
	w.Recovered = append([]string{fmt.Sprintf("an interrupted write (%s) was taken back", entry.Summary)}, kept...)
	return err
}

// checkJournal keeps a journal that came with a repository from reaching outside it.
func (w *Writer) checkJournal(entry Entry) error {
	paths := slices.Clone(entry.Made)
	for _, file := range entry.Files {
		paths = append(paths, file.Path)
	}
	for _, move := range entry.Moves {
		paths = append(paths, move.From, move.To)
	}
	for _, path := range paths {
		if err := w.mayTouch(resolve(w.abs(path))); err != nil {
			return err
		}
	}
	return nil
}

// tidy drops the files that a committed write displaced.
func (w *Writer) tidy(entry Entry) {
	for i, file := range entry.Files {
		displaced := w.moves(entry).Destination(w.temporary(entry, i))
		if hash, _ := w.hashDisplaced(displaced); hash != "" && hash != file.Before {
			// An editor that held the file open wrote to it after the swap.
			if note, err := w.rescue(entry, file, displaced); err == nil {
				w.Recovered = append(w.Recovered, note)
			}
			continue
		}
		_ = os.Remove(displaced)
	}
	_ = os.Remove(w.journalPath())
}

// rollBack takes back whatever part of a write was done. It can be interrupted and run again.
func (w *Writer) rollBack(entry Entry) (notes []string, err error) {
	for _, move := range slices.Backward(entry.Moves) {
		from, to := w.abs(move.From), w.abs(move.To)
		if !exists(to) {
			continue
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
		if notes = append(notes, kept...); err != nil {
			return notes, err
		}
	}
	w.removeIfEmpty(entry.Made)
	w.syncParents(entry)
	if err := os.Remove(w.journalPath()); !errors.Is(err, fs.ErrNotExist) {
		return notes, err
	}
	return notes, nil
}

// restore touches a file only while it holds what the write put there.
func (w *Writer) restore(entry Entry, file int) ([]string, error) {
	record, temporary := entry.Files[file], w.temporary(entry, file)
	path := w.abs(record.Path)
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
	case left == record.After || hash == record.Before:
		return nil, os.Remove(temporary) // ours, perhaps half written
	}
	note, err := w.rescue(entry, record, temporary)
	return []string{note}, err
}

// swapBack prefers the very file that was displaced: it needs no free space, and holds any late edit.
func (w *Writer) swapBack(record FileRecord, temporary string) error {
	path := w.abs(record.Path)
	if record.Before == "" {
		return os.Rename(path, temporary)
	}
	if !exists(temporary) {
		content, err := w.object(record.Before)
		if err == nil {
			err = writeNew(temporary, content.Data, 0)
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
	data, err := model.ReadFile(model.RealDisk{}, version)
	if err != nil {
		return "", err
	}
	name := hashOf(model.Content{Exists: true, Data: data})[:8] + "-" + filepath.Base(record.Path)
	how := ""
	if scannedFor.MatchString(name) || scannedFor.Match(data) {
		name, data, how = name+packedSuffix, pack(data), " (read it with `gunzip -c FILE | base64 -d`)"
	}
	kept := w.own("recovered", strconv.Itoa(entry.ID), name)
	if err := os.MkdirAll(filepath.Dir(kept), 0o777); err != nil {
		return "", err
	}
	if err := publish(kept, data); err != nil {
		return "", err
	}
	note := fmt.Sprintf("%s was edited meanwhile and is left as it is; its other version is kept as %s", record.Path, w.relative(kept))
	return note + how, os.Remove(version)
}

func (w *Writer) removeIfEmpty(dirs []string) {
	for _, dir := range slices.Backward(dirs) {
		if info, err := os.Lstat(w.abs(dir)); err == nil && info.IsDir() && w.mayTouch(resolve(w.abs(dir))) == nil {
			_ = os.Remove(w.abs(dir))
		}
	}
}
