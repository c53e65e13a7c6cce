package instructions

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/instructions"
)

// references lists a file's links and imports, and the paths that name something.
func references(view checks.View, document model.Document) []checks.Reference {
	file, ok := document.(*instructions.Document)
	if !ok {
		return nil
	}
	var found []checks.Reference
	for _, m := range mentionsIn(file) {
		if at, exists := m.existing(view); exists {
			found = append(found, m.reference(view, at))
		} else if match := m.onlyMatch(view); match != "" {
			found = append(found, m.looseReference(view, match))
		} else if m.Kind != instructions.Path && m.isJudged() {
			found = append(found, m.reference(view, m.candidates()[0]))
		}
	}
	return found
}

func (m mention) place(view checks.View) checks.Reference {
	place := checks.Reference{Kind: string(m.Kind), Text: m.Text + m.Suffix, File: view.Abs(m.file.Path), Line: m.Line}
	place.Span = m.Span
	place.Span.End += len(m.Suffix)
	return place
}

// standInName is one that no file has.
const standInName = "\x00"

// reference leads to one candidate, and is respelt from that one's base for as long as an agent would try it.
func (m mention) reference(view checks.View, to candidate) checks.Reference {
	// The shared spellings start at a file's directory, so they are given a stand-in that lies in the base.
	standIn := m.place(view)
	root, file := view.Dir(), standIn.File
	standIn.File = filepath.Join(view.Abs(to.base), standInName)
	if m.Kind == instructions.Link {
		standIn = standIn.ByURL(root)
	} else {
		standIn = standIn.ByRelativePath()
	}
	reference := standIn
	reference.File = file
	reference.Respell = func(relocation checks.Relocation) (string, bool) {
		moved := func(at string) string { return model.Relative(root, relocation.Path(filepath.Join(root, at))) }
		base := m.baseAfter(to.base, moved)
		follow := model.Move{From: relocation.Path(standIn.File), To: filepath.Join(root, base, standInName)}
		relocation.Moves = append(slices.Clip(relocation.Moves), follow)
		text, _ := standIn.Respell(relocation) // every path has a spelling
		return text, text == standIn.Text || m.canHold(text)
	}
	return reference
}

// baseAfter is the directory that a mention starts from, once its file and its base are where moved says.
func (m mention) baseAfter(base string, moved func(at string) string) string {
	dir, newDir := path.Dir(m.file.Path), path.Dir(moved(m.file.Path))
	isRelative := m.Kind != instructions.Path || strings.HasPrefix(m.Text, "./") || strings.HasPrefix(m.Text, "../")
	switch {
	case base == dir && isRelative && !m.FromRoot:
		return newDir
	case base == ".":
		return base
	case newDir == dir, model.Within(moved(base), newDir):
		return moved(base)
	}
	return "."
}

// canHold reports whether another text may take the mention's place, and would be read as the same kind of thing.
func (m mention) canHold(text string) bool {
	switch {
	case m.file.Projection.Holds(m.Line):
		return false
	case m.Kind == instructions.Link:
		return true
	}
	return !strings.ContainsFunc(text, unicode.IsSpace) && !strings.ContainsAny(text, "`#:")
}

// looseReference is for a path that only ends like its target. That is too little to rewrite it by.
func (m mention) looseReference(view checks.View, match string) checks.Reference {
	reference := m.place(view)
	target := view.Abs(match)
	reference.Target = checks.Target{Path: target}
	reference.Respell = func(relocation checks.Relocation) (string, bool) {
		return m.Text, endsIn(filepath.ToSlash(relocation.Path(target)), m.segments())
	}
	return reference
}
