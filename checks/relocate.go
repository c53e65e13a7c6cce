package checks

import (
	"cmp"
	"maps"
	"slices"

	"brainwatch/model"
)

// A Relocation is files that move, and artifacts that get another name.
type Relocation struct {
	// Moves hold absolute paths, and are made in order.
	Moves   []model.Move
	Renames []Rename
}

// A Rename gives the artifact at Target, as it lies before any move, a new id.
type Rename struct {
	Target Target
	ID     string
	// Anchor is the new one, for an artifact that is a part of its file.
	Anchor string
}

// Path is where an absolute path lies afterwards.
func (r Relocation) Path(abs string) string { return model.Change{Moves: r.Moves}.Destination(abs) }

// RenameOf returns the new name of a target, if it gets one.
func (r Relocation) RenameOf(target Target) (Rename, bool) {
	i := slices.IndexFunc(r.Renames, func(rename Rename) bool { return rename.Target == target })
	if i < 0 {
		return Rename{}, false
	}
	return r.Renames[i], true
}

// Surroundings are the workspace as a Draft found it. They are asked for only by a draft that needs references.
type Surroundings struct {
	Roots func() []View
	Index func() *Index
}

// Surround lets a draft see the references of other roots. Without it, it sees those of its own and of Markdown files.
func (d *Draft) Surround(surroundings Surroundings) { d.surroundings = surroundings }

// OtherRoots shows the source's other roots as the draft found them.
func (d *Draft) OtherRoots() []View {
	if d.surroundings.Roots == nil {
		return nil
	}
	return slices.DeleteFunc(d.surroundings.Roots(), func(root View) bool {
		return root.world.source.Name != d.world.source.Name || root.Dir() == d.View().Dir()
	})
}

// References returns the workspace's references with all that has been drafted so far.
func (d *Draft) References() *Index {
	if d.surroundings.Index == nil {
		return NewIndex(d.files, d.world.site.Workspace, []View{d.View()})
	}
	index, change := d.surroundings.Index(), d.Change()
	if change.Empty() {
		return index
	}
	var roots []View
	for _, root := range d.surroundings.Roots() {
		snapshot, _ := root.world.refreshed(d.files, change.Paths())
		roots = append(roots, View{world: root.world.with(snapshot, d.Now())})
	}
	return index.After(d.files, roots, change)
}

// Relocate respells every reference to what moves or is renamed, and those in what moves, and then makes
// the moves. A reference that leads nowhere stays as it is. The artifact's own id is for its source to write.
func (d *Draft) Relocate(relocation Relocation) error {
	relocation.Moves = slices.DeleteFunc(slices.Clone(relocation.Moves), func(move model.Move) bool {
		return move.From == move.To
	})
	root, byFile := d.View().Dir(), d.respellings(relocation)
	for _, file := range slices.Sorted(maps.Keys(byFile)) {
		respell := func(data []byte) ([]byte, error) { return d.respell(data, byFile[file]) }
		if err := d.Edit(model.Relative(root, file), respell); err != nil {
			return err
		}
	}
	for _, move := range relocation.Moves {
		if err := d.Move(model.Relative(root, move.From), model.Relative(root, move.To)); err != nil {
			return err
		}
	}
	return nil
}

// Unfollowed returns the references that Relocate could not respell safely.
func (d *Draft) Unfollowed() []Reference { return d.unfollowed }

// LeaveUnfollowed notes a line that still holds an old name, and that only a person can judge. The path is absolute.
func (d *Draft) LeaveUnfollowed(file string, line int) {
	d.unfollowed = append(d.unfollowed, Reference{File: file, Line: line})
}

// A respelling is a reference with its new text.
type respelling struct {
	Reference
	text string
}

func (d *Draft) respellings(relocation Relocation) map[string][]respelling {
	index := d.References()
	var reached []Reference
	for _, move := range relocation.Moves {
		reached = slices.Concat(reached, index.Into(move.From), index.In(move.From))
	}
	for _, rename := range relocation.Renames {
		reached = append(reached, index.Into(rename.Target.Path)...)
	}
	inFile := map[string][]Reference{}
	for _, reference := range reached {
		if reference.Target.Path != "" && d.files.Stat(reference.Target.Path).Exists() {
			inFile[reference.File] = append(inFile[reference.File], reference)
		}
	}
	byFile := map[string][]respelling{}
	for _, file := range slices.Sorted(maps.Keys(inFile)) {
		for _, reference := range oneToAPlace(inFile[file]) {
			switch text, safe := reference.Respell(relocation); {
			case !safe:
				d.unfollowed = append(d.unfollowed, reference)
			case text != reference.Text:
				byFile[file] = append(byFile[file], respelling{reference, text})
			}
		}
	}
	return byFile
}

// respell rewrites the spans of a file first, since the edit of a field would shift them.
func (d *Draft) respell(data []byte, all []respelling) ([]byte, error) {
	slices.SortStableFunc(all, func(a, b respelling) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	var edited []byte
	kept := 0
	for _, one := range all {
		switch span := one.Span; {
		case one.InField():
		case span.End > len(data) || string(data[span.Start:span.End]) != one.Text:
			return nil, model.ErrMovedOn
		case span.Start < kept:
			d.unfollowed = append(d.unfollowed, one.Reference)
		default:
			edited = append(edited, data[kept:span.Start]...)
			edited = append(edited, one.text...)
			kept = span.End
		}
	}
	edited = append(edited, data[kept:]...)
	for _, one := range all {
		if one.InField() {
			edited = d.respellField(edited, one)
		}
	}
	return edited, nil
}

func (d *Draft) respellField(data []byte, one respelling) []byte {
	edited, err := one.Dialect.SetAt(data, one.Field, one.text)
	if err != nil {
		d.unfollowed = append(d.unfollowed, one.Reference)
		return data
	}
	return edited
}
