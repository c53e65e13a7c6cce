// Package kinds reads the kinds of artifact that a workspace declares in its
// configuration, and the files of those kinds. It judges no file against another.
package kinds

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/unicode/norm"

	"brainwatch/model/schema"
)

// Declarations are all the kinds of a workspace. They do not change once parsed.
type Declarations struct {
	// Kinds are in the order written.
	Kinds []*Declaration
}

// A Declaration is one kind. Its paths are clean, from the workspace, with forward slashes.
type Declaration struct {
	Name string
	// Files has at least one glob.
	Files []string
	// Schema may be nil.
	Schema *schema.Schema
	// IDKey is empty where the file's name is the id.
	IDKey      string
	References []Reference
	// Status is nil for a kind without a lifecycle.
	Status   *Status
	Template string
}

// A Reference is a key whose entries are ids.
type Reference struct {
	Key string
	// To names at least one kind.
	To      []string
	Acyclic bool
}

// Status is the lifecycle of a kind. Every status in it is spelled as in Stages.
type Status struct {
	Key string
	// Stages has every status, also those that only others lead to. The first is a new file's.
	Stages    []Stage
	Gates     []Gate
	Proposals []Proposal
}

// A Stage is a status with those that may follow it.
type Stage struct {
	Name string
	Next []string
}

// A Gate says that to hold Status, all that the reference Key names must have a status that is In the list.
type Gate struct {
	Status, Key string
	In          []string
}

// A Proposal says when a move to Status is suggested.
type Proposal struct {
	Status string
	// NamedBy, if set, is a reference: another artifact names this one there, and has a status that is In the list.
	// An empty list stands for any status.
	NamedBy string
	In      []string
	// WhenGates suggests the move when its gates are met, and name something.
	WhenGates bool
}

// Named returns a kind, or nil.
func (d *Declarations) Named(name string) *Declaration {
	return firstThat(d.Kinds, func(kind *Declaration) bool { return kind.Name == name })
}

// Of returns the first kind whose globs take a path, or nil if a file there is no artifact.
func (d *Declarations) Of(file string) *Declaration {
	name := path.Base(file)
	isTemplate := func(kind *Declaration) bool { return kind.Template == file }
	switch {
	case !strings.EqualFold(path.Ext(name), ".md"), strings.EqualFold(name, "README.md"):
		return nil
	case strings.HasPrefix(name, "."), slices.ContainsFunc(d.Kinds, isTemplate):
		return nil
	}
	takes := func(glob string) bool { return doublestar.MatchUnvalidated(glob, file) }
	return firstThat(d.Kinds, func(kind *Declaration) bool { return slices.ContainsFunc(kind.Files, takes) })
}

func firstThat(kinds []*Declaration, fits func(*Declaration) bool) *Declaration {
	if i := slices.IndexFunc(kinds, fits); i >= 0 {
		return kinds[i]
	}
	return nil
}

// Dir is the fixed directory of the first glob, and "." if it has none.
func (d *Declaration) Dir() string {
	dir, _ := doublestar.SplitPattern(d.Files[0])
	return dir
}

// Reference returns the reference that a key holds.
func (d *Declaration) Reference(key string) (Reference, bool) {
	i := slices.IndexFunc(d.References, func(reference Reference) bool { return reference.Key == key })
	if i < 0 {
		return Reference{}, false
	}
	return d.References[i], true
}

// Names lists every status, in order. A nil Status has none.
func (s *Status) Names() []string {
	if s == nil {
		return nil
	}
	names := make([]string, len(s.Stages))
	for i, stage := range s.Stages {
		names[i] = stage.Name
	}
	return names
}

// Match returns the status that a text means: the same, or else the only one that differs just in case.
func (s *Status) Match(text string) (string, bool) { return match(text, s.Names()) }

// GatesOf lists the gates of a status.
func (s *Status) GatesOf(status string) []Gate {
	if s == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(s.Gates), func(gate Gate) bool { return gate.Status != status })
}

func match(text string, names []string) (string, bool) {
	if slices.Contains(names, text) {
		return text, true
	}
	var found string
	for _, name := range names {
		if fold(name) != fold(text) || name == found {
			continue
		}
		if found != "" {
			return "", false
		}
		found = name
	}
	return found, found != ""
}

func fold(name string) string { return strings.ToLower(norm.NFC.String(name)) }
