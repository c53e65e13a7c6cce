package brain

// A path in a brain may start in several places: at the root, in tree/, beside its own file, or behind
// a prefix. To respell one, find the origin from which it reaches its target, and keep to that origin.

import (
	"path/filepath"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/brain"
	"brainwatch/model/markdown"
)

// An origin is a place where a written path may start.
type origin struct {
	// prefix stands before the path, and is no part of it.
	prefix string
	// beside is an absolute path in the directory where it starts. When that moves, the origin does.
	beside string
}

// A writtenPath is the text of a reference, cut around its path.
type writtenPath struct {
	before, path, after string
	isURL               bool
}

// withRespell completes a resolved reference.
func withRespell(view checks.View, from *brain.Document, reference checks.Reference) checks.Reference {
	text, target := reference.Text, targetOf(view, reference)
	ownDirectory, root := origin{beside: reference.File}, rootOrigins(view, view.Dir())
	reference.Respell = func(checks.Relocation) (string, bool) { return text, true }
	switch kind := reference.Kind; {
	case kind == softLinkKind:
		return asSoftLink(view, reference)
	case kind == listingKind && listedPath(markdown.Link{Target: text}) == "":
		return reference
	case kind == listingKind && strings.HasPrefix(text, "/"):
		workspace := origin{beside: filepath.Join(view.Site().Workspace, usualName)}
		return asPath(view, reference, writtenPath{path: text, isURL: true}, append(root, workspace))
	case kind == listingKind:
		return asPath(view, reference, writtenPath{path: text, isURL: true}, slices.Insert(root, 0, ownDirectory))
	case namesRound(kind) && strings.HasPrefix(text, "/"):
		return asPath(view, reference, writtenPath{path: text}, root)
	case namesRound(kind):
		return asPath(view, reference, writtenPath{path: text}, []origin{ownDirectory})
	case namedKinds[kind] == brain.Thread && target != nil:
		return asThreadName(reference, target)
	case target != nil && brain.Composed(text) == brain.Composed(target.Name()):
		return reference.ByID(reference.Target)
	case !brain.IsMarkdown(text):
		return reference
	case from.Kind == brain.Thread || strings.Contains(text, "/"):
		return asPath(view, reference, writtenPath{path: text}, append(root, ownDirectory))
	}
	return asPath(view, reference, writtenPath{path: text}, slices.Insert(root, 0, ownDirectory))
}

// rootOrigins are those of a soft link into the brain at dir.
func rootOrigins(view checks.View, dir string) []origin {
	tree := "tree"
	if found, entry := locate(view, tree); entry.Exists() && dir == view.Dir() {
		tree = found
	}
	top := filepath.Join(dir, brain.ConventionsFile)
	return []origin{
		{beside: top},
		{beside: filepath.Join(dir, tree, nodeFile)},
		{prefix: oldName + "/", beside: top},
		{prefix: usualName + "/", beside: top},
	}
}

// asThreadName follows the id where the text is the id, and else the directory.
func asThreadName(reference checks.Reference, thread *brain.Document) checks.Reference {
	if brain.Composed(reference.Text) == brain.Composed(thread.ID) {
		return reference.ByID(reference.Target)
	}
	dir := filepath.Dir(reference.Target.Path)
	reference.Respell = func(relocation checks.Relocation) (string, bool) {
		if name := filepath.Base(relocation.Path(dir)); name != filepath.Base(dir) {
			return name, true
		}
		return reference.Text, true
	}
	return reference
}

func asSoftLink(view checks.View, reference checks.Reference) checks.Reference {
	link := brain.ParseURI(reference.Text)
	address, _, _ := strings.Cut(link.URI, "#")
	var origins []origin
	switch dir, defined := aliasedBrain(view, link); {
	case link.Form == brain.Local:
		origins = rootOrigins(view, view.Dir())
	case defined:
		address = address[len(link.Alias)+len(":"):]
		origins = append(rootOrigins(view, dir), threadOrigins(dir, reference.Target.Path)...)
	default:
		return reference
	}
	fragment := fragmentOf(link.URI)
	end := strings.Index(reference.Text, link.URI) + len(link.URI) - len(fragment)
	written := writtenPath{before: reference.Text[:end-len(address)], path: address, after: reference.Text[end:]}
	return asPath(view, reference, written, origins)
}

// threadOrigins is that of ALIAS:thread/SLUG, which goes with the thread between threads/ and archive/.
func threadOrigins(brainDir, target string) []origin {
	if target == "" {
		return nil
	}
	names := strings.Split(model.Relative(brainDir, target), "/")
	if len(names) < 2 {
		return nil
	}
	return []origin{{prefix: "thread/", beside: filepath.Join(brainDir, names[0], names[1])}}
}

// asPath respells a path from the first origin that leads to its target. A dead one is read from the first of all.
func asPath(view checks.View, reference checks.Reference, written writtenPath, origins []origin) checks.Reference {
	if reference.Target.Path == "" {
		plain := written.from(origins[0])
		reference.Target.Path = plain.Target.Path
		return reference
	}
	for _, origin := range origins {
		rest, fits := written.behind(origin.prefix)
		if !fits {
			continue
		}
		plain := rest.from(origin)
		found, entry := locate(view, model.Relative(view.Dir(), plain.Target.Path))
		named := view.Abs(found)
		if entry.Exists() && (named == reference.Target.Path || named == filepath.Dir(reference.Target.Path)) {
			reference.Respell = rest.respell(plain, named)
			return reference
		}
	}
	reference.Respell = func(relocation checks.Relocation) (string, bool) {
		return reference.Text, relocation.Path(reference.Target.Path) == reference.Target.Path
	}
	return reference
}

// behind takes a prefix, and the slashes before it, out of the path.
func (w writtenPath) behind(prefix string) (writtenPath, bool) {
	if prefix == "" {
		return w, true
	}
	rest, fits := strings.CutPrefix(strings.TrimLeft(w.path, "/"), prefix)
	w.before += w.path[:len(w.path)-len(rest)]
	w.path = rest
	return w, fits
}

// from reads the path as an ordinary one that starts at an origin.
func (w writtenPath) from(origin origin) checks.Reference {
	plain := checks.Reference{Text: w.path, File: origin.beside}
	if w.isURL {
		return plain.ByURL(filepath.Dir(origin.beside))
	}
	return plain.ByRelativePath()
}

// respell is that of the ordinary path. Named is what it means on disk, where its case or Unicode form may differ.
func (w writtenPath) respell(plain checks.Reference, named string) func(checks.Relocation) (string, bool) {
	return func(relocation checks.Relocation) (string, bool) {
		text := w.path
		originMoves := filepath.Dir(relocation.Path(plain.File)) != filepath.Dir(plain.File)
		if originMoves || relocation.Path(named) != named {
			asOnDisk := model.Move{From: plain.Target.Path, To: named}
			text, _ = plain.Respell(checks.Relocation{Moves: append([]model.Move{asOnDisk}, relocation.Moves...)})
		}
		return w.before + text + w.after, true
	}
}
