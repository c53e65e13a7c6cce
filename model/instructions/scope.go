package instructions

import (
	"bytes"
	"encoding/json"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/jsonc"

	"brainwatch/model"
	"brainwatch/model/markdown"
	"brainwatch/model/parallel"
)

// The files at the root that decide what is read.
const (
	ignoreFile     = ".brainwatchignore"
	GeminiSettings = ".gemini/settings.json"
)

// exampleDirectories hold examples or other people's files.
var exampleDirectories = []string{
	"node_modules", "vendor", "testdata", "template", "templates", "fixtures", "__fixtures__",
}

// A scope knows in which parts of a workspace instructions are looked for.
type scope struct {
	disk         model.Disk
	root         string
	ignores      *model.Ignores
	excluded     []string
	geminiNames  []string
	ownedEarlier func(abs string) bool
}

func newScope(disk model.Disk, root string, ownedEarlier func(abs string) bool) *scope {
	s := &scope{disk: disk, root: root, ignores: model.NewIgnores(disk, root), ownedEarlier: ownedEarlier}
	listed, _ := model.ReadFile(disk, s.abs(ignoreFile)) // without one, nothing is excluded
	for line := range markdown.Lines(listed) {
		if text := strings.TrimSpace(string(line.Text)); text != "" && text[0] != '#' {
			s.excluded = append(s.excluded, path.Clean(strings.TrimLeft(text, "/")))
		}
	}
	settings, _ := model.ReadFile(disk, s.abs(GeminiSettings)) // without them, the default holds
	s.geminiNames = GeminiNames(settings)
	return s
}

// GeminiNames returns the names of Gemini's memory files, given the content of GeminiSettings, which may be nil.
func GeminiNames(settings []byte) []string {
	var parsed struct {
		Context struct {
			FileName json.RawMessage `json:"fileName"`
		} `json:"context"`
	}
	settings = jsonc.ToJSON(bytes.TrimPrefix(settings, []byte(markdown.BOM))) // Gemini allows comments
	_ = json.Unmarshal(settings, &parsed)                                     // what is no JSON names nothing
	var names []string
	if json.Unmarshal(parsed.Context.FileName, &names) != nil {
		names = make([]string, 1)
		_ = json.Unmarshal(parsed.Context.FileName, &names[0]) // nor does what is no text
	}
	names = slices.DeleteFunc(names, func(name string) bool { return name == "" })
	if len(names) == 0 {
		return []string{"GEMINI.md"}
	}
	return names
}

func (s *scope) abs(at string) string { return filepath.Join(s.root, filepath.FromSlash(at)) }

func (s *scope) placeOf(at string) Place { return placeOf(at, s.geminiNames) }

// skips reports whether a path is left out for its name, or for that of a directory above it.
func (s *scope) skips(at string) bool {
	for name := range strings.SplitSeq(path.Dir(at), "/") {
		if slices.Contains(exampleDirectories, name) {
			return true
		}
	}
	return slices.ContainsFunc(s.excluded, func(dir string) bool { return model.Within(dir, at) })
}

// admits reports whether a file that git does not ignore may be read as instructions.
func (s *scope) admits(at string) bool { return !s.skips(at) && !s.ownedEarlier(s.abs(at)) }

// hides reports whether an entry is no part of the project's files at all.
func (s *scope) hides(at string, entry model.Entry) bool {
	return entry.Name == ".git" || entry.Name == ".brainwatch" || s.ignores.Excludes(at, entry.IsDir() && !entry.Link)
}

func (s *scope) isRepository(dir string) bool { return s.disk.Stat(s.abs(dir + "/.git")).Exists() }

// isForeign reports whether a path, which need not exist, is one that a checkout may lack.
func (s *scope) isForeign(at string) bool {
	if !filepath.IsLocal(at) || s.ignores.Excludes(at, false) || s.ignores.Excludes(at, true) {
		return true
	}
	submodules := s.submodules()
	for dir := at; dir != "."; dir = path.Dir(dir) {
		name := path.Base(dir)
		if name == ".git" || name == "node_modules" || slices.Contains(submodules, dir) || s.isRepository(dir) {
			return true
		}
	}
	return false
}

// submodules lists those that are declared, since one that is not checked out is an empty directory.
func (s *scope) submodules() []string {
	data, _ := model.ReadFile(s.disk, s.abs(".gitmodules")) // without one, there are none
	var dirs []string
	for line := range markdown.Lines(data) {
		if key, value, _ := strings.Cut(string(line.Text), "="); strings.TrimSpace(key) == "path" {
			dirs = append(dirs, path.Clean(strings.Trim(value, " \t\"")))
		}
	}
	return dirs
}

// walk returns the files and symbolic links below a directory that pass keep and are in scope, sorted.
// It lists only the directories that known lacks, and returns known with those added.
func (s *scope) walk(top string, known model.Listings, keep entryFilter) ([]string, model.Listings) {
	listings := model.Listings{}
	maps.Copy(listings, known)
	var kept []string
	for level := []string{top}; len(level) > 0; {
		visits := make([]visit, len(level))
		parallel.Each(len(level), func(i int) { visits[i] = s.visit(level[i], known, keep) })
		level = nil
		for _, visit := range visits {
			if visit.entries != nil {
				listings[visit.abs] = visit.entries
			}
			kept = append(kept, visit.kept...)
			level = append(level, visit.directories...)
		}
	}
	slices.Sort(kept)
	return kept, listings
}

type entryFilter func(dir string, entry model.Entry) bool

// A visit is what one directory adds to a walk.
type visit struct {
	abs               string
	entries           []model.Entry
	kept, directories []string
}

func (s *scope) visit(dir string, known model.Listings, keep entryFilter) visit {
	found := visit{abs: s.abs(dir)}
	found.entries = known[found.abs]
	if found.entries == nil {
		found.entries, _ = s.disk.List(found.abs) // what cannot be listed holds nothing
	}
	if dir != "." && slices.ContainsFunc(found.entries, func(entry model.Entry) bool { return entry.Name == ".git" }) {
		return found
	}
	s.ignores.Listed(dir, found.entries)
	for _, entry := range found.entries {
		enters := entry.IsDir() && !entry.Link
		if enters && slices.Contains(exampleDirectories, entry.Name) || !enters && !keep(dir, entry) {
			continue
		}
		switch at := model.Join(dir, entry.Name); {
		case s.hides(at, entry) || s.skips(at):
		case enters:
			found.directories = append(found.directories, at)
		default:
			found.kept = append(found.kept, at)
		}
	}
	return found
}
