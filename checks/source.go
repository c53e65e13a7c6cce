package checks

import (
	"sync"
	"time"

	"brainwatch/model"
	"brainwatch/model/front"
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

	// Purpose says in a sentence what the source is for, to a person who may start one.
	Purpose string
	// General is set for a source that ordinary directories have too. Without git, it makes no ancestor the workspace.
	General bool
	// Advisory findings are notes beside a source that is not General, until the flags or the config ask for them.
	Advisory bool
	// OfCheckout is set for a source that is about one checkout, and so on neither side of a comparison.
	OfCheckout bool
	// NeedsHistory is set where some checks are left out without git's history, which a report then says.
	NeedsHistory bool
	// ListedByParts is set where a comparison lists the parts of a file, such as its records, and never the whole.
	ListedByParts bool
	// IgnoreFiles are the source's own lists, in the workspace, of paths that it does not read.
	IgnoreFiles []string
	// CommandRules are reported by the source's own commands. A check of its roots does not run them.
	CommandRules []Rule
	// Decides, if set, reports whether a change at a path that is no mark may alter the answer of Find.
	Decides func(survey *model.Survey, abs string) bool
	// Section, if set, reads the source's own key of the configuration into Site.Settings.
	Section *Section
	// Claims reports whether a path in a root is the source's own. The first source that claims a file owns it.
	Claims func(candidate Candidate) bool
	// Usable reports why a script can get no answer about a root at all. The dashboard shows it all the same.
	Usable func(view View) error
	// Fields gives the fields of an artifact that is a part of its file. The first outlives a rename.
	Fields func(view View, artifact Artifact) []front.Value
	// Notes gives the text of other files by whose words a search finds an artifact.
	Notes func(view View, artifact Artifact) string
	// Edges returns the edges at an artifact, in both directions.
	Edges func(view View, artifact Artifact) []Edge
	// References lists the places in a document that name something else. It is asked only when they are
	// needed, and may read the file. The Markdown links that it leaves out are listed by MarkdownLinks.
	References func(view View, document model.Document) []Reference
	// Complete says what may be written at a place in a file of the root: statuses, or the names of artifacts.
	Complete func(view View, slot Slot) Expected
	// Context says what governs a path in the workspace, given all the source's roots. There may be none.
	Context func(roots []View, query ContextQuery) (Context, error)
	// Frozen reports whether a move must leave a file's references alone, because it is generated or sealed by a hash.
	Frozen func(view View, path string) bool
	// Relocate drafts the move of an artifact with Draft.Relocate, and whatever else its format ties to its place.
	Relocate func(draft *Draft, artifact Artifact, to Destination) error
	// Proposals calls Pass.Propose for each status change that the files suggest.
	Proposals Check
	// Moves lists the statuses that an artifact may legally take next.
	Moves func(view View, artifact Artifact) []Move
	// Transition drafts one of those moves, and says what blocks it or speaks against it.
	Transition func(draft *Draft, artifact Artifact, request Request) (Objections, error)
	// OtherWay, if set, names the command that makes a move which Moves lacks, or returns "".
	OtherWay func(view View, artifact Artifact, to string) string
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
	// Actions are what can be done to a root: start it, make an artifact in it, or anything of the source's own.
	Actions []Action
	// ActionsIn lists further ones that depend on what the root holds, such as a `new` for each type that it declares.
	ActionsIn func(view View) []Action
	// ActionsFor lists what can be done to an artifact, beside what Moves, Settable and Relocate give.
	ActionsFor func(view View, artifact Artifact) []Action
	// Weakened lists what a change has taken from the demands of the source's artifacts.
	Weakened func(diff Diff) []Weakening
	// Implicated lists the records that a change may bear on, strongest first.
	Implicated func(diff Diff) []Implicated
	// Edited says what is wrong with having edited some absolute paths at all, given all the source's roots.
	Edited func(roots []View, paths []string) ([]Finding, error)
	// Home is the directory whose lock and ledger serve writes to root, if that is not the workspace.
	Home func(root string) string
	// SharedLedger says which entries of that ledger a workspace lists as its own. Only one source may have it.
	SharedLedger func(workspace string) SharedLedger
	// MayWrite, if set, can refuse every validated write to a root.
	MayWrite func(view View) error
	// MayUndo, if set, can refuse to take back a write, given the later ones that still stand.
	MayUndo func(view View, write Write, later []Write) error

	// Deprecated: use Actions, from which WithReleasedFields fills this in.
	Starter *Starter
	// Deprecated: use Actions, from which WithReleasedFields fills this in.
	Templates []Template
}

// A Write is an entry of the ledger, as a source sees it.
type Write struct {
	Kind string
	// Paths are absolute.
	Paths []string
}

// A SharedLedger is the ledger of another directory, in which several workspaces record their writes to one root.
type SharedLedger struct {
	// Home is that directory, and Root the root, which need not exist yet.
	Home, Root string
	// Owns reports whether an entry that wrote to path is one of those. Both are absolute, with links resolved.
	Owns func(home, path string) bool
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
	// Settings are those of the source's Section, and nil where the configuration lacks its key.
	Settings Settings

	ownedEarlier func(abs string) bool
}
