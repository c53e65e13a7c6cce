package brain

import (
	"path"
	"path/filepath"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/brain"
)

// locate finds what a clean path from the root means, whatever the case of its
// reserved names or its form in Unicode. It returns the path as it is on disk.
func locate(view checks.View, at string) (string, model.Entry) {
	if entry := view.Entry(at); entry.Exists() {
		return at, entry
	}
	if strings.HasPrefix(at, ".") || strings.Contains(at, "/.") {
		return at, view.Stat(at) // hidden, or outside: not in the snapshot
	}
	found, entry := ".", model.Entry{}
	for name := range strings.SplitSeq(at, "/") {
		entry = child(view, found, name)
		if !entry.Exists() {
			break
		}
		found = model.Join(found, entry.Name)
	}
	return found, entry
}

func child(view checks.View, dir, name string) model.Entry {
	entry := view.Entry(model.Join(dir, name))
	if _, reserved := brain.Reserved(name); entry.Exists() || !reserved && brain.IsASCII(name) {
		return entry
	}
	meant := brain.Canonical(name)
	for _, entry := range view.List(dir) {
		if brain.Canonical(entry.Name) == meant {
			return entry
		}
	}
	return model.Entry{}
}

func documentAt(view checks.View, at string) *brain.Document {
	if at, entry := locate(view, at); entry.Exists() {
		document, _ := checks.Get[*brain.Document](view, at)
		return document
	}
	return nil
}

// A finder looks a clean path up in one brain.
type finder func(path string) (string, model.Entry)

// follow resolves the path of a soft link. A directory means its NODE.md or thread.md, if it has one.
func follow(find finder, target string) (string, bool) {
	found, entry := find(target)
	if !entry.Exists() {
		found, entry = find(path.Join("tree", target))
	}
	for _, prefix := range [...]string{oldName + "/", usualName + "/"} {
		if rest, ok := strings.CutPrefix(target, prefix); ok && !entry.Exists() {
			found, entry = find(rest)
		}
	}
	if entry.IsDir() {
		for _, name := range [...]string{nodeFile, "thread.md"} {
			if inside, entry := find(model.Join(found, name)); entry.Exists() {
				return inside, true
			}
		}
	}
	return found, entry.Exists()
}

func followHere(view checks.View, target string) (string, bool) {
	return follow(func(at string) (string, model.Entry) { return locate(view, at) }, target)
}

// linkTarget is the path in this brain that a soft link leads to.
func linkTarget(view checks.View, link brain.SoftLink) (string, bool) {
	switch link.Form {
	case brain.Local:
		return followHere(view, link.Path)
	case brain.Aliased:
		if dir := aliasesOf(view).brains[link.Alias]; dir == view.Dir() {
			return followAliased(func(at string) (string, model.Entry) { return locate(view, at) }, link.Path)
		}
	}
	return "", false
}

// linkTargetAnywhere is linkTarget for a link that may lead into another brain. The path is from this one's root.
func linkTargetAnywhere(view checks.View, link brain.SoftLink) (string, bool) {
	dir, defined := aliasedBrain(view, link)
	if !defined || dir == view.Dir() {
		return linkTarget(view, link)
	}
	found, ok := followAliased(finderIn(view, dir), link.Path)
	return model.Relative(view.Dir(), filepath.Join(dir, found)), ok
}

// aliasedBrain is the directory of the brain that a link names, if it names one that is defined.
func aliasedBrain(view checks.View, link brain.SoftLink) (string, bool) {
	if link.Form != brain.Aliased {
		return "", false
	}
	dir, defined := aliasesOf(view).brains[link.Alias]
	return dir, defined
}

// finderIn looks paths up in another brain.
func finderIn(view checks.View, dir string) finder {
	return func(at string) (string, model.Entry) { return at, view.Stat(filepath.Join(dir, at)) }
}

func followAliased(find finder, target string) (string, bool) {
	if slug, ok := strings.CutPrefix(target, "thread/"); ok {
		for _, home := range []string{"threads/", "archive/"} {
			if found, ok := follow(find, home+slug); ok {
				return found, true
			}
		}
	}
	return follow(find, target)
}

// threadNamed finds a thread by its directory, else by its id.
func threadNamed(view checks.View, name string) *brain.Document {
	name = brain.Composed(name)
	var byID *brain.Document
	for _, at := range view.Lookup(model.Key{Space: brain.ByID, Name: name}) {
		if thread, _ := checks.Get[*brain.Document](view, at); thread.Kind == brain.Thread {
			if thread.Slug() == name {
				return thread
			} else if byID == nil {
				byID = thread
			}
		}
	}
	if thread, ok := checks.First[*brain.Document](view, model.Key{Space: brain.BySlug, Name: name}); ok {
		return thread
	}
	return byID
}

// referred resolves impl_spec, superseded_by, source_leaf and promoted_to: a path, or the id of a file of some kind.
func referred(view checks.View, from *brain.Document, reference string, kind brain.Kind) *brain.Document {
	if reference == "" {
		return nil
	}
	target := strings.TrimLeft(reference, "/")
	if found, ok := followHere(view, path.Clean(target)); ok && brain.IsMarkdown(target) {
		return documentAt(view, found)
	}
	if beside := documentAt(view, path.Join(from.Dir(), target)); beside != nil {
		return beside
	}
	var other *brain.Document
	id := model.Key{Space: brain.ByID, Name: brain.Composed(reference)}
	for _, document := range checks.Find[*brain.Document](view, id) {
		if document.Kind == kind {
			return document
		}
		other = document
	}
	return other
}

// specOf is the impl-spec that a leaf names, if it can be read.
func specOf(view checks.View, leaf *brain.Document) *brain.Document {
	spec := referred(view, leaf, leaf.Text("impl_spec"), brain.Spec)
	if spec != nil && spec.Kind == brain.Spec && spec.Fault == nil {
		return spec
	}
	return nil
}

// walk calls visit for each file at or below dir.
func walk(view checks.View, dir string, visit func(path string)) {
	for _, entry := range view.List(dir) {
		if entry.IsDir() {
			walk(view, model.Join(dir, entry.Name), visit)
		} else {
			visit(model.Join(dir, entry.Name))
		}
	}
}

// homeOf returns threads/ or archive/ as it is spelled on disk, unless a thread put there would not be read.
func homeOf(view checks.View, name string) (string, error) {
	found, entry := locate(view, name)
	switch {
	case !entry.Exists():
		return name, nil
	case view.Entered(found):
		return found, nil
	case entry.Link:
		return "", checks.Refuse("%s is a link that is not followed, so no thread is put there", found)
	}
	return "", checks.Refuse("%s is no directory that can be read, so no thread is put there", found)
}

// stagedLeaves lists the leaves that wait in a thread's tree-staging directory.
func stagedLeaves(view checks.View, thread *brain.Document) []*brain.Document {
	var leaves []*brain.Document
	if staging := child(view, thread.Dir(), "tree-staging"); staging.IsDir() {
		walk(view, model.Join(thread.Dir(), staging.Name), func(at string) {
			if leaf, ok := checks.Get[*brain.Document](view, at); ok && leaf.Kind == brain.Leaf {
				leaves = append(leaves, leaf)
			}
		})
	}
	return leaves
}
