package checks

import (
	"path/filepath"
	"strings"

	"brainwatch/model"
	"brainwatch/model/markdown"
)

// A pathStyle says how the names in a path are written.
type pathStyle struct {
	decode, encode func(name string) string
}

var (
	plainPath = pathStyle{decode: strings.Clone, encode: strings.Clone}
	urlPath   = pathStyle{decode: decodeURL, encode: markdown.LinkTarget}
)

func (s pathStyle) resolve(dir, written string) string {
	return filepath.Join(dir, filepath.FromSlash(s.decode(written)))
}

// respell returns the path from newDir to where a written one, from oldDir, leads after a relocation.
// It changes as little as it can, so that a rename and its reverse restore every byte.
func (s pathStyle) respell(written, oldDir, newDir string, relocation Relocation) string {
	target := relocation.Path(s.resolve(oldDir, written))
	for _, candidate := range []string{written, s.renamed(written, oldDir, relocation)} {
		if s.resolve(newDir, candidate) == target {
			return candidate
		}
	}
	return s.rewritten(written, model.Relative(newDir, target))
}

// renamed keeps the shape of a path, and changes only the names along it.
func (s pathStyle) renamed(written, dir string, relocation Relocation) string {
	names := strings.Split(written, "/")
	for i, name := range names {
		dir = s.resolve(dir, name)
		now := filepath.Base(relocation.Path(dir))
		if name != "" && name != "." && name != ".." && now != filepath.Base(dir) {
			names[i] = s.encode(now)
		}
	}
	return strings.Join(names, "/")
}

// rewritten spells another path in the manner of a written one: its first and last slash, and its escapes.
func (s pathStyle) rewritten(written, path string) string {
	spellings := map[string]string{}
	for name := range strings.SplitSeq(written, "/") {
		spellings[s.decode(name)] = name
	}
	names := strings.Split(path, "/")
	for i, name := range names {
		spelling, known := spellings[name]
		if !known {
			spelling = s.encode(name)
		}
		names[i] = spelling
	}
	text := strings.Join(names, "/")
	switch {
	case strings.HasPrefix(written, "/"):
		text = "/" + text
	case strings.HasPrefix(written, "./") && names[0] != ".." && names[0] != ".":
		text = "./" + text
	}
	if strings.HasSuffix(written, "/") {
		text += "/"
	}
	return text
}
