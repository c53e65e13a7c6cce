package checks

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
	// Command, if set, writes the file in place of a rebuild: `brainwatch` and an Action's name, or another tool's.
	Command string
}
