package workspace

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/git"
)

// References returns the index of every reference in the workspace. The first call reads the files.
func (s *State) References() *checks.Index { return s.references() }

func (s *State) gatherReferences() *checks.Index {
	var roots []checks.View
	for _, result := range s.Results {
		roots = append(roots, result.View())
	}
	return checks.NewIndex(s.Disk, s.Dir, roots)
}

// Move gives an artifact a new id or, if to has a slash, a new path from the workspace. The plan has Moved set.
func Move(ref checks.Ref, to string) Job {
	return Act(ref.Source, ref.Root, checks.MoveAction(ref), checks.Values{checks.ToInput: to})
}

// ResolveMoved is Resolve for the first argument of a move, which may be a path that a person has already moved to.
func (s *State) ResolveMoved(name, to string) (checks.Artifact, error) {
	artifact, err := s.Resolve(name)
	if err == nil {
		return artifact, nil
	}
	name, to = filepath.ToSlash(name), filepath.ToSlash(to)
	if !strings.Contains(name, "/") {
		return artifact, err
	}
	if found := s.atPath(s.pathAfter(name, to, path.Ext(name))); len(found) == 1 {
		return found[0], nil
	}
	file := path.Base(name)
	dir := s.pathAfter(path.Dir(name), strings.TrimSuffix(to, "/"+file), "")
	if found := s.atPath(path.Join(dir, file)); len(found) == 1 && found[0].OwnsDirectory {
		return found[0], nil
	}
	return artifact, err
}

// pathAfter is where the second argument of a move takes a file or a directory.
func (s *State) pathAfter(from, to, extension string) string {
	if !strings.Contains(to, "/") {
		return path.Join(path.Dir(from), strings.TrimSuffix(to, extension)+extension)
	}
	if strings.HasSuffix(to, "/") {
		to += path.Base(from)
	}
	if filepath.IsAbs(to) {
		return to
	}
	return filepath.Join(s.Dir, to)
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

// departure reads the argument of a move. Where the artifact lies there already, the draft first takes
// it back to where it was, so that the references that were left behind can be followed.
func (w work) departure(draft *checks.Draft, at place, artifact checks.Artifact, to string) (
	checks.Artifact, checks.Destination, error,
) {
	destination, err := checks.DestinationOf(draft.View(), artifact, to)
	if err != nil || destination.From != destination.To || artifact.Anchor != "" {
		return artifact, destination, err
	}
	former := w.formerPlace(draft, artifact, destination)
	if former == "" {
		return artifact, destination, nil
	}
	if err := draft.Move(destination.To, former); err != nil {
		return artifact, destination, err
	}
	destination.From = former
	found := describeIn(draft, at, former+strings.TrimPrefix(artifact.Path, destination.To))
	if len(found) == 0 {
		const why = "%s came from %s, where it was no %s"
		return artifact, destination, checks.Refuse(why, artifact.ID, former, artifact.Type)
	}
	return found[0], destination, nil
}

// formerPlace is where a person took an artifact from, if just one vacant place fits: the one
// that git saw it leave, that its id names, or that references to a file of its name still lead to.
func (w work) formerPlace(draft *checks.Draft, artifact checks.Artifact, destination checks.Destination) string {
	view := draft.View()
	name := path.Base(destination.To)
	byID := artifact.ID
	if !artifact.OwnsDirectory {
		byID += path.Ext(name)
	}
	if artifact.ID == artifact.Path {
		byID = name // an id that is the path has moved with the file
	}
	fits := func(abs string) bool {
		isNamed := filepath.Base(abs) == name || filepath.Base(abs) == byID
		return isNamed && model.Within(view.Dir(), abs) && !view.Stat(abs).Exists()
	}
	var left []string
	for _, reference := range draft.References().Into(view.Dir()) {
		left = append(left, reference.Target.Path)
	}
	beside := view.Abs(path.Join(path.Dir(destination.To), byID))
	for _, candidates := range [][]string{w.deletedFiles(), left, {beside}} {
		if artifact.OwnsDirectory {
			candidates = withDirectories(candidates)
		}
		candidates = slices.DeleteFunc(candidates, func(abs string) bool { return !fits(abs) })
		slices.Sort(candidates)
		if len(slices.Compact(candidates)) == 1 {
			return model.Relative(view.Dir(), candidates[0])
		}
	}
	return ""
}

// deletedFiles are those of the last commit that are gone. Without git there are none.
func (w work) deletedFiles() []string {
	args := []string{"diff", "--name-only", "--no-renames", "--relative", "--diff-filter=D", "-z", "HEAD"}
	listed, _ := git.Run(w.w.Dir(), args...)
	var paths []string
	for name := range strings.FieldsFuncSeq(string(listed), func(r rune) bool { return r == 0 }) {
		paths = append(paths, filepath.Join(w.w.Dir(), filepath.FromSlash(name)))
	}
	return paths
}

func withDirectories(paths []string) []string {
	for _, file := range paths {
		paths = append(paths, filepath.Dir(file))
	}
	return paths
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
