package model

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"brainwatch/model/parallel"
)

// Listings holds the entries of directories, by absolute path.
type Listings map[string][]Entry

// A Survey finds the marks by which sources are recognised, such as a file
// named CONVENTIONS.md, and keeps that list current as files come and go.
type Survey struct {
	// Dir is the workspace.
	Dir  string
	Disk Disk

	isMark  func(name string) bool
	always  []string
	ignores *Ignores
	marks   []string
	skipped []Skipped
	walks   int
}

// Skipped is a directory in which no source was looked for.
type Skipped struct {
	Path   string
	Reason string
}

// Reasons for skipping a directory.
const (
	ownRepository = "it is a repository of its own"
	examples      = "directories of this name hold examples or other people's files"
)

// NewSurvey prepares a survey of dir. The paths in always are marks whenever they exist, even if git ignores them.
func NewSurvey(disk Disk, dir string, isMark func(name string) bool, always []string) *Survey {
	return &Survey{Dir: dir, Disk: disk, isMark: isMark, always: always, ignores: NewIgnores(disk, dir)}
}

// Marks returns the sorted paths, from the workspace, of the marks whose name passes keep.
func (s *Survey) Marks(keep func(name string) bool) []string {
	var marks []string
	for _, mark := range s.marks {
		if keep(path.Base(mark)) {
			marks = append(marks, mark)
		}
	}
	return marks
}

// Skipped returns the directories that are left out, by path.
func (s *Survey) Skipped() []Skipped {
	byPath := func(a, b Skipped) int { return strings.Compare(a.Path, b.Path) }
	return slices.SortedFunc(slices.Values(s.skipped), byPath)
}

// Repositories returns the absolute paths of those that are submodules, nested repositories or worktrees.
func (s *Survey) Repositories() []string {
	var tops []string
	for _, skipped := range s.skipped {
		if skipped.Reason == ownRepository {
			tops = append(tops, s.Abs(skipped.Path))
		}
	}
	slices.SortFunc(tops, ComparePaths)
	return tops
}

// Abs turns a path from the workspace into an absolute one.
func (s *Survey) Abs(at string) string { return filepath.Join(s.Dir, filepath.FromSlash(at)) }

// Walk surveys the workspace down to depth levels, or all of it when depth is 0.
func (s *Survey) Walk(depth int) Listings {
	s.walks++
	s.ignores.reset()
	s.marks, s.skipped = nil, nil
	listings := s.walk(".", depth)
	s.settle()
	return listings
}

// Walks counts the walks, Refresh's too. After each, other directories may be skipped.
func (s *Survey) Walks() int { return s.walks }

// Refresh follows the changed paths, which are absolute, and reports whether they touched a mark.
func (s *Survey) Refresh(changed []string) bool {
	touched := false
	for _, abs := range changed {
		if s.reshapes(abs) {
			s.Walk(0)
			return true
		}
		if Within(s.Dir, abs) && s.revisit(Relative(s.Dir, abs)) {
			touched = true
		}
	}
	if touched {
		s.settle()
	}
	return touched
}

// reshapes reports whether a change alters which directories are skipped.
func (s *Survey) reshapes(abs string) bool {
	name := filepath.Base(abs)
	nested := name == ".git" && filepath.Dir(abs) != s.Dir
	excludes := name == "exclude" && filepath.Base(filepath.Dir(abs)) == "info"
	return Within(abs, s.Dir) || name == ".gitignore" || nested || excludes || s.ignores.IndexDiffers(abs)
}

func (s *Survey) revisit(at string) bool {
	below := func(mark string) bool { return Within(at, mark) }
	before := len(s.marks)
	s.marks = slices.DeleteFunc(s.marks, below)
	touched := len(s.marks) != before || slices.ContainsFunc(s.always, below) || s.liesOnShelf(at)
	s.skipped = slices.DeleteFunc(s.skipped, func(skipped Skipped) bool { return below(skipped.Path) })

	before = len(s.marks)
	entry := s.Disk.Stat(s.Abs(at))
	if (entry.IsDir() || s.isMark(entry.Name)) && s.reaches(path.Dir(at)) {
		s.ignores.Forget(at) // a directory may have brought ignore files with it
		var found visit
		s.judge(at, entry, &found)
		s.marks, s.skipped = append(s.marks, found.marks...), append(s.skipped, found.skipped...)
		if len(found.directories) > 0 {
			s.walk(at, 0)
		}
	}
	return touched || len(s.marks) != before
}

