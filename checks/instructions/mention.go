package instructions

// A reference is a path without a base. Each directory that it may start from gives a candidate, and it resolves if one
// of them exists. All of that is answered from the snapshot, so git is asked only about what does not resolve.

import (
	"path"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/history"
	"brainwatch/model"
	"brainwatch/model/instructions"
)

// A mention is a reference with the file that holds it.
type mention struct {
	instructions.Reference
	file *instructions.Document
}

// A candidate is where a mention leads from one base directory.
type candidate struct {
	base, path string
}

// mentionsIn returns the references that count in a file of its kind.
func mentionsIn(file *instructions.Document) []mention {
	var found []mention
	for _, reference := range file.References {
		if reference.Kind == instructions.Import && file.HasImports ||
			reference.Kind != instructions.Import && file.Kind.Listed() {
			found = append(found, mention{reference, file})
		}
	}
	return found
}

// bases are the directories that a mention may start from, the likeliest first.
// Which name of a linked file an agent goes by is not defined, so each will do.
func (m mention) bases() []string {
	var bases []string
	if m.FromRoot {
		bases = append(bases, ".")
	}
	for _, name := range append([]string{m.file.Path}, m.file.Aliases...) {
		dir := path.Dir(name)
		bases = append(bases, dir)
		for m.Kind == instructions.Path && m.file.Kind != instructions.Shipped && dir != "." {
			dir = path.Dir(dir)
			bases = append(bases, dir)
		}
		if m.Kind == instructions.Link {
			bases = append(bases, ".")
		}
	}
	return bases
}

// candidates are those inside the workspace.
func (m mention) candidates() []candidate {
	var found []candidate
	for _, base := range m.bases() {
		next := candidate{base, path.Join(base, m.Target)}
		if !isOutside(next.path) && !slices.Contains(found, next) {
			found = append(found, next)
		}
	}
	return found
}

func isOutside(at string) bool { return at == ".." || strings.HasPrefix(at, "../") }

// existing returns the first candidate that is there.
func (m mention) existing(view checks.View) (candidate, bool) {
	for _, candidate := range m.candidates() {
		if isThere(view, candidate.path) {
			return candidate, true
		}
	}
	return candidate{}, false
}

// isThere asks the disk only below what the snapshot does not enter, such as a symbolic link.
// So it misses what git ignores, which is never a finding anyway.
func isThere(view checks.View, at string) bool {
	if view.Entry(at).Exists() {
		return true
	}
	dir := path.Dir(at)
	for dir != "." && !view.Entry(dir).Exists() {
		dir = path.Dir(dir)
	}
	return view.Entry(dir).IsDir() && !view.Entered(dir) && view.Stat(at).Exists()
}

// segments is the target without the ./ and ../ that lead it.
func (m mention) segments() string { return path.Clean("/" + m.Target)[1:] }

// omittedExtensions are those that an import specifier leaves out.
var omittedExtensions = strings.Fields(".ts .tsx .js .py .go .rb .md .mdx .cs")

func (m mention) resolves(view checks.View) bool {
	if _, found := m.existing(view); found || m.Kind != instructions.Path {
		return found
	}
	segments := m.segments()
	stem := strings.TrimSuffix(segments, ".js")
	return anyEndsIn(view, segments) || slices.ContainsFunc(omittedExtensions, func(extension string) bool {
		return anyEndsIn(view, stem+extension)
	})
}

// onlyMatch returns the one file or directory that ends in a path's segments, or "".
func (m mention) onlyMatch(view checks.View) string {
	if m.Kind != instructions.Path || m.file.Kind == instructions.Shipped {
		return ""
	}
	segments, match := m.segments(), ""
	for _, at := range pathsNamed(view, path.Base(segments)) {
		if !endsIn(at, segments) {
			continue
		}
		if match != "" {
			return ""
		}
		match = at
	}
	return match
}

func endsIn(at, segments string) bool { return strings.HasSuffix("/"+at, "/"+segments) }

// isJudged reports whether the text alone allows a finding.
func (m mention) isJudged() bool {
	switch {
	case m.Doubtful, m.file.Projection.Holds(m.Line), isOutside(path.Join(m.bases()[0], m.Target)):
		return false
	case m.Kind == instructions.Link:
		return !strings.HasSuffix(m.Target, model.ContractSuffix)
	}
	return m.Kind == instructions.Import || m.file.Kind != instructions.Shipped
}

// mayBeAbsent reports whether a sound checkout can lack the target, or has it where the snapshot does not look.
func (m mention) mayBeAbsent(view checks.View) bool {
	return slices.ContainsFunc(m.candidates(), func(c candidate) bool {
		isUnlisted := slices.ContainsFunc(strings.Split(c.path, "/"), func(name string) bool {
			return name == ".git" || name == ".brainwatch" || name == "node_modules"
		})
		isForeign := isUnlisted || history.OutOfReach(view, c.path) || isBehindForeignLink(view, c.path)
		return isForeign || view.Exists(c.path)
	})
}

// isBehindForeignLink reports whether a path passes a symbolic link that leads nowhere, or out of reach.
func isBehindForeignLink(view checks.View, at string) bool {
	for dir := path.Dir(at); dir != "."; dir = path.Dir(dir) {
		if entry := view.Entry(dir); entry.Link {
			return entry.Kind == model.BrokenLink || history.OutOfReach(view, realPathOf(view, dir)+at[len(dir):])
		}
	}
	return false
}

// realPathOf follows the symbolic links on a path that exists.
func realPathOf(view checks.View, at string) string {
	root, rootErr := view.EvalSymlinks(".")
	target, err := view.EvalSymlinks(at)
	if err != nil || rootErr != nil {
		return at // it is only drafted so far
	}
	return model.Relative(root, target)
}

// A suspect is a mention that does not resolve, with its repeats on the same line.
type suspect struct {
	mention
	repeats []mention
}

// suspectsIn returns the references of one kind that could be findings.
func suspectsIn(view checks.View, file *instructions.Document, kind instructions.ReferenceKind) []suspect {
	type place struct {
		line   int
		target string
	}
	var suspects []suspect
	known := map[place]int{}
	for _, m := range mentionsIn(file) {
		if m.Kind != kind || !m.isJudged() || m.resolves(view) {
			continue
		}
		at := place{m.Line, path.Clean(m.Target)}
		if i, repeated := known[at]; repeated {
			suspects[i].repeats = append(suspects[i].repeats, m)
			suspects[i].Example = suspects[i].Example && m.Example
			continue
		}
		known[at] = len(suspects)
		suspects = append(suspects, suspect{mention: m})
	}
	return suspects
}
