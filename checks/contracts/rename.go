package contracts

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/contracts"
	"brainwatch/model/markdown"
	"brainwatch/model/nearest"
	"brainwatch/model/parallel"
)

// A Renaming is what a rename changes, with lines as they were before it.
type Renaming struct {
	OK      bool   `json:"ok"`
	Applied bool   `json:"applied"`
	ID      string `json:"id"`
	// Reason is bad-name, taken, ambiguous or new-errors for a rename that is refused.
	Reason *string      `json:"reason"`
	Edits  []RenameEdit `json:"edits"`
	// Mentions are the lines that hold the old name and are not edited.
	Mentions []Place `json:"mentions"`
}

// A RenameEdit is a heading, an annotation, an anchor, a link's text or a mention.
type RenameEdit struct {
	Place
	Kind string `json:"kind"`

	span markdown.Span
}

// Rename returns the action that renames a record everywhere. Each planning of it fills in result.
// The contract is a path from the root, an absolute one, or a unique name.
func Rename(contract, from, to string, result *Renaming) checks.Action {
	plan := func(draft *checks.Draft, _ checks.Values) error {
		record, err := recordNamed(draft.View(), contract, from)
		if err != nil {
			return err
		}
		*result = Renaming{ID: record.file.Path + "#" + contracts.Slug(to), Edits: []RenameEdit{}, Mentions: []Place{}}
		if reason, why := nameRefusal(record, to); reason != "" {
			result.Reason = &reason
			return checks.Refuse("%s: %s", reason, why)
		}
		if from != to {
			result.Edits = renameEdits(draft, record, to)
			result.Mentions = mentionsOf(draft.View(), from, result.Edits)
		}
		return renameRecord(draft, record, to)
	}
	return checks.Action{Kind: "rename", Title: fmt.Sprintf("renamed %q to %q", from, to), Plan: plan}
}

// Conclude notes how the write went.
func (r *Renaming) Conclude(applied bool, refusal error) {
	r.OK, r.Applied = refusal == nil, applied
	if !r.OK && r.Reason == nil {
		r.Reason = new("new-errors")
	}
}

func contractNamed(view checks.View, pathOrName string) (*contracts.File, error) {
	if file := contractAt(view, model.Relative(view.Dir(), view.Abs(pathOrName))); file != nil {
		return file, nil
	}
	called := contractsCalled(view, pathOrName)
	switch len(called) {
	case 0:
		const unknown = "no contract has the path or name %q; `brainwatch contracts list` shows them"
		return nil, fmt.Errorf(unknown, pathOrName)
	case 1:
		return called[0], nil
	}
	const several = "%d contracts are called %q; give a path, such as %s or %s"
	return nil, fmt.Errorf(several, len(called), pathOrName, called[0].Path, called[1].Path)
}

func recordNamed(view checks.View, contract, name string) (member, error) {
	file, err := contractNamed(view, contract)
	if err != nil {
		return member{}, err
	}
	record, _ := file.Contract.Named(name)
	switch fault := file.Contract.Fault; {
	case fault != nil:
		return member{}, fmt.Errorf("%s:%d: its records cannot be read: %s", file.Path, fault.Line, fault.Message)
	case file.Contract.RealityLine == 0:
		return member{}, fmt.Errorf("%s is in a local format, which has no records to rename", file.Path)
	case record == nil:
		hint := nearest.DidYouMean(name, file.Contract.Targets)
		return member{}, fmt.Errorf("%s has no record %q%s", file.Path, name, hint)
	}
	return member{file, record}, nil
}

// renameEdits lists the heading, and each reference that the new name respells.
func renameEdits(draft *checks.Draft, record member, to string) []RenameEdit {
	view := draft.View()
	relocation := recordRelocation(view, record, to)
	edits := []RenameEdit{{Place{record.file.Path, record.Line}, "heading", record.NameSpan}}
	for _, reference := range draft.References().Into(view.Abs(record.file.Path)) {
		if text, safe := reference.Respell(relocation); !safe || text == reference.Text {
			continue
		}
		kind := reference.Kind
		if kind != annotationKind && kind != linkTextKind && kind != mentionKind {
			kind = "anchor"
		}
		place := Place{model.Relative(view.Dir(), reference.File), reference.Line}
		edits = append(edits, RenameEdit{place, kind, reference.Span})
	}
	slices.SortStableFunc(edits, func(a, b RenameEdit) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line), strings.Compare(a.Kind, b.Kind))
	})
	return edits
}

// mentionsOf lists the lines of scanned files that hold a name, and that no edit touches.
func mentionsOf(view checks.View, name string, edits []RenameEdit) []Place {
	edited := map[string][]markdown.Span{}
	for _, edit := range edits {
		edited[edit.Path] = append(edited[edit.Path], edit.span)
	}
	files := checks.All[*contracts.File](view)
	found := make([][]Place, len(files))
	parallel.Each(len(files), func(i int) {
		data, _ := view.Read(files[i].Path) // what cannot be read mentions nothing
		if files[i].Unscanned != "" || !bytes.Contains(data, []byte(name)) {
			return
		}
		spans := edited[files[i].Path]
		slices.SortFunc(spans, func(a, b markdown.Span) int { return cmp.Compare(a.Start, b.Start) })
		for line := range markdown.Lines(data) {
			for len(spans) > 0 && spans[0].End <= line.Offset {
				spans = spans[1:]
			}
			isEdited := len(spans) > 0 && spans[0].Start < line.Next
			if !isEdited && bytes.Contains(line.Text, []byte(name)) {
				found[i] = append(found[i], Place{files[i].Path, line.Number})
			}
		}
	})
	return append([]Place{}, slices.Concat(found...)...)
}