// liesOnShelf reports whether a path is below a mark that lies in a hidden mark, such as .claude/agents.
// There a file of any name can make a source.
func (s *Survey) liesOnShelf(at string) bool {
	for dir := path.Dir(at); dir != "."; dir = path.Dir(dir) {
		if tool := path.Base(path.Dir(dir)); tool[0] == '.' && s.isMark(tool) && s.isMark(path.Base(dir)) {
			return true
		}
	}
	return false
}

func (s *Survey) settle() {
	for _, at := range s.always {
		if s.Disk.Stat(s.Abs(at)).Exists() {
			s.marks = append(s.marks, at)
		}
	}
	slices.Sort(s.marks)
	s.marks = slices.Compact(s.marks)
}

// A visit is what one directory adds to a survey.
type visit struct {
	entries     []Entry
	marks       []string
	directories []string
	skipped     []Skipped
}

func (s *Survey) walk(top string, depth int) Listings {
	listings := Listings{}
	level := []string{top}
	for reached := 0; len(level) > 0 && (depth == 0 || reached < depth); reached++ {
		results := make([]visit, len(level))
		parallel.Each(len(level), func(i int) { results[i] = s.look(level[i]) })
		var next []string
		for i, found := range results {
			if found.entries != nil {
				listings[s.Abs(level[i])] = found.entries
			}
			s.marks = append(s.marks, found.marks...)
			s.skipped = append(s.skipped, found.skipped...)
			next = append(next, found.directories...)
		}
		level = next
	}
	return listings
}

func (s *Survey) look(dir string) visit {
	entries, err := s.Disk.List(s.Abs(dir))
	if err != nil {
		return visit{skipped: []Skipped{{dir, cause(err).Error()}}}
	}
	found := visit{entries: entries}
	if _, nested := findEntry(entries, ".git"); nested && dir != "." {
		found.skipped = []Skipped{{dir, ownRepository}}
		return found
	}
	s.ignores.listed(dir, entries)
	for _, entry := range entries {
		if entry.IsDir() || s.isMark(entry.Name) {
			s.judge(Join(dir, entry.Name), entry, &found)
		}
	}
	return found
}

func (s *Survey) judge(at string, entry Entry, found *visit) {
	if entry.Name == ".git" || entry.Name == ".brainwatch" || !entry.Exists() {
		return
	}
	if s.ignores.Excludes(at, entry.IsDir() && !entry.Link) {
		found.skipped = append(found.skipped, Skipped{at, "git ignores it"})
		return
	}
	if s.isMark(entry.Name) {
		found.marks = append(found.marks, at)
	}
	switch {
	case !entry.IsDir():
	case entry.Link:
		found.skipped = append(found.skipped, Skipped{at, "it is a symbolic link"})
	case holdsExamples(entry.Name):
		found.skipped = append(found.skipped, Skipped{at, examples})
	default:
		found.directories = append(found.directories, at)
	}
}

func holdsExamples(name string) bool {
	return name == "node_modules" || name == "vendor" || name == "testdata" || name == "templates"
}

// Enters reports whether the survey looks into the directory abs, given that
// it looks into its parent. It is safe to call from any goroutine.
func (s *Survey) Enters(abs string) bool {
	at := Relative(s.Dir, abs)
	if at == "." {
		return true
	}
	var found visit
	s.judge(at, s.Disk.Stat(abs), &found)
	return len(found.directories) > 0 && !s.Disk.Stat(filepath.Join(abs, ".git")).Exists()
}

// Sees reports whether a walk would come upon a file, given from the workspace.
func (s *Survey) Sees(file string) bool {
	return s.reaches(path.Dir(file)) && !s.ignores.Excludes(file, false)
}

func (s *Survey) reaches(dir string) bool {
	return dir == "." || s.reaches(path.Dir(dir)) && s.Enters(s.Abs(dir))
}
