package brain

import (
	"strings"

	"brainwatch/checks"
)

// A Promotion says how a thread's staged leaves reach the tree.
type Promotion struct {
	// Leaves are ids or paths. Without any, all staged leaves are meant.
	Leaves []string
	// PR is the URL of the pull request in which they are reviewed, if any.
	PR      string
	Archive bool
}

// Values fills in the inputs of Promote.
func (p Promotion) Values() checks.Values {
	values := Archiving(p.Archive)
	values[LeavesInput] = strings.Join(p.Leaves, "\n") + "\n"
	values[checks.PRInput] = p.PR
	return values
}

// Archiving fills in the input of Finalize.
func Archiving(wanted bool) checks.Values {
	if wanted {
		return checks.Values{ArchiveInput: ArchiveYes}
	}
	return checks.Values{}
}
