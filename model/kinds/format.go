package kinds

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"brainwatch/model"
)

// Format reads the files of all kinds in a workspace, but for those that git ignores and those that are foreign.
// It enters only the directories that a glob can reach.
func (d *Declarations) Format(disk model.Disk, workspace string, isForeign func(abs string) bool) model.Format {
	ignores := model.NewIgnores(disk, workspace)
	abs := func(at string) string { return filepath.Join(workspace, filepath.FromSlash(at)) }
	enters := func(dir string, entry model.Entry) bool {
		switch {
		case entry.Name == ".git" || d.below(dir) == nil || ignores.Excludes(dir, !entry.Link):
			return false
		case d.spellsOut(dir):
			return true
		}
		isAside := entry.Link || entry.Name == "node_modules" || entry.Name == ".brainwatch"
		return !isAside && !disk.Stat(filepath.Join(abs(dir), ".git")).Exists()
	}
	return model.Format{
		Wants: func(at string, entry model.Entry) model.Want {
			switch {
			case entry.IsDir() && enters(at, entry):
				return model.Read
			case entry.IsDir(), d.Of(at) == nil, ignores.Excludes(at, false), isForeign(abs(at)):
				return model.Skip
			}
			return model.Read
		},
		Parse: func(file model.File) model.Document {
			kind := d.Of(file.Path)
			if file.Entry.IsDir() {
				kind = d.below(file.Path)
			}
			if kind == nil {
				return nil
			}
			return kind.Parse(file)
		},
		Outdated: func(_ model.Disk, at string) bool {
			dir, name := path.Dir(at), path.Base(at)
			decides := name == ".gitignore" || name == ".git" && dir != "."
			isExcludes := name == "exclude" && path.Base(dir) == "info"
			return decides && d.below(dir) != nil || isExcludes || ignores.IndexDiffers(abs(at))
		},
	}
}

// below returns the first kind that may have files below a directory, or nil.
func (d *Declarations) below(dir string) *Declaration {
	return firstThat(d.Kinds, func(kind *Declaration) bool {
		return slices.ContainsFunc(kind.Files, func(glob string) bool { return reaches(glob, dir) })
	})
}

func reaches(glob, dir string) bool {
	fixed, _ := doublestar.SplitPattern(glob)
	deepEnough := strings.Contains(glob, "**") || strings.Count(dir, "/") < strings.Count(glob, "/")
	return holds(dir, fixed) || holds(fixed, dir) && deepEnough
}

// spellsOut reports whether a glob names a directory without a wildcard.
func (d *Declarations) spellsOut(dir string) bool {
	return slices.ContainsFunc(d.Kinds, func(kind *Declaration) bool {
		return slices.ContainsFunc(kind.Files, func(glob string) bool { return strings.HasPrefix(glob, dir+"/") })
	})
}

func holds(dir, at string) bool { return dir == "." || dir == at || strings.HasPrefix(at, dir+"/") }
