package workspace

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/git"
)

// MoveNamed is Move for an artifact as a person names it. That may be by the path that it has just been taken from.
func (s *State) MoveNamed(name, to string) (Job, error) {
	artifact, err := s.Resolve(name)
	if err == nil {
		return Move(artifact.Ref, to), nil
	}
	artifact, arrived := s.arrivedFrom(filepath.ToSlash(name), filepath.ToSlash(to))
	if !arrived {
		return Job{}, err
	}
	former := s.vacated(name, artifact.Root)
	if former == "" {
		return Job{}, err
	}
	return Job{func(p *planner) error {
		p.formerFile = former
		return Move(artifact.Ref, to).run(p)
	}}, nil
}

// arrivedFrom returns the artifact that lies where a move of the file at name would take it.
func (s *State) arrivedFrom(name, to string) (checks.Artifact, bool) {
	if found := s.atPath(s.pathAfter(name, to, path.Ext(name))); len(found) == 1 {
		return found[0], true
	}
	file := path.Base(name)
	dir := s.pathAfter(path.Dir(name), strings.TrimSuffix(to, "/"+file), "")
	if found := s.atPath(path.Join(dir, file)); len(found) == 1 && found[0].OwnsDirectory {
		return found[0], true
	}
	return checks.Artifact{}, false
}

// vacated returns the absolute path for a name, or "" unless git or a reference shows that a file lay there.
func (s *State) vacated(name, root string) string {
	deleted := deletedFiles(s.Dir)
	for _, base := range []string{s.WorkDir, s.Dir, root} {
		abs := filepath.Join(base, name)
		if filepath.IsAbs(name) {
			abs = filepath.Clean(name)
		}
		if model.Within(root, abs) && (slices.Contains(deleted, abs) || len(s.References().Into(abs)) > 0) {
			return abs
		}
	}
	return ""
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
	switch {
	case w.formerFile != "" && artifact.OwnsDirectory:
		return model.Relative(view.Dir(), filepath.Dir(w.formerFile))
	case w.formerFile != "":
		return model.Relative(view.Dir(), w.formerFile)
	}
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
	for _, candidates := range [][]string{deletedFiles(w.w.Dir()), left, {beside}} {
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
func deletedFiles(top string) []string {
	args := []string{"diff", "--name-only", "--no-renames", "--relative", "--diff-filter=D", "-z", "HEAD"}
	listed, _ := git.Run(top, args...)
	var paths []string
	for name := range strings.FieldsFuncSeq(string(listed), func(r rune) bool { return r == 0 }) {
		paths = append(paths, filepath.Join(top, filepath.FromSlash(name)))
	}
	return paths
}

func withDirectories(paths []string) []string {
	for _, file := range paths {
		paths = append(paths, filepath.Dir(file))
	}
	return paths
}
