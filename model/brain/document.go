// Package brain reads the files of a project brain into typed documents. It judges nothing.
package brain

import (
	"path"
	"strings"
	"time"

	"brainwatch/model"
	"brainwatch/model/dates"
	"brainwatch/model/front"
	"brainwatch/model/markdown"
)

// Kind is what a file is, by its place and name.
type Kind string

// The kinds of file.
const (
	Conventions  Kind = "conventions"
	Index        Kind = "index"
	Snapshot     Kind = "snapshot"
	Artifact     Kind = "artifact"
	DebateOutput Kind = "debate-output"
	Node         Kind = "node"
	Thread       Kind = "thread"
	Spec         Kind = "impl-spec"
	Leaf         Kind = "leaf"
	Exempt       Kind = "exempt"
)

// The spaces of a brain's keys. Names are in NFC.
const (
	// ByID finds threads, nodes, leaves and impl-specs.
	ByID = "id"
	// BySlug finds a thread by its directory, where that differs from its id.
	BySlug = "slug"
	// ByBuildingThread finds the building leaves that name a thread.
	ByBuildingThread = "building"
)

// A Document is one Markdown file.
type Document struct {
	model.Header
	Front front.Value
	Kind  Kind
	// Canonical is the path with reserved names in their right case, in NFC.
	Canonical string
	// Fault is why the file cannot be judged, or nil.
	Fault   *front.Fault
	Repeats []front.Repeat
	Status  front.Value
	// H1 has line 0 when there is none.
	H1        markdown.Heading
	SoftLinks []SoftLink
	// Listing is set for a node.
	Listing *Listing
	// Entries are the candidates or questions of a file that IsNotes.
	Entries []Entry
}

// Settings is config.yaml.
type Settings struct {
	model.Header
	front.Block
}

// Sound reports whether the file has frontmatter that rules can judge.
func (d *Document) Sound() bool { return d.Fault == nil && d.Kind != Exempt }

// Get returns a key of the frontmatter.
func (d *Document) Get(key string) front.Value { return d.Front.Get(key) }

// Text returns a key's text, or "".
func (d *Document) Text(key string) string { return d.Front.Get(key).Text }

// Time returns the first of some keys that holds a time, or the zero time.
func (d *Document) Time(keys ...string) time.Time {
	for _, key := range keys {
		if at, ok := dates.Parse(d.Text(key)); ok {
			return at
		}
	}
	return time.Time{}
}

// LineOf is the line of a key, or of the status when it is absent.
func (d *Document) LineOf(key string) int {
	if line := d.Get(key).Line; line > 0 {
		return line
	}
	return max(d.Status.Line, 1)
}

// Dir is the directory that holds the file.
func (d *Document) Dir() string { return parent(d.Path) }

func parent(of string) string {
	if i := strings.LastIndexByte(of, '/'); i >= 0 {
		return of[:i]
	}
	return "."
}

// Slug is the name by which the file's place knows it: the directory of a thread or node, else the file's stem.
func (d *Document) Slug() string {
	if (d.Kind == Thread || d.Kind == Node) && d.Dir() != "." {
		return Composed(path.Base(d.Dir()))
	}
	name := path.Base(d.Path)
	return Composed(name[:len(name)-len(path.Ext(name))])
}

// Name is the id, or the slug of a file that has none.
func (d *Document) Name() string {
	if d.ID != "" {
		return d.ID
	}
	return d.Slug()
}

// Title is the title key, else the H1, on one line.
func (d *Document) Title() string {
	if title := d.Text("title"); title != "" {
		return strings.Join(strings.Fields(title), " ")
	}
	return d.H1.Text
}

// Staged reports whether the file waits in a tree-staging directory.
func (d *Document) Staged() bool {
	return strings.HasPrefix(d.Canonical, "tree-staging/") || strings.Contains(d.Canonical, "/tree-staging/")
}

// InTree reports whether the file lies in the tree proper.
func (d *Document) InTree() bool { return strings.HasPrefix(d.Canonical, "tree/") && !d.Staged() }

// ThreadSlug is the directory of the thread that holds the file, or "".
func (d *Document) ThreadSlug() string {
	top, rest, _ := strings.Cut(d.Canonical, "/")
	if slug, _, deeper := strings.Cut(rest, "/"); deeper && (top == "threads" || top == "archive") {
		return slug
	}
	return ""
}
