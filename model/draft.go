package model

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
)

// ErrMovedOn means that a file is no longer what a plan read, so the plan must start again.
var ErrMovedOn = errors.New("the file changed while the change was planned")

// A Draft gathers a Change in memory. It is also the Disk that the Change
// would leave, so that each step sees the earlier ones and rules can judge the
// result before anything is written. Paths are absolute.
type Draft struct {
	base  Disk
	edits map[string]*Edit // by the path before any move
	made  map[string][]string
	moves []Move

	vacated []string
}

// NewDraft starts an empty Draft above base.
func NewDraft(base Disk) *Draft {
	return &Draft{base: base, edits: map[string]*Edit{}, made: map[string][]string{}}
}

// Put gives path a new content, which may be that of an absent file. Seen is what the
// caller made that content from: if path holds anything else by now, it would be lost.
//
// invariant: Editors take no lock (project.invariants.md)
func (d *Draft) Put(path string, seen, content Content) error {
	origin, ok := d.origin(path)
	if !ok {
		return fmt.Errorf("%s is moved away by the same change", path)
	}
	edit, drafted := d.edits[origin]
	if !drafted {
		data, err := ReadFile(d.base, origin)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		present := Content{Exists: err == nil, Data: data}
		edit = &Edit{Path: origin, Before: present, After: present}
	}
	if !edit.After.Equal(seen) {
		return fmt.Errorf("%s: %w", path, ErrMovedOn)
	}
	edit.After = content
	if drafted {
		return nil
	}
	d.edits[origin] = edit
	for made := origin; made != filepath.Dir(made) && !d.base.Stat(made).Exists(); made = filepath.Dir(made) {
		d.made[filepath.Dir(made)] = append(d.made[filepath.Dir(made)], filepath.Base(made))
	}
	return nil
}

// Move renames a file or a directory.
func (d *Draft) Move(from, to string) error {
	switch {
	case !d.Stat(from).Exists():
		return &fs.PathError{Op: "move", Path: from, Err: fs.ErrNotExist}
	case d.taken(to):
		return &fs.PathError{Op: "move to", Path: to, Err: fs.ErrExist}
	case Within(from, to):
		return fmt.Errorf("%s cannot be moved into itself", from)
	}
	d.record(Move{From: from, To: to})
	return nil
}

// Vacate has a directory removed once the Change is written, if it is empty then.
func (d *Draft) Vacate(dir string) {
	if origin, ok := d.origin(dir); ok && !slices.Contains(d.vacated, origin) {
		d.vacated = append(d.vacated, origin)
	}
}

// record adds a move, or drops the earlier one that it takes back.
func (d *Draft) record(move Move) {
	for i, earlier := range slices.Backward(d.moves) {
		if earlier == (Move{From: move.To, To: move.From}) {
			d.moves = slices.Delete(d.moves, i, i+1)
			return
		}
		if earlier.touches(move.From) || earlier.touches(move.To) {
			break
		}
	}
	d.moves = append(d.moves, move)
}

// taken asks the listing, since a disk that ignores case would answer for the file that is being renamed.
func (d *Draft) taken(path string) bool {
	if !d.Stat(path).Exists() {
		return false
	}
	entries, _ := d.List(filepath.Dir(path))
	_, found := findEntry(entries, filepath.Base(path))
	return found
}

// Add takes over a Change that was planned on top of this Draft.
func (d *Draft) Add(change Change) error {
	for _, edit := range change.Edits {
		if err := d.Put(edit.Path, edit.Before, edit.After); err != nil {
			return err
		}
	}
	for _, dir := range change.Vacated {
		d.Vacate(dir)
	}
	for _, move := range change.Moves {
		d.record(move)
	}
	return nil
}

// Change returns what the Draft holds, by path, without the edits that change nothing.
func (d *Draft) Change() Change {
	change := Change{Moves: slices.Clone(d.moves), Vacated: slices.Clone(d.vacated)}
	for _, edit := range d.edits {
		if !edit.Before.Equal(edit.After) {
			change.Edits = append(change.Edits, *edit)
		}
	}
	slices.SortFunc(change.Edits, func(a, b Edit) int { return strings.Compare(a.Path, b.Path) })
	return change
}

// Equal reports whether two contents are the same bytes, or both absent.
func (c Content) Equal(other Content) bool {
	return c.Exists == other.Exists && bytes.Equal(c.Data, other.Data)
}

// origin is where path lies before the moves, and false if they leave it empty.
func (d *Draft) origin(path string) (string, bool) {
	for _, move := range slices.Backward(d.moves) {
		switch {
		case Within(move.To, path):
			path = move.From + path[len(move.To):]
		case Within(move.From, path):
			return "", false
		}
	}
	return path, true
}

// Stat describes path as the Draft would leave it.
func (d *Draft) Stat(path string) Entry {
	origin, ok := d.origin(path)
	if !ok {
		return Entry{}
	}
	entry := d.base.Stat(origin)
	edit := d.edits[origin]
	switch {
	case edit != nil && !edit.After.Exists:
		return Entry{}
	case edit != nil:
		entry.Kind = Regular
	case entry.Exists():
	case len(d.made[origin]) > 0 || len(d.arrivals(path)) > 0:
		entry.Kind = Directory
	default:
		return Entry{}
	}
	entry.Name = filepath.Base(path)
	return entry
}

// arrivals names the entries of dir that moves bring in, or make on their way.
func (d *Draft) arrivals(dir string) []string {
	var names []string
	for i, move := range d.moves {
		to := Change{Moves: d.moves[i+1:]}.Destination(move.To)
		if to != dir && Within(dir, to) {
			name, _, _ := strings.Cut(Relative(dir, to), "/")
			names = append(names, name)
		}
	}
	return names
}

// List returns the entries of dir as the Draft would leave them.
func (d *Draft) List(dir string) ([]Entry, error) {
	origin, ok := d.origin(dir)
	if !ok {
		return nil, &fs.PathError{Op: "list", Path: dir, Err: fs.ErrNotExist}
	}
	names := slices.Concat(d.made[origin], d.arrivals(dir))
	listed, err := d.base.List(origin)
	if err != nil && len(names) == 0 {
		return nil, err
	}
	var entries []Entry
	for _, entry := range listed {
		from, ok := d.origin(filepath.Join(dir, entry.Name))
		if ok && d.edits[from] == nil && !slices.Contains(names, entry.Name) {
			entries = append(entries, entry)
		} else {
			names = append(names, entry.Name)
		}
	}
	for _, name := range names {
		if entry := d.Stat(filepath.Join(dir, name)); entry.Exists() {
			entries = append(entries, entry)
		}
	}
	slices.SortFunc(entries, byName)
	return slices.Compact(entries), nil
}

// Read returns the content of path as the Draft would leave it.
func (d *Draft) Read(path string, buffer []byte) ([]byte, error) {
	origin, ok := d.origin(path)
	edit := d.edits[origin]
	switch {
	case !ok || edit != nil && !edit.After.Exists:
		return nil, &fs.PathError{Op: "read", Path: path, Err: fs.ErrNotExist}
	case edit == nil:
		return d.base.Read(origin, buffer)
	case len(edit.After.Data) > MaxFileSize:
		return nil, &fs.PathError{Op: "read", Path: path, Err: ErrTooLarge}
	}
	return append(buffer[:0], edit.After.Data...), nil
}
