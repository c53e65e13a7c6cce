package workspace

import (
	"fmt"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
)

// References returns the index of every reference in the workspace. The first call reads the files.
func (s *State) References() *checks.Index { return s.references() }

func (s *State) gatherReferences() *checks.Index { return checks.NewIndex(s.Disk, s.Dir, s.allViews()) }

func (s *State) allViews() []checks.View {
	var roots []checks.View
	for _, result := range s.Results {
		roots = append(roots, result.View())
	}
	return roots
}

// Move gives an artifact a new id or, if to has a slash, a new path from the workspace. The plan has Moved set.
func Move(ref checks.Ref, to string) Job {
	return Act(ref.Source, ref.Root, checks.MoveAction(ref), checks.Values{checks.ToInput: to})
}

// Move drafts the move of an artifact. If a person has moved its file already, it finishes the job.
func (w work) Move(ref checks.Ref, to string) error {
	at, artifact, err := w.artifact(ref)
	if err != nil {
		return err
	}
	if at.source.Relocate == nil || artifact.Incidental {
		return checks.Refuse("this %s cannot be moved", artifact.Type)
	}
	draft := w.draft(at)
	if err := mayWrite(at, draft); err != nil {
		return err
	}
	artifact, destination, err := w.departure(draft, at, artifact, to)
	if err != nil {
		return err
	}
	if err := at.source.Relocate(draft, artifact, destination); err != nil {
		return err
	}
	arrived, err := arrival(draft, at, artifact, destination)
	if err != nil {
		return err
	}
	if err := refuseErrors(w.errorsOfMove(draft)); err != nil {
		return err
	}
	w.summarize(fmt.Sprintf("moved %s to %s", artifact.ID, strings.TrimSpace(to)))
	w.plan.Moved = w.describeMove(draft, artifact, arrived, destination.From)
	if draft.Change().Empty() {
		return w.take(draft)
	}
	return w.finish(at, draft)
}

// errorsOfMove returns the errors that a move adds. One that takes the place of
// another of its code in the same file is that old error, under the new name.
func (w work) errorsOfMove(draft *checks.Draft) []checks.Finding {
	added := w.newErrors(draft)
	if len(added) == 0 {
		return nil
	}
	change := draft.Change()
	for _, gone := range w.compare(draft).gone {
		i := slices.IndexFunc(added, func(now checks.Finding) bool {
			return now.Code == gone.Code && now.Abs() == change.Destination(gone.Abs())
		})
		if i >= 0 {
			added = slices.Delete(added, i, i+1)
		}
	}
	return added
}

// arrival returns the artifact at its new place, and refuses a place where it would not be read as what it is.
func arrival(draft *checks.Draft, at place, artifact checks.Artifact, to checks.Destination) (checks.Artifact, error) {
	file := draft.Change().Destination(artifact.Abs())
	if artifact.Anchor == "" && !draft.View().Stat(file).Exists() {
		file = draft.View().Abs(to.To + strings.TrimPrefix(artifact.Path, to.From))
	}
	found := describeIn(draft, at, model.Relative(at.dir, file))
	i := slices.IndexFunc(found, func(now checks.Artifact) bool {
		// A part of a file keeps its line, unless a name that wrapped above it has become shorter.
		return now.Type == artifact.Type && (artifact.Anchor == "" || now.Line == artifact.Line || now.Title == to.ID)
	})
	if i < 0 {
		shown := model.Relative(draft.View().Site().Workspace, file)
		return artifact, checks.Refuse("%s would not be read as a %s", shown, artifact.Type)
	}
	return found[i], nil
}

func describeIn(draft *checks.Draft, at place, file string) []checks.Artifact {
	document := draft.View().Document(file)
	if document == nil {
		return nil
	}
	return at.source.Describe(draft.View(), document)
}
