package layer

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"brainwatch/model"
	"brainwatch/model/front"
	"brainwatch/model/git"
)

// A kindSource says that the files of a pattern are of a kind.
type kindSource struct {
	kind *declaredKind
	glob string
}

// addSource passes over the kinds that are not this layer's own, since the same file lists the built-in ones.
func (c *catalogue) addSource(entry front.Value) {
	kind, pathspec := c.kinds[entry.Get("kind").Text], entry.Get("pathspec")
	glob := path.Clean(strings.TrimPrefix(pathspec.Text, ":(glob)"))
	switch {
	case kind == nil:
	case pathspec.Text == "":
		c.ofSources.malformed(entry, kind.name, "this source of the kind %s has no pathspec", kind.name)
	case glob[0] == ':' || glob[0] == '/' || model.Within("..", glob) || !doublestar.ValidatePattern(glob):
		const wrong = "pathspec is %q, not :(glob) and a pattern inside the workspace"
		c.ofSources.malformed(pathspec, pathspec.Text, wrong, pathspec.Text)
	case strings.ContainsAny(glob, "*?["):
		c.sources = append(c.sources, kindSource{kind, glob})
	default: // to git, a plain path covers all below it
		c.sources = append(c.sources, kindSource{kind, glob}, kindSource{kind, path.Join(glob, "**")})
	}
}

// kindAt is the kind of the first source that matches a file, or nil.
func (c *catalogue) kindAt(at string) *declaredKind {
	for _, source := range c.sources {
		if doublestar.MatchUnvalidated(source.glob, at) {
			return source.kind
		}
	}
	return nil
}

// reaches reports whether a source may have files below a directory.
func (c *catalogue) reaches(dir string) bool {
	return slices.ContainsFunc(c.sources, func(source kindSource) bool {
		fixed, _ := doublestar.SplitPattern(source.glob)
		deepEnough := strings.Contains(source.glob, "**") || strings.Count(dir, "/") < strings.Count(source.glob, "/")
		return dir == "." || model.Within(dir, fixed) || (fixed == "." || model.Within(fixed, dir)) && deepEnough
	})
}

// withDeclaredKinds extends the format of the built-in kinds, which keep their files.
func (l Layout) withDeclaredKinds(disk model.Disk, root string, builtIn model.Format) model.Format {
	dir, named := l.Sections["knowledge"]
	if !named {
		return builtIn
	}
	files := &declaredFiles{catalogue: readCatalogue(disk, root, dir), layout: l, builtIn: builtIn, top: root}
	if len(files.sources) > 0 {
		if repo, ok := git.Find(root); ok {
			files.top = repo.Top
		}
		files.ignores = model.NewIgnores(disk, files.top)
	}
	format := builtIn
	format.Wants, format.Parse, format.Outdated = files.wants, files.parse, files.outdated
	return format
}

type declaredFiles struct {
	*catalogue
	layout  Layout
	builtIn model.Format
	// ignores is nil without sources. Its paths are from top.
	ignores *model.Ignores
	top     string
}

func (f *declaredFiles) declares(at string) bool {
	return f.isDeclaring && (at == f.kindsPath() || at == f.sourcesPath())
}

// admits reports whether an entry is a file of a declared kind, or a directory that may hold one.
func (f *declaredFiles) admits(at string, entry model.Entry) bool {
	switch {
	case entry.Name == ".git" || entry.Name == ".brainwatch" || model.Within(f.layout.Local, at):
		return false
	case entry.IsDir() && (entry.Link || !f.reaches(at) || f.disk.Stat(f.abs(at+"/.git")).Exists()):
		return false
	case !entry.IsDir() && f.kindAt(at) == nil:
		return false
	}
	return !f.ignores.Excludes(model.Relative(f.top, f.abs(at)), entry.IsDir())
}

func (f *declaredFiles) wants(at string, entry model.Entry) model.Want {
	want := f.builtIn.Wants(at, entry)
	if want != model.Read && (f.declares(at) || f.admits(at, entry)) {
		return model.Read
	}
	return want
}

func (f *declaredFiles) parse(file model.File) model.Document {
	if f.declares(file.Path) {
		return f.parseDeclarations(file)
	}
	if model.Within(Dir, file.Path) && f.builtIn.Wants(file.Path, file.Entry) == model.Read {
		if document := f.builtIn.Parse(file); document != nil {
			return document
		}
	}
	if file.Entry.IsDir() || !f.admits(file.Path, file.Entry) {
		return nil
	}
	kind := f.kindAt(file.Path)
	document := kind.parse(file)
	if document == nil {
		return nil
	}
	document.KeepsKindAt = func(at string) bool { return f.kindAt(at) == kind }
	return document
}

func (f *declaredFiles) parseDeclarations(file model.File) model.Document {
	d := &Document{Header: model.Header{Path: file.Path, Auxiliary: true}, Kind: KindsFile, Declarations: &f.ofKinds}
	if file.Path == f.sourcesPath() {
		d.Kind, d.Declarations = SourcesFile, &f.ofSources
	}
	if file.Err != nil {
		d.Fault = front.Unreadable(file.Err)
	} else {
		d.Fault = front.ParseLenientYAML(file.Data).Fault
	}
	return d
}

func (f *declaredFiles) outdated(disk model.Disk, at string) bool {
	dir, name := path.Dir(at), path.Base(at)
	switch {
	case f.builtIn.Outdated(disk, at), model.Within(at, f.kindsPath()):
		return true
	case f.isDeclaring && (at == f.sourcesPath() || model.Within(f.schemasDir(), at)):
		return true
	case f.ignores == nil:
		return false
	case name == ".gitignore" || name == ".git" && dir != ".":
		return f.reaches(dir) || path.Base(dir) == ".."
	}
	return name == "exclude" && path.Base(dir) == "info" || f.ignores.IndexDiffers(f.abs(at))
}
