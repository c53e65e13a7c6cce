package contracts

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"regexp"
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
	return checks.Action{Kind: "rename", Title: fmt.Sprintf("renamed %q to %q", from, to), Plan: func(draft *checks.Draft, _ checks.Values) error {
		view := draft.View()
		file, record, err := recordNamed(view, contract, from)
		if err != nil {
			return err
		}
		*result = Renaming{ID: file.Path + "#" + contracts.Slug(to), Edits: []RenameEdit{}, Mentions: []Place{}}
		if reason, why := obstacle(file.Contract, record, to); reason != "" {
			result.Reason = &reason
			return checks.Refuse("%s: %s", reason, why)
		}
		if from != to {
			result.Edits = editsFor(view, file, record, to)
			result.Mentions = mentionsOf(view, from, result.Edits)
		}
		return applyEdits(draft, result.Edits, to)
	}}
}

// Conclude notes how the write went.
func (r *Renaming) Conclude(applied bool, refusal error) {
	r.OK, r.Applied = refusal == nil, applied
	if !r.OK && r.Reason == nil {
		r.Reason = new("new-errors")
	}
}

func recordNamed(view checks.View, contract, name string) (*contracts.File, *contracts.Record, error) {
	file := contractAt(view, model.Relative(view.Dir(), view.Abs(contract)))
	if file == nil {
		switch called := contractsCalled(view, contract); len(called) {
		case 0:
			return nil, nil, fmt.Errorf("no contract has the path or name %q; `brainwatch contracts list` shows them", contract)
		case 1:
			file = called[0]
		default:
			return nil, nil, fmt.Errorf("%d contracts are called %q; give a path, such as %s or %s", len(called), contract, called[0].Path, called[1].Path)
		}
	}
	record, _ := file.Contract.Named(name)
	switch fault := file.Contract.Fault; {
	case fault != nil:
		return nil, nil, fmt.Errorf("%s:%d: its records cannot be read: %s", file.Path, fault.Line, fault.Message)
	case file.Contract.RealityLine == 0:
		return nil, nil, fmt.Errorf("%s is in a local format, which has no records to rename", file.Path)
	case record == nil:
		return nil, nil, fmt.Errorf("%s has no record %q%s", file.Path, name, nearest.DidYouMean(name, file.Contract.Targets))
	}
	return file, record, nil
}

func obstacle(contract *contracts.Contract, record *contracts.Record, to string) (reason, why string) {
	another := func(slug string) bool {
		return slices.ContainsFunc(contract.Records, func(other *contracts.Record) bool { return other != record && other.Slug == slug })
	}
	switch {
	case !isPlainName(to):
		return "bad-name", "a name is words of letters and digits, joined by single spaces or hyphens"
	case another(contracts.Slug(to)):
		return "taken", "another record there has the slug " + contracts.Slug(to)
	case another(record.Slug):
		return "ambiguous", "two records there have the slug " + record.Slug
	}
	return "", ""
}

func editsFor(view checks.View, contract *contracts.File, record *contracts.Record, to string) []RenameEdit {
	edits := []RenameEdit{{Place{contract.Path, record.Line}, "heading", record.NameSpan}}
	for _, file := range checks.All[*contracts.File](view) {
		for _, annotation := range file.Annotations {
			if annotation.Contract == contract.Path && annotation.Name == record.Name {
				edits = append(edits, RenameEdit{Place{file.Path, annotation.Line}, "annotation", annotation.NameSpan})
			}
		}
		for _, link := range file.Links {
			if land(view, file, link).record != record {
				continue
			}
			if hasNameAsText(link, record) {
				edits = append(edits, RenameEdit{Place{file.Path, link.Line}, "text", link.TextSpan})
			}
			if (link.Form == contracts.Inline || link.Form == contracts.Definition) && link.Anchor != contracts.Anchor(to) {
				edits = append(edits, RenameEdit{Place{file.Path, link.Line}, "anchor", link.AnchorSpan})
			}
		}
		edits = append(edits, mentionEdits(view, file, record)...)
	}
	slices.SortStableFunc(edits, func(a, b RenameEdit) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line), strings.Compare(a.Kind, b.Kind))
	})
	return edits
}

func hasNameAsText(link contracts.Link, record *contracts.Record) bool {
	hasOwnText := link.Form == contracts.Inline || link.Form == contracts.Reference
	return hasOwnText && strings.Trim(link.Text, "*_") == record.Name
}

// mentionEdits leaves out a mention that is a link's key, or that is rewritten as a link's text.
func mentionEdits(view checks.View, file *contracts.File, record *contracts.Record) []RenameEdit {
	if file.Contract == nil {
		return nil
	}
	var edits []RenameEdit
	for _, holder := range file.Contract.Records {
		for _, field := range holder.Fields {
			for _, mention := range field.Mentions() {
				if mention.Name != record.Name || mentioned(view, file, mention.Name).Record != record {
					continue
				}
				takes := func(link contracts.Link) bool {
					holds := link.TextSpan.Start <= mention.Span.Start && mention.Span.End <= link.TextSpan.End
					return holds && (link.Form == contracts.Collapsed ||
						hasNameAsText(link, record) && land(view, file, link).record == record)
				}
				if !slices.ContainsFunc(file.Links, takes) {
					edits = append(edits, RenameEdit{Place{file.Path, mention.Line}, "mention", mention.Span})
				}
			}
		}
	}
	return edits
}

func applyEdits(draft *checks.Draft, edits []RenameEdit, to string) error {
	byFile := map[string][]RenameEdit{}
	for _, edit := range edits {
		byFile[edit.Path] = append(byFile[edit.Path], edit)
	}
	for _, path := range slices.Sorted(maps.Keys(byFile)) {
		err := draft.Edit(path, func(data []byte) ([]byte, error) {
			var replacements []replacement
			for _, edit := range byFile[path] {
				text := to
				switch edit.Kind {
				case "anchor":
					text = contracts.Anchor(to)
				case "text", "mention":
					text = reworded(string(data[edit.span.Start:edit.span.End]), to)
				}
				replacements = append(replacements, replacement{edit.span, text})
			}
			return replaced(data, replacements), nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

var (
	gap    = regexp.MustCompile(`(?s)(?:\s|<!--.*?-->)+`)
	padded = regexp.MustCompile(`(?s)^((?:[*_\s]|<!--.*?-->)*)(.*?)((?:[*_\s]|<!--.*?-->)*)$`)
)

// reworded puts a name in the place of another, and keeps its emphasis, where it wraps, and any comment in it.
func reworded(written, name string) string {
	parts := padded.FindStringSubmatch(written)
	before, gaps, after := parts[1], gap.FindAllString(parts[2], -1), parts[3]
	name = gap.ReplaceAllStringFunc(name, func(space string) string {
		if len(gaps) > 0 {
			space, gaps = gaps[0], gaps[1:]
		}
		return space
	})
	comments := slices.DeleteFunc(gaps, func(space string) bool { return strings.TrimSpace(space) == "" })
	return before + name + strings.TrimSpace(strings.Join(comments, "")) + after
}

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
