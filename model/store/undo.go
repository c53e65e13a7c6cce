package store

import (
	"fmt"
	"slices"

	"brainwatch/model"
)

// Reverse plans the Change that takes an entry back, unless its files have moved on.
func (s Store) Reverse(entry Entry) (model.Change, error) {
	var change model.Change
	refusal := func(path, why string) error {
		return fmt.Errorf("%w: entry %d cannot be undone: %s: %s", ErrRefused, entry.ID, s.relative(path), why)
	}
	if entry.Version > formatVersion {
		return model.Change{}, refusal(s.LedgerPath(), "a newer brainwatch wrote it")
	}
	forward := s.moves(entry)
	for _, file := range entry.Files {
		path := forward.Destination(s.abs(file.Path))
		data, err := model.ReadFile(model.RealDisk{}, path)
		present := model.Content{Exists: err == nil, Data: data}
		if hashOf(present) != file.After {
			return model.Change{}, refusal(path, "it has changed since")
		}
		earlier, err := s.object(file.Before)
		if err != nil {
			return model.Change{}, refusal(path, err.Error())
		}
		change.Edits = append(change.Edits, model.Edit{Path: path, Before: present, After: earlier})
	}
	draft := model.NewDraft(model.RealDisk{})
	for _, move := range slices.Backward(forward.Moves) {
		if err := draft.Move(move.To, move.From); err != nil {
			return model.Change{}, refusal(move.To, "it is gone, or its old place is taken")
		}
	}
	change.Moves = draft.Change().Moves
	return change, nil
}

// Paths lists the absolute paths of the files that an entry edited.
func (s Store) Paths(entry Entry) []string {
	paths := make([]string, len(entry.Files))
	for i, file := range entry.Files {
		paths[i] = s.abs(file.Path)
	}
	return paths
}

// Intact is Paths for the files that still hold what the entry wrote.
func (s Store) Intact(entry Entry) []string {
	var paths []string
	for _, file := range entry.Files {
		if hash, err := hashAt(s.abs(file.Path)); err == nil && hash == file.After {
			paths = append(paths, s.abs(file.Path))
		}
	}
	return paths
}
