package contracts

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"brainwatch/model"
	"brainwatch/model/markdown"
)

// IgnoreFile lists, at the root, the paths that are not scanned.
const IgnoreFile = ".brainwatchignore"

// ignoreFiles are IgnoreFile and the one that newer contracts come with.
var ignoreFiles = []string{IgnoreFile, ".invariantsignore"}

// IsIgnoreFile reports whether a path from the root lists paths that are not scanned.
func IsIgnoreFile(at string) bool { return slices.Contains(ignoreFiles, at) }

// Reach knows which paths are scanned, by their names alone.
type Reach struct {
	excluded []string
}

// NewReach reads the ignore files of a root.
func NewReach(disk model.Disk, root string) Reach {
	var reach Reach
	for _, name := range ignoreFiles {
		data, _ := model.ReadFile(disk, filepath.Join(root, name)) // without one, nothing is excluded
		for line := range markdown.Lines(data) {
			if text := strings.TrimSpace(string(line.Text)); text != "" && text[0] != '#' {
				reach.excluded = append(reach.excluded, path.Clean(strings.TrimLeft(text, "/")))
			}
		}
	}
	return reach
}

func (r Reach) admits(at string, isDir bool) bool {
	name := at[strings.LastIndexByte(at, '/')+1:]
	if isDir && (name == "node_modules" || name == "testdata" || at == "tmp" || name[0] == '.' && name != ".github") {
		return false
	}
	return name != "SKILL.md" && name != ".git" && !slices.Contains(r.excluded, at)
}

// Covers reports whether a file and all directories above it are scanned.
func (r Reach) Covers(file string) bool {
	for dir := path.Dir(file); dir != "."; dir = path.Dir(dir) {
		if !r.admits(dir, true) {
			return false
		}
	}
	return r.admits(file, false)
}

// A scan decides what is read of one repository.
type scan struct {
	Reach
	disk    model.Disk
	root    string
	ignores *model.Ignores
}

// Format reads every text file of a repository that is not skipped.
func Format(disk model.Disk, root string) model.Format {
	s := &scan{Reach: NewReach(disk, root), disk: disk, root: root, ignores: model.NewIgnores(disk, root)}
	return model.Format{Wants: s.wants, Parse: Parse, Shareable: true, Outdated: s.outdated}
}

func (s *scan) wants(at string, entry model.Entry) model.Want {
	switch isDir := entry.IsDir(); {
	case !s.admits(at, isDir), s.ignores.Excludes(at, isDir && !entry.Link):
		return model.Skip
	case entry.Link, entry.Kind == model.Special:
		return model.Name
	case isDir && s.disk.Stat(filepath.Join(s.root, at, ".git")).Exists():
		return model.Name
	}
	return model.Read
}

func (s *scan) outdated(_ model.Disk, at string) bool {
	s.ignores.Forget(at)
	switch name := path.Base(at); {
	case name == ".gitignore", IsIgnoreFile(at), name == ".git" && at != ".git", strings.HasSuffix(at, "info/exclude"):
		return true
	}
	return s.ignores.IndexDiffers(filepath.Join(s.root, filepath.FromSlash(at)))
}
