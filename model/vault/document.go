// Package vault reads the artifacts of a vault, with their edges as written. It judges nothing.
package vault

import (
	"path"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"brainwatch/model"
	"brainwatch/model/front"
)

// Type is what an artifact is.
type Type string

// The types of artifact.
const (
	Problem     Type = "problem-brief"
	Design      Type = "design-brief"
	Decision    Type = "decision"
	Arc         Type = "arc"
	Scope       Type = "scope"
	Inquiry     Type = "inquiry"
	Exploration Type = "exploration"
	Synthesis   Type = "synthesis"
	Discussion  Type = "discussion"
	SessionNote Type = "session-note"
	Claim       Type = "claim"
	Schema      Type = "schema"
)

// Types lists every type.
var Types = []Type{
	Problem, Design, Decision, Arc, Scope, Inquiry, Exploration, Synthesis, Discussion, SessionNote, Claim, Schema,
}

// Known reports whether the type is one of Types.
func (t Type) Known() bool { return slices.Contains(Types, t) }

// EdgeKinds are the keys that name other artifacts.
// Each is also the space of the keys that find such edges by their target.
var EdgeKinds = []string{
	"frames", "supersedes", "superseded_by", "arc", "inquiry", "relates_to", "conflicts_with", "depends_on",
	"derived_from", "scopes", "related_scopes", "cites",
}

// Directories are those in which every Markdown file is an artifact.
var Directories = []string{"briefs", "decisions", "arcs", "scopes", "discussions", "inquiries"}

// SchemaFile marks a vault.
const SchemaFile = "SCHEMA.md"

// The spaces of the keys that name artifacts.
const (
	// ByID has an exploration as INQUIRY/ID.
	ByID = "id"
	// ByLocalID has explorations by their bare id.
	ByLocalID = "local id"
)

// UnreadSuccessors finds the files that do not parse, and may supersede anything.
var UnreadSuccessors = model.Key{Space: "unread successor"}

// NestedArcs finds the artifacts that have a map or a list in the place of an arc's id.
var NestedArcs = model.Key{Space: "nested arc"}

// A Document is one artifact.
type Document struct {
	model.Header
	Front front.Value
	// Fault is why the file cannot be judged, or nil.
	Fault   *front.Fault
	Type    Type
	Status  string
	Title   string
	Created time.Time
	Edges   []Edge
}

// Get returns a key of the frontmatter.
func (d *Document) Get(key string) front.Value { return d.Front.Get(key) }

// Name is the id, or what the file's place suggests for a file without one.
func (d *Document) Name() string {
	if d.ID != "" {
		return d.ID
	}
	return d.NameByPlace()
}

// NameByPlace is the id that the file's path suggests.
func (d *Document) NameByPlace() string {
	name := path.Base(d.Path)
	stem := name[:len(name)-len(path.Ext(name))]
	switch inquiry := d.InquiryByPlace(); {
	case inquiry != "" && stem == "inquiry":
		return inquiry
	case inquiry != "" && stem == "synthesis":
		return inquiry + "-synthesis"
	}
	return stem
}

// InquiryByPlace is the directory below inquiries/ that holds the file, or "".
func (d *Document) InquiryByPlace() string { return InquiryAt(d.Path) }

// InquiryAt is the directory below inquiries/ that holds a path, or "".
func InquiryAt(file string) string {
	rest, inside := strings.CutPrefix(file, "inquiries/")
	if name, _, deeper := strings.Cut(rest, "/"); inside && deeper {
		return name
	}
	return ""
}

// Inquiries are the names of the inquiry that the artifact belongs to: by its key, then by its place.
func (d *Document) Inquiries() []string {
	var names []string
	if d.Type == Inquiry {
		names = append(names, d.Name())
	}
	for _, edge := range d.Edges {
		if edge.Kind == "inquiry" && !edge.Nested {
			names = append(names, edge.Target)
		}
	}
	if place := d.InquiryByPlace(); place != "" && !slices.Contains(names, place) {
		names = append(names, place)
	}
	return names
}

// IsExploration goes by the file's place where its type cannot be read.
func (d *Document) IsExploration() bool {
	if d.Type.Known() {
		return d.Type == Exploration
	}
	return d.InquiryByPlace() != "" && path.Base(path.Dir(d.Path)) == "explorations"
}

// Names are those that mean the artifact anywhere in the vault.
func (d *Document) Names() []string {
	var names []string
	if d.IsExploration() {
		for _, inquiry := range d.Inquiries() {
			names = append(names, inquiry+"/"+d.Name())
		}
		return names
	}
	names = []string{norm.NFC.String(d.Name())}
	if d.Fault != nil && d.NameByPlace() != names[0] {
		names = append(names, norm.NFC.String(d.NameByPlace()))
	}
	return names
}
