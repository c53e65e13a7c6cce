package workspace

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/front"
	"brainwatch/model/markdown"
)

// A Stretch is some bytes of a file, whose path is absolute.
type Stretch struct {
	Path string
	Span markdown.Span
}

// A Name is a stretch that stands for something: a reference, or the id or heading of an artifact.
type Name struct {
	Stretch
	// Target is zero for a name that nothing has.
	Target checks.Target
}

// NameAt returns the name at an offset of a file. It reads that file alone, and never the index of all references.
func (s *State) NameAt(file string, offset int) (Name, bool) {
	data, err := model.ReadFile(s.Disk, file)
	if err != nil {
		return Name{}, false
	}
	references := namesOf(data, s.referencesIn(file))
	if name, found := narrowestAt(references, offset); found {
		return name, true
	}
	widened := slices.Concat(wholeLinks(file, data, references), withMarkers(data, references))
	if name, found := narrowestAt(widened, offset); found {
		return name, true
	}
	var declared []Name
	for _, artifact := range s.ArtifactsAt(file) {
		for _, span := range declarations(artifact, data) {
			declared = append(declared, Name{Stretch{file, span}, artifact.Target()})
		}
	}
	return narrowestAt(declared, offset)
}

// TargetAround is what an offset of a file lies in: a part such as a record, or else the file.
// It is zero in code, whose words are another language server's business.
func (s *State) TargetAround(file string, offset int) checks.Target {
	data, _ := model.ReadFile(s.Disk, file) // what cannot be read has no parts
	line := 1 + bytes.Count(data[:min(offset, len(data))], []byte("\n"))
	for _, artifact := range s.ArtifactsAt(file) {
		if artifact.Anchor != "" && artifact.Line <= line && line <= artifact.EndLine {
			return artifact.Target()
		}
	}
	whole := checks.Target{Path: file}
	if _, isArtifact := s.ArtifactFor(whole); !isArtifact && !markdown.IsFile(file) {
		return checks.Target{}
	}
	return whole
}

// narrowestAt counts the end of a name as part of it, since a caret stands there after typing it.
func narrowestAt(names []Name, offset int) (Name, bool) {
	misses := func(name Name) bool { return offset < name.Span.Start || name.Span.End < offset }
	around := slices.DeleteFunc(slices.Clone(names), misses)
	if len(around) == 0 {
		return Name{}, false
	}
	width := func(name Name) int { return name.Span.End - name.Span.Start }
	return slices.MinFunc(around, func(a, b Name) int { return cmp.Compare(width(a), width(b)) }), true
}

// referencesIn differs from the index in reading a file that no move may edit, too. Sources may repeat a place.
func (s *State) referencesIn(file string) []checks.Reference {
	var references []checks.Reference
	for _, result := range s.Results {
		if result.Source().References == nil || !model.Within(result.Dir(), file) {
			continue
		}
		if document := result.Snapshot().Document(model.Relative(result.Dir(), file)); document != nil {
			references = append(references, result.Source().References(result.View(), document)...)
		}
	}
	if markdown.IsFile(file) {
		data, _ := model.ReadFile(s.Disk, file) // what cannot be read links to nothing
		references = append(references, checks.MarkdownLinks(s.Dir, file, data)...)
	}
	return references
}

// namesOf places the references of one file, and keeps the first of those that start at one offset.
func namesOf(data []byte, references []checks.Reference) []Name {
	var names []Name
	lines := slices.Collect(markdown.Lines(data))
	taken := map[int]bool{}
	for _, reference := range references {
		span := reference.Span
		if reference.InField() {
			span = valueSpan(lines, reference.Line, reference.Text, taken)
		}
		if span.Start < span.End && span.End <= len(data) && !taken[span.Start] {
			taken[span.Start] = true
			names = append(names, Name{Stretch{reference.File, span}, reference.Target})
		}
	}
	return names
}

