package kinds

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model/front"
	"brainwatch/model/kinds"
	"brainwatch/model/lazy"
)

var (
	// plainID can stand in a file's name, a YAML list and a wiki link without any escape.
	plainID = lazy.Regexp(`^[\pL\pN_]([\pL\pM\pN_ .+()-]*[\pL\pM\pN_+()-])?$`)
	// afterID is how the rest of a file's name begins, where an id starts it.
	afterID = regexp.MustCompile(`^($|[ _-]|\.\D)`)
)

func relocate(draft *checks.Draft, artifact checks.Artifact, to checks.Destination) error {
	view := draft.View()
	document, _ := checks.Get[*kinds.Document](view, artifact.Path)
	kind := document.Kind
	to.ID = norm.NFC.String(to.ID)
	switch {
	case kind.IDKey == "":
		to.ID = kinds.Stem(to.To) // its name is its id, wherever it goes
	case document.Fault != nil:
		return checks.Refuse("%s has no frontmatter that can be edited; repair it first", document.Path)
	case to.ID != "":
		to.To = cmp.Or(pathUnder(document, to.ID), to.To)
	case !document.HasID && kinds.Stem(to.To) != document.ID:
		return checks.Refuse("%s has no %s, so its name stands for one; give it an id first", document.Path, kind.IDKey)
	}
	if to.ID != "" && to.ID != document.ID {
		if err := vetID(view, kind, document, to.ID); err != nil {
			return err
		}
	}
	if err := draft.Relocate(to.Relocation(view, artifact)); err != nil {
		return err
	}
	if kind.IDKey == "" || to.ID == "" {
		return nil
	}
	return fields.Edit(draft, front.Markdown, to.To, fitting(kind, kind.IDKey, to.ID))
}

// pathUnder keeps the rest of a name that starts with the id, and its lower case: under
// TASK-9, "task-7 - Log in.md" becomes "task-9 - Log in.md". It is "" for any other name.
func pathUnder(document *kinds.Document, id string) string {
	stem, length := kinds.Stem(document.Path), len(document.ID)
	if len(stem) < length || !strings.EqualFold(stem[:length], document.ID) || !afterID.MatchString(stem[length:]) {
		return ""
	}
	if old := stem[:length]; old != document.ID && old == strings.ToLower(old) {
		id = strings.ToLower(id)
	}
	return path.Join(path.Dir(document.Path), id+stem[length:]+path.Ext(document.Path))
}

// vetID refuses an id that cannot be written everywhere, and one that a reference could take for another's.
// The document is the one that is to have it, and nil for a new one.
func vetID(view checks.View, kind *kinds.Declaration, document *kinds.Document, id string) error {
	if !plainID().MatchString(id) {
		return checks.Refuse("%q cannot be an id; start with a letter or a digit, and go on with those or - _ .", id)
	}
	rivals := rivalsOf(declarations(view), kind)
	for _, holder := range checks.Find[*kinds.Document](view, kinds.Called(id)) {
		if holder != document && slices.Contains(rivals, holder.Kind.Name) {
			return checks.Refuse("the id %q is already that of %s", holder.ID, holder.Path)
		}
	}
	return nil
}

// rivalsOf lists a kind, and those beside which a reference may lead to it.
func rivalsOf(all *kinds.Declarations, kind *kinds.Declaration) []string {
	rivals := []string{kind.Name}
	for _, other := range all.Kinds {
		for _, reference := range other.References {
			if slices.Contains(reference.To, kind.Name) {
				rivals = append(rivals, reference.To...)
			}
		}
	}
	return rivals
}
