package checks

import (
	"path/filepath"
	"time"
)

// An Artifact is a thing that can be named, shown, linked and moved through statuses.
type Artifact struct {
	Ref
	ID string
	// Aliases are other names that a person may give for it.
	Aliases []string
	// Numbers name it too, but only where no artifact has the same as an id or an alias.
	Numbers []string
	Type    string
	Status  string
	Title   string
	Author  string
	Created time.Time
	Tags    []string
	// Statement is what a record asserts, by which it is known again under another name.
	Statement string
	// Line and EndLine bound an artifact that is a part of its file.
	Line, EndLine int
	// OwnsDirectory is set when the other files in its directory belong to the artifact.
	OwnsDirectory bool
	// Sealed artifacts are not the actor's to read: Title is empty, and the body is neither shown nor searched.
	Sealed bool
	// Incidental artifacts, such as a code file with an annotation, are in the graph but not in searches.
	Incidental bool
}

// A Ref is the key of an artifact.
type Ref struct {
	Source string
	// Root is the absolute directory of the source, and Path the file from there.
	Root string
	Path string
	// Anchor tells the artifacts of one file apart.
	Anchor string
}

// Abs is the absolute path of the artifact's file.
func (r Ref) Abs() string {
	return filepath.Join(r.Root, filepath.FromSlash(r.Path))
}

// Ref is the key of the artifact that fills the file at path.
func (v View) Ref(path string) Ref {
	return Ref{Source: v.world.source.Name, Root: v.Dir(), Path: path}
}

// Direction says which way an edge points, seen from the artifact that was asked about.
type Direction string

// The directions of an edge.
const (
	Outgoing Direction = "outgoing"
	Incoming Direction = "incoming"
)

// An Edge joins the artifact that was asked about to a neighbour.
type Edge struct {
	Kind      string
	Direction Direction
	// Neighbour is nil when the edge dangles; Target is then the name as written.
	Neighbour *Artifact
	Target    string
	// External marks a Target that is no artifact and not missing either, such as a URL.
	External bool
	// Line is where the edge is written, in the file that it starts from.
	Line int
}

// NeighbourID is the id at the far end, whether or not it exists.
func (e Edge) NeighbourID() string {
	if e.Neighbour != nil {
		return e.Neighbour.ID
	}
	return e.Target
}
