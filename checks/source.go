package checks

import (
	"sync"
	"time"

	"brainwatch/model"
)

// A Source is one format of written memory. The fields up to Describe are
// required; a source leaves out the rest where it has no such thing.
type Source struct {
	// Name is the word for the source in --source and in reports.
	Name string
	// LookedFor completes "looked for …", for a workspace without sources.
	LookedFor string
	// IsMark reports whether a file or directory of this name can decide where a root is.
	IsMark func(name string) bool
	// Always lists marks, from the workspace, that count even when git ignores them.
	Always []string
	// Find returns the absolute roots, given the marks of a survey.
	Find func(survey *model.Survey, site Site) []string
	// Format says how the root at dir is read.
	Format func(disk model.Disk, dir string, site Site) model.Format
	Rules  []Rule
	// Describe returns the artifacts in a document: usually one, or none.
	Describe func(view View, document model.Document) []Artifact

	// Usable reports why a script can get no answer about a root at all. The dashboard shows it all the same.
	Usable func(view View) error
	// Edges returns the edges at an artifact, in both directions.
	Edges func(view View, artifact Artifact) []Edge
	// Proposals calls Pass.Propose for each status change that the files suggest.
	Proposals Check
	// Moves lists the statuses that an artifact may legally take next.
	Moves func(view View, artifact Artifact) []Move
	// Transition drafts one of those moves, and says what blocks it or speaks against it.
	Transition func(draft *Draft, artifact Artifact, request Request) (Objections, error)
	// Settable lists the keys that the dashboard offers to change in an artifact.
	Settable func(view View, artifact Artifact) []Input
	// Set drafts new values for keys of an artifact. An empty value removes its key.
	Set func(draft *Draft, artifact Artifact, values Values) error
	// KnownKeys are the keys that the format gives a meaning. A write of one that is nearly one of them gets a remark.
	KnownKeys []string
	// Boards are the source's lists in the Threads, Plan and Review panes.
	Boards []Board
	// Generated lists the files that are made from others.
	Generated func(view View) []GeneratedFile
	// Rebuild drafts the generated files anew, where they are ours to write.
	Rebuild func(draft *Draft) error
	// Refresh brings the generated files up to date at the end of a move, a Set or a Template, where it safely can.
	Refresh func(draft *Draft) error
	// Starter makes a new, valid root.
	Starter *Starter
	// Templates make new, valid artifacts.
	Templates []Template
	// Home is the directory whose lock and ledger serve writes to root, if that is not the workspace.
	Home func(root string) string
	// MayWrite, if set, can refuse every validated write to a root.
	MayWrite func(view View) error
	// MayUndo, if set, can refuse to take back a write, given the later ones that still stand.
	MayUndo func(view View, write Write, later []Write) error
}

// A Write is an entry of the ledger, as a source sees it.
type Write struct {
	Kind string
	// Paths are absolute.
	Paths []string
}

// A Site is the world around the files.
type Site struct {
	Workspace string
	Clock     func() time.Time
	// Actor may run git to find out who is acting, so it is asked only when needed.
	Actor  func() string
	Getenv func(name string) string
	// TrustExtensions allows rules to run code from the repository.
	TrustExtensions bool
	// Commits, if set, remembers what git has said about commits, which never change.
	Commits *sync.Map
}

// A Starter is what `init` runs.
type Starter struct {
	// Name is the argument of `init`.
	Name string
	// Dir is the new root, from the workspace.
	Dir string
	// Write drafts the first files with Draft.Create.
	Write func(draft *Draft) error
}

// A Template is what `new` runs.
type Template struct {
	// Kind is the argument of `new`.
	Kind string
	// Inputs are asked for beside the title.
	Inputs []Input
	// Write drafts the artifact.
	Write func(draft *Draft, title string, values Values) error
}

// Freshness is the state of a generated file.
type Freshness string

// The states of a generated file.
const (
	Fresh        Freshness = "fresh"
	Stale        Freshness = "stale"
	Absent       Freshness = "missing"
	EditedByHand Freshness = "edited by hand"
)

// A GeneratedFile is a row of the Rebuild pane.
type GeneratedFile struct {
	// Path is from the root.
	Path  string
	State Freshness
	// Note says in a sentence what the file is made from, or what is off.
	Note string
	// Command, if set, is the other tool's command that writes the file; brainwatch does not.
	Command string
}
