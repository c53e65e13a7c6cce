package model

// A Document is what a source keeps of one file: typed values with their
// lines, never the body. It embeds a Header, and does not change once parsed.
type Document interface {
	Head() *Header
}

// Header is the part of a Document that every source has.
type Header struct {
	// Path is from the source's root, with forward slashes.
	Path string
	// ID is the artifact_id of findings in this file.
	ID string
	// Keys are the names under which Snapshot.Lookup finds the document.
	Keys []Key
	// Auxiliary files, such as configuration, do not count as artifacts.
	Auxiliary bool
}

// Head makes any type that embeds a Header a Document.
func (h *Header) Head() *Header { return h }

// A Key is a name in one of a source's indexes: an id, or the target of an
// edge, which is how incoming edges are found without a scan.
type Key struct {
	Space string
	Name  string
}

// A File is what a Format parses.
type File struct {
	// Path is from the source's root, with forward slashes.
	Path  string
	Entry Entry
	// Data is a buffer that is used again: a Document must not keep a part of it.
	Data []byte
	// Err says why the file, or the directory, was not read. It names no path.
	Err error
}

// Want is how much of an entry a snapshot takes in.
type Want uint8

// The degrees of interest in an entry.
const (
	Skip Want = iota // leave it out
	Name             // list it, but neither read nor enter it
	Read             // parse the file, or enter the directory
)

// A Format tells the loader which files belong to a source, and parses them.
// Wants and Parse run in parallel, and give the same answer to the same input.
type Format struct {
	Wants func(path string, entry Entry) Want
	// Parse may return nil for a file that holds nothing of interest. It is
	// also given each directory that could not be entered, with Err set.
	Parse func(file File) Document
	// Outdated, if set, reports whether a change at path (from the root; it may
	// be a directory, or start with "../") alters what Wants or Parse would
	// answer, so that the root must be loaded again with a new Format.
	Outdated func(disk Disk, path string) bool
	// Prepare, if set, runs before a load, for a format whose files depend on each other. It is given the
	// directories that are listed already, which it must not alter, and returns those that the load need not list.
	Prepare func(known Listings) Listings
	// Shareable is set where Parse looks at nothing but its File, so that two states can share a document.
	Shareable bool
	// IndexNames gives every entry that is not skipped its NameKey, whether or not it is read.
	IndexNames bool
}

// NameKey finds the files and directories of one name, under a Format with IndexNames.
func NameKey(name string) Key { return Key{Space: "/name", Name: name} }
