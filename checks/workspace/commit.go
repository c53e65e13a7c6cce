package workspace

import (
	"errors"
	"slices"

	"brainwatch/checks"
	"brainwatch/model/dates"
	"brainwatch/model/git"
)

// A CommitNamer gives the message of a day's commit, and the branch that it starts in place of the default one.
type CommitNamer func(day string) (branch, message string)

// ReconcileKind is the ledger's word for applying proposals.
const ReconcileKind = "reconcile"

// ReconcileCommit names the commit of the proposals that were applied on a day. It shares the dream's branch.
func ReconcileCommit(day string) (branch, message string) {
	return "reconciler/" + day, "Reconciler transitions: " + day
}

// PrepareCommit checks, before anything is written, that git will take a commit. The function that it returns commits
// the files that today's ledger entries of one kind wrote, where they are still as written and not committed yet.
func (w *Workspace) PrepareCommit(kind string, name CommitNamer) (func() (committed bool, err error), error) {
	top := w.repo.Top
	if top == "" {
		return nil, errors.New("--commit needs a git repository")
	}
	if err := git.Refusal(top); err != nil {
		return nil, err
	}
	day := dates.FormatDay(w.site.Clock())
	branch, message := name(day)
	switch {
	case !git.OnDefaultBranch(top):
		branch = ""
	case git.HasBranch(top, branch):
		return nil, checks.Refuse("the branch %s exists already; switch to it, or delete it", branch)
	}
	return func() (bool, error) {
		paths, err := w.uncommitted(kind, day)
		if len(paths) == 0 {
			return false, err
		}
		return true, git.Commit(top, branch, message, paths)
	}, nil
}

func (w *Workspace) uncommitted(kind, day string) ([]string, error) {
	var written []string
	for _, entry := range w.State().Ledger.Standing() {
		if entry.Kind == kind && dates.FormatDay(entry.Time) == day {
			written = append(written, w.store().Intact(entry)...)
		}
	}
	changed, err := git.Changed(w.repo.Top, "")
	return slices.DeleteFunc(changed, func(path string) bool { return !slices.Contains(written, path) }), err
}
