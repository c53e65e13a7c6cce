package workspace

import (
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/brain"
)

// A Promotion says how a thread's staged leaves reach the tree.
type Promotion struct {
	// Leaves are ids or paths. Without any, all staged leaves are meant.
	Leaves []string
	// PR is the URL of the pull request in which they are reviewed, if any.
	PR      string
	Archive bool
}

// Promote moves the staged leaves of the thread of that name into the tree.
func (s *State) Promote(name string, promotion Promotion) (Job, error) {
	values := archiving(promotion.Archive)
	values[brain.LeavesInput] = strings.Join(promotion.Leaves, "\n") + "\n"
	values[checks.PRInput] = promotion.PR
	thread, err := s.thread(name)
	return Act(thread.Source, thread.Root, brain.Promote(thread), values), err
}

// Finalize records that the pull request of the thread of that name was merged.
func (s *State) Finalize(name string, archive bool) (Job, error) {
	thread, err := s.thread(name)
	return Act(thread.Source, thread.Root, brain.Finalize(thread), archiving(archive)), err
}

func archiving(wanted bool) checks.Values {
	if wanted {
		return checks.Values{brain.ArchiveInput: brain.ArchiveYes}
	}
	return checks.Values{}
}

// thread resolves a name among the threads first, since a leaf often has the id of the thread that it came from.
func (s *State) thread(name string) (checks.Artifact, error) {
	isThread := func(artifact checks.Artifact) bool {
		return artifact.Source == brain.Name && artifact.Type == "thread"
	}
	var named []checks.Artifact
	for _, artifact := range s.Artifacts() {
		if isThread(artifact) && (artifact.ID == name || slices.Contains(artifact.Aliases, name)) {
			named = append(named, artifact)
		}
	}
	if len(named) == 1 {
		return named[0], nil
	}
	artifact, err := s.Resolve(name)
	if err == nil && !isThread(artifact) {
		err = checks.Refuse("%s is no thread: its type is %s", name, artifact.Type)
	}
	return artifact, err
}