// valueSpan finds a YAML value on the line of its key or the next, at an offset that is not taken.
// One that is folded or has escapes gets the whole line.
func valueSpan(lines []markdown.Line, number int, text string, taken map[int]bool) markdown.Span {
	if number < 1 || number > len(lines) || text == "" {
		return markdown.Span{}
	}
	for _, line := range lines[number-1 : min(number+1, len(lines))] {
		for start := range len(line.Text) {
			if isValueAt(line.Text, start, text) && !taken[line.Offset+start] {
				return markdown.Span{Start: line.Offset + start, End: line.Offset + start + len(text)}
			}
		}
	}
	return lineSpan(lines[number-1])
}

// isValueAt is false of a key, and of a part of a longer value.
func isValueAt(line []byte, start int, text string) bool {
	const separators = " \t,:[]{}\"'"
	rest, found := bytes.CutPrefix(line[start:], []byte(text))
	if !found || start > 0 && strings.IndexByte(separators, line[start-1]) < 0 {
		return false
	}
	rest = bytes.TrimLeft(rest, "\"' \t")
	return len(rest) == 0 || strings.IndexByte(",]}#", rest[0]) >= 0
}

func lineSpan(line markdown.Line) markdown.Span {
	return markdown.Span{Start: line.Offset, End: line.Offset + len(line.Text)}
}

// wholeLinks widens the names that are the destinations of inline links, so that a link's text leads there too.
func wholeLinks(file string, data []byte, names []Name) []Name {
	if !markdown.IsFile(file) {
		return nil
	}
	targets := map[int]checks.Target{}
	for _, name := range names {
		targets[name.Span.Start] = name.Target
	}
	var links []Name
	for _, link := range markdown.FindMarks(data, front.Parse(data).BodyStart()).Links {
		if target, isNamed := targets[link.Inner.Start]; isNamed {
			links = append(links, Name{Stretch{file, link.Outer}, target})
		}
	}
	return links
}

// withMarkers widens the names in annotations, so that the marker before one leads to its record too.
func withMarkers(data []byte, names []Name) []Name {
	var annotations []Name
	for _, name := range names {
		before := bytes.TrimRight(data[:name.Span.Start], " \t")
		if rest, isMarked := bytes.CutSuffix(before, []byte("invariant:")); isMarked {
			name.Span.Start = len(rest)
			annotations = append(annotations, name)
		}
	}
	return annotations
}

// declarations are where an artifact says what it is called: its id and its title, or the heading of a part.
func declarations(artifact checks.Artifact, data []byte) []markdown.Span {
	if artifact.Incidental {
		return nil
	}
	lines := slices.Collect(markdown.Lines(data))
	if artifact.Anchor != "" {
		if artifact.Line < 1 || artifact.Line > len(lines) {
			return nil
		}
		return []markdown.Span{lineSpan(lines[artifact.Line-1])}
	}
	var spans []markdown.Span
	name := ownName(artifact)
	for _, line := range lines {
		key, _, _ := bytes.Cut(line.Text, []byte(":"))
		isOwnKey := string(key) == "id" || string(key) == "name"
		if isOwnKey && bytes.Contains(line.Text, []byte(name)) {
			spans = append(spans, valueSpan(lines, line.Number, name, nil))
			break
		}
	}
	if markdown.IsFile(artifact.Path) {
		if title, found := markdown.FirstHeading(data, front.Parse(data).BodyStart()); found {
			spans = append(spans, title.Span)
		}
	}
	if len(spans) == 0 && len(lines) > 0 {
		spans = append(spans, lineSpan(lines[0]))
	}
	return spans
}

// MovableName returns the name that a Move of an artifact replaces. It refuses one that no Move takes.
func (s *State) MovableName(artifact checks.Artifact) (string, error) {
	result := s.Result(artifact.Source, artifact.Root)
	if result == nil || result.Source().Relocate == nil || artifact.Incidental {
		return "", checks.Refuse("this %s cannot be moved", artifact.Type)
	}
	return ownName(artifact), nil
}

// ownName is an artifact's id, or the last name in one that is a path.
func ownName(artifact checks.Artifact) string {
	switch {
	case artifact.Anchor != "":
		return artifact.Title
	case !strings.Contains(artifact.ID, "/") && artifact.ID != artifact.Path:
		return artifact.ID
	case artifact.OwnsDirectory:
		return path.Base(path.Dir(artifact.Path))
	}
	return strings.TrimSuffix(path.Base(artifact.Path), path.Ext(artifact.Path))
}
