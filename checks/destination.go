package checks

import (
	"path"
	"path/filepath"
	"strings"

	"brainwatch/model"
)

// A Destination is where `move` takes an artifact.
type Destination struct {
	// ID is the new id, and empty where the id stays.
	ID string
	// From and To are from the root: the file, or the directory of an artifact that owns one. They may be equal.
	From, To string
}

// DestinationOf reads the argument of `move`: a new id, which also names the file
// or directory; or, with a slash, a path from the workspace. One that ends in a slash keeps the name.
func DestinationOf(view View, artifact Artifact, given string) (Destination, error) {
	from, extension := artifact.Path, path.Ext(artifact.Path)
	if artifact.OwnsDirectory {
		from, extension = path.Dir(from), ""
	}
	given = filepath.ToSlash(strings.TrimSpace(given))
	if !strings.Contains(given, "/") {
		id := strings.TrimSuffix(given, extension)
		if strings.Trim(id, ".") == "" {
			return Destination{}, Refuse("%q is no id", given)
		}
		return Destination{ID: id, From: from, To: path.Join(path.Dir(from), id+extension)}, nil
	}
	abs := filepath.Clean(filepath.FromSlash(given))
	if !filepath.IsAbs(abs) {
		abs = filepath.Join(view.Site().Workspace, abs)
	}
	switch {
	case strings.HasSuffix(given, "/"):
		abs = filepath.Join(abs, path.Base(from))
	case artifact.OwnsDirectory && filepath.Base(abs) == path.Base(artifact.Path):
		abs = filepath.Dir(abs)
	}
	if !model.Within(view.Dir(), abs) {
		const why = "%s lies outside the %s in %s; a path is given from the workspace"
		return Destination{}, Refuse(why, given, artifact.Source, model.Relative(view.Site().Workspace, view.Dir()))
	}
	return Destination{From: from, To: model.Relative(view.Dir(), abs)}, nil
}

// Relocation is the plain one for an artifact: its move, and its new id if it gets one.
func (d Destination) Relocation(view View, artifact Artifact) Relocation {
	relocation := Relocation{Moves: []model.Move{{From: view.Abs(d.From), To: view.Abs(d.To)}}}
	if d.ID != "" && d.ID != artifact.ID {
		relocation.Renames = []Rename{{Target: artifact.Target(), ID: d.ID}}
	}
	return relocation
}
