package checks

import (
	"slices"
	"strings"
	"time"

	"brainwatch/model/front"
)

// Pane names a pane of the dashboard that sources fill with rows.
type Pane string

// The panes that take boards.
const (
	ThreadsPane Pane = "Threads"
	PlanPane    Pane = "Plan"
	ReviewPane  Pane = "Review"
	TasksPane   Pane = "Tasks"
)

// A Board is one source's list in a pane.
type Board struct {
	Pane Pane
	// Title, if set, names the pane wherever this source is.
	Title string
	// Empty says why there are no rows, and what to do next.
	Empty string
	// Rows may read the disk and run git: it is called off the dashboard's loop.
	// The dashboard can sort the rows under each heading by title, time or findings.
	Rows func(view View) []Row
	// Look takes the place of Rows in the Tasks pane, whose rows depend on more than the files of the root.
	Look func(view View) Outlook
}

// An Outlook is a board at one moment, with what would change it. The actions of its rows guard themselves.
type Outlook struct {
	Rows []Row
	// Headline, if set, is said in the dashboard's header.
	Headline string
	// Follows are absolute paths beside the work tree that the rows depend on. A directory stands for its entries.
	Follows []string
	// Until is when the clock alone changes a row, and zero for never.
	Until time.Time
}

// At returns the view at another moment. It has forgotten every Memo, and so asks git and the disk anew.
func (v View) At(now time.Time) View { return View{world: v.world.with(v.world.snapshot, now)} }

// A Menu is the rows that a person chooses one of.
type Menu struct {
	Title string
	// Rows is called off the dashboard's loop, and again whenever the files change.
	Rows func(view View) []Row
}

// WhileShown is a row's action, which refuses once the row no longer says or asks the same.
func (b Board) WhileShown(shown Row) *Action {
	isAsShown := func(row Row) bool {
		return row.Key == shown.Key && row.Title == shown.Title &&
			row.Action != nil && slices.EqualFunc(row.Action.Inputs, shown.Action.Inputs, Input.asksAs)
	}
	action := *shown.Action
	action.Plan = func(draft *Draft, values Values) error {
		if !slices.ContainsFunc(b.Rows(draft.View()), isAsShown) {
			return Refuse("this has changed since it was shown; go back, and look at it again")
		}
		if shown.Action.Plan == nil {
			return nil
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

// A Field is a labelled fact about a row.
type Field struct {
	Label, Text string
}

// FieldsOf makes a row's Fields from those keys of its frontmatter that have a value.
func FieldsOf(head front.Value, keys ...string) func() []Field {
	return func() []Field {
		var fields []Field
		for _, key := range keys {
			if text := strings.Join(head.Get(key).Texts(), ", "); text != "" {
				fields = append(fields, Field{Label: key, Text: text})
			}
		}
		return fields
	}
}

// A Row is a line of a board. All its text is plain; the dashboard makes it safe to show.
type Row struct {
	// Key is unique in the board and stays the same while the row exists, so that the selection can follow it.
	Key string
	// Heading rows title those that follow, and cannot be selected.
	Heading bool
	// Depth indents the row under the last one that has less.
	Depth int
	// Folded hides the rows under this one until someone opens it.
	Folded bool
	// Sign is a mark before the title.
	Sign  Tag
	Title string
	// Tags follow the title, the most important first: a narrow list drops the last ones.
	Tags []Tag
	Bar  *Bar
	// Class stands in the column of types, where it says more than the artifact's type.
	Class string
	// Assignees are who works on it. They are shown in place of its author, and a filter finds it by either.
	Assignees []string
	// Fields returns what the detail lists above the artifact's text.
	Fields func() []Field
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
	// Command, in place of an Action, is a command line that the dashboard leaves to the person. The apply
	// key copies it.
	Command string
	// Menu is what the status key opens on a row without an Artifact.
	Menu *Menu
	// Finding, if set, is what the row shows, as the Violations pane would. Only Key is needed beside it.
	Finding *Finding
}
