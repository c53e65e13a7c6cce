package checks

import "brainwatch/model"

// A FileChange is one file that differs between two states. Its paths are absolute. From is "" for a file that was
// added, To for one that was deleted, and they differ for one that was renamed.
type FileChange struct{ From, To string }

// A Diff is two states of a workspace, as one source sees them.
type Diff struct {
	// Before and After are the source's roots on each side. Either may be empty.
	Before, After         []View
	BeforeDisk, AfterDisk model.Disk
	Workspace             string
	// Files are all that changed in the workspace, whichever source reads them.
	Files []FileChange
}

// A Weakening is a change after which the memory demands less than it did.
type Weakening struct {
	Rule string `json:"rule"`
	// ID and Path, which is from the workspace, are those that the record or decision had.
	ID      *string `json:"id"`
	Path    string  `json:"path"`
	Message string  `json:"message"`
}

// A Tier says how closely a change touches a record.
type Tier string

// The tiers, strongest first.
const (
	TierEdited     Tier = "edited"
	TierHunk       Tier = "hunk"
	TierFile       Tier = "file"
	TierCites      Tier = "cites"
	TierVocabulary Tier = "vocabulary"
)

// Implicated is a record that a change may bear on.
type Implicated struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Path, which is from the workspace, and Line are those of the record's heading.
	Path         string `json:"path"`
	Line         int    `json:"line"`
	Tier         Tier   `json:"tier"`
	Invariant    string `json:"invariant"`
	Verification string `json:"verification"`
	// Files are the changed files, from the workspace, that give the record its tier.
	Files []string `json:"-"`
}
