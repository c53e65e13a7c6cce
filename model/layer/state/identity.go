package state

import (
	"strings"

	"brainwatch/model/front"
)

// What an identity has in the place of a branch or a head, and the two values of its working tree.
const (
	Detached  = "DETACHED"
	NoHead    = "NONE"
	CleanTree = "clean"
	DirtyTree = "dirty"
)

// An Identity says in which checkout, and at which commit, a record was written.
type Identity struct {
	RepositoryID string `json:"repository_id"`
	Worktree     string `json:"worktree"`
	Branch       string `json:"branch"`
	Head         string `json:"head"`
	WorkingTree  string `json:"working_tree"`
}

// IdentityOf reads the identity among a record's keys.
func IdentityOf(record front.Value) Identity {
	return Identity{
		RepositoryID: record.Get("repository_id").Text,
		Worktree:     record.Get("worktree").Text,
		Branch:       record.Get("branch").Text,
		Head:         record.Get("head").Text,
		WorkingTree:  record.Get("working_tree").Text,
	}
}

// Lines writes the identity's keys in their order.
func (i Identity) Lines() []string {
	return []string{
		"repository_id: " + Plain(i.RepositoryID),
		"worktree: " + Plain(i.Worktree),
		"branch: " + Plain(i.Branch),
		"head: " + i.Head,
		"working_tree: " + i.WorkingTree,
	}
}

// IsHash reports whether a stored head may be passed to git.
func IsHash(head string) bool {
	const shortest, longest = 4, 64
	return len(head) >= shortest && len(head) <= longest && strings.Trim(head, "0123456789abcdefABCDEF") == ""
}

// State is how a record's identity relates to the checkout now.
type State string

// The states, of which the first that fits applies.
const (
	DifferentContext State = "different_context"
	Exact            State = "exact"
	Advanced         State = "advanced"
	Diverged         State = "diverged"
)

// Consistent reports whether the checkout still continues the record.
func (s State) Consistent() bool { return s == Exact || s == Advanced }

// StateAt compares a record's identity with the present one. isAncestor is asked only about a hash.
func (i Identity) StateAt(now Identity, isAncestor func(head string) bool) State {
	switch {
	case i.Branch != now.Branch:
		return DifferentContext
	case i.Head == now.Head:
		return Exact
	case i.Head == NoHead, IsHash(i.Head) && isAncestor(i.Head):
		return Advanced
	}
	return Diverged
}
