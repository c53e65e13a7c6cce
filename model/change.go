package model

// A Change is everything that one write does. Its edits apply first, at the
// paths as they are on disk, and then its moves, in order. Paths are absolute.
type Change struct {
	Edits []Edit
	Moves []Move
	// Vacated are directories, as they lie before the moves, that go if they are left empty.
	Vacated []string
}

// An Edit creates, rewrites or deletes one file. Before is the content that
// the Change was planned from; the writer refuses when the disk differs.
type Edit struct {
	Path   string
	Before Content
	After  Content
	// Sealed is set when the one who edits may not read the file, so a diff shows only the changed lines.
	Sealed bool
}

// Content is what a path holds. The zero value is an absent file.
type Content struct {
	Exists bool
	Data   []byte
	// Private is set for a new file that only its owner may read.
	Private bool
}

// A Move renames a file or a whole directory to a path that does not exist.
type Move struct {
	From string
	To   string
}

func (m Move) touches(path string) bool { return Overlap(m.From, path) || Overlap(m.To, path) }

// Empty reports whether the Change writes nothing.
func (c Change) Empty() bool {
	return len(c.Edits) == 0 && len(c.Moves) == 0
}

// Paths lists every path that the Change touches, both ends of a move included.
func (c Change) Paths() []string {
	paths := make([]string, 0, len(c.Edits)+2*len(c.Moves))
	for _, edit := range c.Edits {
		paths = append(paths, edit.Path)
	}
	for _, move := range c.Moves {
		paths = append(paths, move.From, move.To)
	}
	return paths
}

// Destination is where the file at path lies once the moves are done.
func (c Change) Destination(path string) string {
	for _, move := range c.Moves {
		if Within(move.From, path) {
			path = move.To + path[len(move.From):]
		}
	}
	return path
}
