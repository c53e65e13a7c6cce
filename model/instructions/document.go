package instructions

import (
	"bytes"
	"path"
	"regexp"
	"slices"

	"brainwatch/model"
	"brainwatch/model/front"
	"brainwatch/model/markdown"
)

// A Document is one real file, under its real path. The symbolic links that lead to it are no documents.
type Document struct {
	model.Header
	// Kind, Tool and Base are those of its main place: its own path, unless a link makes more of it.
	Kind Kind
	Tool Tool
	Base string
	// Places are all the paths at which agents find it: its own, if they look there, and then the Aliases.
	Places []Place
	// Aliases are those that lead through a symbolic link, sorted.
	Aliases []string
	// LinkedFrom are the symbolic links that a move would break: those to the file, or to a skill's directory.
	LinkedFrom []string
	// HasImports is set where @path is an import: in Claude's and Gemini's memory files, and in what those import.
	HasImports bool

	// Name is the key of that name, or "".
	Name         string
	Bytes, Lines int
	// Front is the frontmatter, with Repairs made. It is absent if there is none, or a Fault.
	Front front.Value
	// Repairs are the values that are YAML only once they are quoted.
	Repairs []Repair
	// Fault is why the file cannot be judged, or nil.
	Fault *front.Fault
	// Body is where the text after the frontmatter starts.
	Body markdown.Start
	// Globs are those of a rule, from Base, and GlobsLine is the line of their key.
	Globs       []string
	GlobsLine   int
	AlwaysApply bool
	// Projection is the text that a layer generates, which is not this source's to judge or to edit.
	Projection LineRange
	// References are all those of the body, whether or not they count in a file of this kind.
	References []Reference
	// Invocations are the commands of the body that run a target, a recipe or a script.
	Invocations []Invocation

	// LinkTarget is the missing path that a BrokenLink leads to, or "" for a loop.
	LinkTarget string
}

// A LineRange is the lines from First to Last. The zero value holds none.
type LineRange struct{ First, Last int }

// Holds reports whether a line lies in the range.
func (r LineRange) Holds(line int) bool { return r.First > 0 && r.First <= line && line <= r.Last }

// KindKey finds the documents that have a place of one kind.
func KindKey(kind Kind) model.Key { return model.Key{Space: "kind", Name: string(kind)} }

// AliasKey finds the document that a path leads to through symbolic links.
func AliasKey(at string) model.Key { return model.Key{Space: "alias", Name: at} }

// NameKey finds the skills and subagents of one name.
func NameKey(name string) model.Key { return model.Key{Space: "name", Name: name} }

// Get returns a key of the frontmatter.
func (d *Document) Get(key string) front.Value { return d.Front.Get(key) }

// LineOf is the line of a key, or 1 for an absent one.
func (d *Document) LineOf(key string) int { return max(d.Get(key).Line, 1) }

// IsSkill is true for a shipped one too.
func (d *Document) IsSkill() bool { return d.Kind == Skill || d.Kind == Shipped }

// HasName reports whether agents call the file by its Name.
func (d *Document) HasName() bool { return d.IsSkill() || d.Kind == Subagent }

// weakKinds give way, in this order, to what another name of the file makes of it.
var weakKinds = []Kind{Shipped, Misnamed, Imported}

func (d *Document) addPlace(place Place) {
	if slices.Index(weakKinds, place.Kind) < slices.Index(weakKinds, d.Kind) {
		d.Kind, d.Tool, d.Base = place.Kind, place.Tool, place.Base
	}
	if !place.Kind.Listed() {
		return
	}
	d.Places = append(d.Places, place)
	d.Keys = append(d.Keys, KindKey(place.Kind))
	if place.Path != d.Path {
		d.Aliases = append(d.Aliases, place.Path)
	}
}

func (d *Document) read(file model.File) {
	if file.Err != nil {
		d.Fault = front.Unreadable(file.Err)
		return
	}
	data := file.Data
	d.Bytes, d.Lines = len(data), countLines(data)
	d.readFrontmatter(data)
	isProse := d.Kind != Misnamed && (d.Kind != Imported || path.Ext(d.Path) == ".md") // anything may be imported
	if fault := front.LinesFault(data); fault != nil && isProse {
		d.Fault = fault
	}
	d.Projection = projectionIn(data, d.Lines)
	if d.HasName() && d.Name != "" {
		d.Keys = append(d.Keys, NameKey(d.Name))
	}
	if d.Fault == nil && (d.Kind != Misnamed || d.HasImports) {
		d.readBody(data)
	}
}

// readBody keeps what the text names.
func (d *Document) readBody(data []byte) {
	body := ReadBody(data, d.Body)
	d.References = body.References()
	d.Invocations = body.Invocations()
	for _, reference := range d.References {
		d.Keys = append(d.Keys, MentionKey(reference.Target))
	}
}

// importsIn returns the paths that a file imports, as they are written.
func importsIn(data []byte) []string {
	if !bytes.Contains(data, []byte("@")) {
		return nil
	}
	var paths []string
	for _, reference := range ReadBody(data, front.Parse(data).BodyStart()).References() {
		if reference.Kind == Import {
			paths = append(paths, reference.Target)
		}
	}
	return paths
}

func countLines(data []byte) int {
	lines := bytes.Count(data, []byte("\n"))
	if last := data[bytes.LastIndexByte(data, '\n')+1:]; len(last) > 0 && string(data) != markdown.BOM {
		lines++
	}
	return lines
}

const (
	regionBegin = "<!-- majordomus:begin"
	regionEnd   = "<!-- majordomus:end -->"
)

var fileStamp = regexp.MustCompile(`\(policy [0-9a-f]{12}, content [0-9a-f]{16}\)`)

// projectionIn goes by the stamp that a layer leaves: on the first line, or around a region.
func projectionIn(data []byte, lines int) LineRange {
	if first, _, _ := bytes.Cut(data, []byte("\n")); fileStamp.Match(first) {
		return LineRange{1, lines}
	}
	var region LineRange
	if !bytes.Contains(data, []byte(regionBegin)) {
		return region
	}
	for line := range markdown.Lines(data) {
		switch text := bytes.TrimSpace(line.Text); {
		case region.First == 0 && bytes.HasPrefix(text, []byte(regionBegin)):
			region = LineRange{line.Number, lines}
		case region.First > 0 && string(text) == regionEnd:
			return LineRange{region.First, line.Number}
		}
	}
	return region
}
