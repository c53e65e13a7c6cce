package checks

import (
	"reflect"
	"slices"
	"time"
)

// Pane names a pane of the dashboard that sources fill with rows.
type Pane string

// The panes that take boards.
const (
	ThreadsPane Pane = "Threads"
	PlanPane    Pane = "Plan"
	ReviewPane  Pane = "Review"
)

// A Board is one source's list in a pane.
type Board struct {
	Pane Pane
	// Empty says why there are no rows, and what to do next.
	Empty string
	// Rows may read the disk and run git: it is called off the dashboard's loop.
	// The dashboard can sort the rows under each heading by title, time or findings.
	Rows func(view View) []Row
}

// WhileShown is a row's action, which refuses once the row no longer says or asks the same.
func (b Board) WhileShown(shown Row) *Action {
	action := *shown.Action
	action.Plan = func(draft *Draft, values Values) error {
		if !slices.ContainsFunc(b.Rows(draft.View()), func(row Row) bool {
			return row.Key == shown.Key && row.Title == shown.Title && row.Action != nil && reflect.DeepEqual(row.Action.Inputs, action.Inputs)
		}) {
			return Refuse("this has changed since it was shown; go back, and look at it again")
		}
		return shown.Action.Plan(draft, values)
	}
	return &action
}

// Tone is what a piece of a row means, which the theme turns into a colour.
type Tone uint8

// The tones.
const (
	Plain Tone = iota
	Quiet
	Good
	Active
	Attention
	Bad
)

// A Tag is a word or two on a row, such as a status or "stale".
type Tag struct {
	Text string
	Tone Tone
}

// A Bar draws Value as a share of Total.
type Bar struct {
	Value, Total int
}

// A Row is a line of a board. All its text is plain; the dashboard makes it safe to show.
type Row struct {
	// Key is unique in the board and stays the same while the row exists, so that the selection can follow it.
	Key string
	// Heading rows title those that follow, and cannot be selected.
	Heading bool
	// Depth indents the row under the last one that has less.
	Depth int
	Title string
	// Tags follow the title, the most important first: a narrow list drops the last ones.
	Tags []Tag
	Bar  *Bar
	// Time, if set, is shown as an age.
	Time time.Time
	// Artifact is what the keys for editing, neighbours and status act on.
	Artifact *Artifact
	// File, from the root, and Line are what to open when there is no Artifact.
	File string
	Line int
	// Detail returns the Markdown for the detail pane. Without it, the artifact's own text is shown.
	Detail func() string
	// Action is what the apply key does.
	Action *Action
}

// An Action is a write that belongs to one source.
type Action struct {
	// Kind is the entry's kind in the ledger, such as "answer".
	Kind string
	// Verb is what the footer calls the apply key.
	Verb string
	// Title is the summary in the ledger, and what the dashboard says that it did.
	Title  string
	Inputs []Input
	// Bookkeeping actions are nobody's doing, so a plain undo passes over them.
	Bookkeeping bool
	// Unjudged actions check their own result, and may leave it with errors.
	Unjudged bool
	// Plan runs for the preview, and again under the lock on the files as they are then.
	Plan func(draft *Draft, values Values) error
}
