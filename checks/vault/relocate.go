package vault

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model"
	"brainwatch/model/front"
	"brainwatch/model/lazy"
	"brainwatch/model/vault"
)

// plainID can stand in a file's name, a YAML list and a wiki link without any escape.
var plainID = lazy.Regexp(`^[\pL\pN_][\pL\pM\pN_ .+()-]*$`)

func relocate(change *checks.Draft, artifact checks.Artifact, to checks.Destination) error {
	before := change.View()
	document, _ := checks.Get[*vault.Document](before, artifact.Path)
	to.ID = norm.NFC.String(to.ID)
	if to.ID != "" && hasFixedName(document) {
		to.To = to.From
	}
	if err := cmp.Or(vetPlace(before, document, to), vetID(before, document, to.ID)); err != nil {
		return err
	}
	relocation := to.Relocation(before, artifact)
	reached := []*vault.Document{document}
	if document.Type == vault.Inquiry {
		// Its explorations keep their ids, but each INQUIRY/ID has to be looked at, wherever they lie.
		for _, exploration := range only(sources(before, document, "inquiry"), vault.Exploration) {
			rename := checks.Rename{Target: before.Ref(exploration.Path).Target(), ID: exploration.Name()}
			relocation.Renames = append(relocation.Renames, rename)
			reached = append(reached, exploration)
		}
	}
	if err := change.Relocate(relocation); err != nil {
		return err
	}
	result := moveResult{before: before, change: change, relocation: relocation}
	moved, id := result.after(document), cmp.Or(to.ID, document.Name())
	if moved == nil {
		return checks.Refuse("%s would not be read as an artifact", to.To)
	}
	if moved.Name() != id {
		if err := fields.Edit(change, front.Markdown, moved.Path, fields.Set("id", id)); err != nil {
			return err
		}
	}
	return cmp.Or(result.vetSeals(), result.vetEdges(namesOfAll(id, reached)))
}

// hasFixedName is true of a file that keeps its name under any id.
func hasFixedName(document *vault.Document) bool {
	return document.Type == vault.Synthesis && path.Base(document.Path) == "synthesis.md"
}

func ownsDirectory(document *vault.Document) bool {
	return document.Type == vault.Inquiry && document.Path == "inquiries/"+document.InquiryByPlace()+"/inquiry.md"
}

func vetPlace(view checks.View, document *vault.Document, to checks.Destination) error {
	switch {
	case document.Path == vault.SchemaFile:
		return checks.Refuse("%s marks the vault, so it stays where it is", vault.SchemaFile)
	case document.Fault != nil:
		return checks.Refuse("%s has no frontmatter that can be edited; repair it first", document.Path)
	case path.Dir(to.From) == path.Dir(to.To):
		return nil
	case ownsDirectory(document):
		return checks.Refuse("the directory of an inquiry lies directly in inquiries/, and %s does not", to.To)
	case !document.IsExploration() && document.Type != vault.Synthesis:
		return nil
	}
	for _, inquiry := range targets(view, document, "inquiry") {
		if model.Within(view.Abs(path.Dir(inquiry.Path)), view.Abs(to.To)) {
			return nil
		}
	}
	const why = "%s lies outside the directory of the inquiry that %s names; to give it to another, set inquiry first"
	return checks.Refuse(why, to.To, document.Name())
}

func vetID(view checks.View, document *vault.Document, id string) error {
	switch {
	case id == "" || id == document.Name():
		return nil
	case strings.EqualFold(id, "none") || strings.EqualFold(id, "null"):
		return checks.Refuse("%q cannot be an id, since an edge with that value names nothing", id)
	case !plainID().MatchString(id):
		return checks.Refuse("%q cannot be an id; start with a letter or a digit, and go on with those or - _ .", id)
	}
	renamed := *document
	renamed.ID = id
	for _, name := range renamed.Names() {
		if holder := named(view, name); holder != nil {
			return checks.Refuse("the id %q is already that of %s", id, holder.Path)
		}
	}
	return nil
}

// namesOfAll lists every name by which an edge can lead to some artifacts, or to a new id.
func namesOfAll(id string, documents []*vault.Document) []string {
	names := []string{id}
	for _, document := range documents {
		names = append(names, document.Name())
		names = append(names, document.Names()...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// A moveResult compares a vault before and after a move, for the harm that no rule would report.
type moveResult struct {
	before     checks.View
	change     *checks.Draft
	relocation checks.Relocation
}

// after is nil for a document that is no longer read.
func (m moveResult) after(document *vault.Document) *vault.Document {
	at := model.Relative(m.before.Dir(), m.relocation.Path(m.before.Abs(document.Path)))
	moved, _ := checks.Get[*vault.Document](m.change.View(), at)
	return moved
}

// vetSeals refuses to part an open inquiry from an exploration that only its directory tied to it.
func (m moveResult) vetSeals() error {
	for _, document := range checks.All[*vault.Document](m.before) {
		if !isSealed(m.before, document) {
			continue
		}
		if moved := m.after(document); moved == nil || !isSealed(m.change.View(), moved) {
			return checks.Refuse("%s would no longer be sealed; name its inquiry in it first", document.Path)
		}
	}
	return nil
}

// vetEdges refuses a move after which an edge with one of some names leads elsewhere. A bare id means
// an exploration of the same inquiry first, so a new id can capture an edge that still looks sound.
func (m moveResult) vetEdges(names []string) error {
	for _, kind := range vault.EdgeKinds {
		for _, name := range names {
			for _, from := range checks.Find[*vault.Document](m.before, model.Key{Space: kind, Name: name}) {
				if edge, diverted := m.divertedEdge(from); diverted {
					const why = "%s in %s:%d would no longer lead to what %q names now"
					return checks.Refuse(why, edge.Kind, from.Path, edge.Line, edge.Target)
				}
			}
		}
	}
	return nil
}

func (m moveResult) divertedEdge(from *vault.Document) (vault.Edge, bool) {
	moved := m.after(from)
	for i, edge := range from.Edges {
		to := resolve(m.before, from, edge)
		if to == nil {
			continue
		}
		if moved == nil || i >= len(moved.Edges) || resolve(m.change.View(), moved, moved.Edges[i]) != m.after(to) {
			return edge, true
		}
	}
	return vault.Edge{}, false
}
