package layer

import (
	"cmp"
	"path"
	"regexp"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model"
	"brainwatch/model/layer"
)

// relocate moves a document, and writes its id. Most kinds are named by their place, so those two change together.
func relocate(draft *checks.Draft, artifact checks.Artifact, to checks.Destination) error {
	view := draft.View()
	document, _ := checks.Get[*layer.Document](view, artifact.Path)
	if !document.Sound() {
		return checks.Refuse("%s has no keys that can be read; repair it first", document.Path)
	}
	if document.Kind == layer.Declared && (to.ID != "" || artifact.Anchor != "") {
		return checks.Refuse("a %s is renamed by editing its identity in %s", artifact.Type, document.Path)
	}
	to = destination(document, to)
	err := cmp.Or(vetSeals(view, document, to), vetID(view, document, to.ID), vetPlace(view, document, to))
	if err != nil {
		return err
	}
	// A file that was renamed by hand goes back first, so that the links which it left behind are followed.
	if former := formerPlace(view, document, to); former != "" {
		if err := draft.Move(to.From, former); err != nil {
			return err
		}
		artifact.Path = former + strings.TrimPrefix(artifact.Path, to.From)
		to.From = former
	}
	artifact.ID = document.ID
	relocation := to.Relocation(view, artifact)
	if to.ID != "" && to.ID == document.ID && to.ID != document.Name() { // it was also known by its file's name
		relocation.Renames = []checks.Rename{{Target: artifact.Target(), ID: to.ID}}
	}
	if err := vetFrozen(draft, relocation, to.From); err != nil {
		return err
	}
	if err := draft.Relocate(relocation); err != nil {
		return err
	}
	if to.ID == "" || to.ID == document.ID {
		return nil
	}
	file := to.To + strings.TrimPrefix(artifact.Path, to.From)
	return fields.Edit(draft, document.Dialect(), file, fields.Set(document.NameKey(), to.ID))
}

var decisionFile = regexp.MustCompile(`^\d{4}(-|$)`)

// destination corrects the plain one, in which an id is its file's whole name.
func destination(document *layer.Document, to checks.Destination) checks.Destination {
	switch {
	case to.ID == "":
		to.ID = document.NameByPlace()
	case document.Kind == layer.Decision && decisionFile.MatchString(to.ID):
		to.ID = "adr-" + to.ID[:4]
	default:
		to.To = path.Join(path.Dir(to.To), fileName(document, path.Base(to.From), to.ID))
	}
	return to
}

// fileName is what a document's file or directory is called under another id.
// A decision keeps its slug. A rule or a context document keeps a name that does not start with its id.
func fileName(document *layer.Document, name, id string) string {
	switch document.Kind {
	case layer.Decision:
		return strings.TrimPrefix(id, "adr-") + name[4:]
	case layer.Skill:
		return id
	case layer.Rule, layer.Context:
		if rest, isNamed := strings.CutPrefix(name, document.ID+"."); isNamed {
			return id + "." + rest
		}
		return name
	}
	return id + path.Ext(name)
}

// formerPlace is the vacant place that the id of a document names, if it stays in another.
func formerPlace(view checks.View, document *layer.Document, to checks.Destination) string {
	if to.From != to.To || document.NameByPlace() == "" || !isUsableID(document.Kind, document.ID) {
		return ""
	}
	former := path.Join(path.Dir(to.From), fileName(document, path.Base(to.From), document.ID))
	if view.Exists(former) {
		return ""
	}
	return former
}

// plainID is the form of a new id for the kinds that have none in idForms. It must serve as a file's name.
var plainID = idForm{regexp.MustCompile(`^[\pL\pN][\pL\pN._-]*$`), "letters, digits, dots, hyphens and underscores"}

func isUsableID(kind layer.Kind, id string) bool {
	return cmp.Or(idForms[kind], plainID).pattern.MatchString(id)
}

func vetID(view checks.View, document *layer.Document, id string) error {
	switch {
	case id == "" || id == document.ID:
		return nil
	case !isUsableID(document.Kind, id):
		return checks.Refuse("the id %q is not %s", id, cmp.Or(idForms[document.Kind], plainID).meaning)
	case fields.Unreserved(id, "-") != id:
		return checks.Refuse("Windows reserves the name %q", id)
	}
	kinds := []layer.Kind{document.Kind}
	if isPlanned(document) { // `plan` takes either by its id
		kinds = []layer.Kind{layer.Issue, layer.Milestone}
	}
	for _, kind := range kinds {
		for _, other := range view.Lookup(model.Key{Space: string(kind), Name: id}) {
			if other != document.Path {
				return checks.Refuse("%s is taken by %s", id, other)
			}
		}
	}
	return nil
}

func vetPlace(view checks.View, document *layer.Document, to checks.Destination) error {
	file := to.To
	if document.Kind == layer.Skill {
		file = path.Join(file, path.Base(document.Path))
	}
	if isVendored(view, file) {
		return checks.Refuse("%s lies in a vendored package, which holds only what its manifest lists", file)
	}
	if document.Kind == layer.Declared {
		return vetDeclaredPlace(document, file)
	}
	data, err := view.Read(document.Path)
	if err != nil {
		return err
	}
	switch there, _ := layoutOf(view).Parse(model.File{Path: file, Data: data}).(*layer.Document); {
	case there == nil || there.Kind != document.Kind:
		return checks.Refuse("the manifest has no %s at %s", document.Kind, file)
	case there.NameByPlace() != "" && there.NameByPlace() != to.ID:
		return checks.Refuse("%s is the place of %s, not of %s; to rename it, give the id", file, there.Name(), to.ID)
	}
	return nil
}

// vetSeals refuses to move what a hash vouches for. Only the tool that made the hash may make another.
func vetSeals(view checks.View, document *layer.Document, to checks.Destination) error {
	if to.From == to.To && (to.ID == "" || to.ID == document.ID) {
		return nil
	}
	if isVendored(view, document.Path) {
		return checks.Refuse("%s is vendored, and its package's manifest pins it", document.Path)
	}
	if stamped := stampedProjections(view); document.Kind == layer.Profile && len(stamped) > 0 {
		const why = "the stamp of %s holds a hash of the profiles; rename %s by hand, and run `%s`"
		return checks.Refuse(why, stamped[0].target, document.Name(), regenerate)
	}
	for _, stamp := range stamps {
		seal := document.Text(stamp.sealKey)
		if document.Kind == layer.Issue && seal != "" && seal != stamp.seal(to.ID, document.Text(stamp.key)) {
			return checks.Refuse("%s seals the id of %s, so it cannot be renamed", stamp.sealKey, document.Name())
		}
	}
	return nil
}
