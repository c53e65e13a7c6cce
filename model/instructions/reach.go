package instructions

// A file's own path does not say all about it. A symbolic link gives it another name, under which it may be a skill
// or a memory file, and an import makes an agent read a file of any name. So before a load the links and the importing
// files are found, and followed. Wants and Parse then answer from that reach, and a change that alters it loads anew.

import (
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"brainwatch/model"
)

// The bounds on symbolic links, which may loop.
const (
	maxLinkHops = 40
	maxNames    = 64
)

// A reach is where the symbolic links and the imports of a workspace lead.
type reach struct {
	// targets has the real path of each link, whether or not anything is there. It is empty for a loop.
	targets map[string]string
	// linksTo is the reverse, without the links to a directory above themselves.
	linksTo map[string][]string
	// imported has the real paths of the Markdown files that are imported, whether or not they exist.
	imported map[string]bool
	// seeds are the links, and the files that import of their own accord, that all this was found from.
	seeds []string
}

// isSeed reports whether an entry may lead to other files.
func (s *scope) isSeed(_ string, entry model.Entry) bool {
	return entry.Link || s.importsByName(entry.Name)
}

func (s *scope) importsByName(name string) bool {
	return name == "CLAUDE.md" || name == "CLAUDE.local.md" || slices.Contains(s.geminiNames, name)
}

func (s *scope) follow(disk model.Disk, seeds []string) *reach {
	r := &reach{targets: map[string]string{}, linksTo: map[string][]string{}, imported: map[string]bool{}}
	var importers []string
	for _, seed := range seeds {
		if disk.Stat(s.abs(seed)).Link {
			r.addLink(seed, s.realPath(seed))
		}
		if s.importsByName(path.Base(seed)) && !s.ownedEarlier(s.abs(seed)) {
			importers = append(importers, seed)
		}
	}
	for _, importer := range importers {
		if s.followImports(disk, r, importer) {
			r.seeds = append(r.seeds, importer)
		}
	}
	return r
}

func (r *reach) addLink(link, target string) {
	r.seeds = append(r.seeds, link)
	r.targets[link] = target
	if target != "" && target != "." && !model.Within(target, link) {
		r.linksTo[target] = append(r.linksTo[target], link)
	}
}

// followImports reports whether the file imports any Markdown.
func (s *scope) followImports(disk model.Disk, r *reach, importer string) (imports bool) {
	for pending := []string{s.realPath(importer)}; len(pending) > 0; pending = pending[1:] {
		file := pending[0]
		if !filepath.IsLocal(file) {
			continue
		}
		data, _ := model.ReadFile(disk, s.abs(file)) // what cannot be read imports nothing
		for _, written := range importsIn(data) {
			at := path.Join(path.Dir(file), written)
			if !strings.HasSuffix(at, ".md") || path.IsAbs(written) || !filepath.IsLocal(at) {
				continue
			}
			imports = true
			if target := s.realPath(at); !r.imported[target] {
				r.imported[target] = true
				pending = append(pending, target)
			}
		}
	}
	return imports
}

// realPath follows the links on a path as far as they go, which EvalSymlinks does not tell for a broken one.
// The result starts with ".." if it is outside the workspace, and is empty for a loop.
func (s *scope) realPath(at string) string {
	done, rest := ".", at
	for hops := 0; rest != ""; {
		var name string
		name, rest, _ = strings.Cut(rest, "/")
		next := path.Join(done, name)
		target, err := model.Readlink(s.disk, s.abs(next))
		if err != nil {
			done = next
			continue
		}
		hops++
		if hops > maxLinkHops {
			return ""
		}
		if filepath.IsAbs(target) {
			done, target = ".", model.Relative(s.root, target)
		}
		rest = filepath.ToSlash(target) + "/" + rest
	}
	return model.Relative(s.root, s.abs(done))
}

// otherNames returns the sorted paths that lead to a file through symbolic links.
func (r *reach) otherNames(file string) []string {
	if len(r.linksTo) == 0 {
		return nil
	}
	var names []string
	for next, name := 0, file; len(names) < maxNames; next++ {
		for end := len(name); end > 0; end = strings.LastIndexByte(name[:end], '/') {
			for _, link := range r.linksTo[name[:end]] {
				if other := link + name[end:]; !slices.Contains(names, other) {
					names = append(names, other)
				}
			}
		}
		if next == len(names) {
			break
		}
		name = names[next]
	}
	slices.Sort(names)
	return names
}

// touches reports whether a change at a path may alter what was found from the seeds.
func (r *reach) touches(at string) bool {
	below := func(file string) bool { return model.Within(at, file) }
	for file := range r.imported {
		if below(file) {
			return true
		}
	}
	for target := range r.linksTo {
		if below(target) {
			return true
		}
	}
	return slices.ContainsFunc(r.seeds, below)
}

func (r *reach) equal(other *reach) bool {
	return maps.Equal(r.targets, other.targets) && maps.Equal(r.imported, other.imported)
}
