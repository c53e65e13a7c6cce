package workspace

import (
	"path/filepath"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/front"
)

// Contents are all that an artifact holds.
type Contents struct {
	checks.Artifact
	Fields []front.Value
	// Files are the others that belong to it, from the workspace and sorted.
	Files []string
	Body  string
	// Lineage is nil unless it was asked for.
	Lineage *Lineage
}

// unsealedKeys say nothing of what a sealed artifact found. Any other key might.
var unsealedKeys = []string{"id", "type", "status", "author", "created", "inquiry", "arc", "scopes", "tags"}

// Contents reads the artifact that a name stands for, and with history its commits.
func (w *Workspace) Contents(state *State, name string, history bool) (Contents, error) {
	artifact, err := state.Resolve(name)
	if err != nil {
		return Contents{}, err
	}
	contents, err := state.contents(artifact)
	if err != nil || !history {
		return contents, err
	}
	lineage, err := w.Lineage(state, artifact)
	contents.Lineage = &lineage
	return contents, err
}

func (s *State) contents(artifact checks.Artifact) (Contents, error) {
	contents := Contents{Artifact: artifact}
	var err error
	contents.Body, err = s.Text(artifact)
	if err != nil {
		return contents, err
	}
	contents.Fields, err = s.fields(artifact)
	// invariant: A sealed exploration is shown only to its author (project.invariants.md)
	if artifact.Sealed {
		isSecret := func(field front.Value) bool { return !slices.Contains(unsealedKeys, field.Key) }
		contents.Fields = slices.DeleteFunc(slices.Clone(contents.Fields), isSecret)
	}
	if artifact.OwnsDirectory {
		own := model.Relative(s.Dir, artifact.Abs())
		isOwn := func(path string) bool { return path == own }
		contents.Files = slices.DeleteFunc(s.filesBelow(filepath.Dir(artifact.Abs())), isOwn)
		slices.Sort(contents.Files)
	}
	return contents, err
}

func (s *State) fields(artifact checks.Artifact) ([]front.Value, error) {
	if artifact.Anchor != "" {
		result := s.Result(artifact.Source, artifact.Root)
		return fieldsOfPart(result.Source(), result.View(), artifact), nil
	}
	data, err := model.ReadFile(s.Disk, artifact.Abs())
	switch strings.ToLower(filepath.Ext(artifact.Path)) {
	case ".yaml", ".yml", ".json":
		return front.LenientYAML.Parse(data).Members(), err
	}
	return front.LenientMarkdown.Parse(data).Members(), err
}

func fieldsOfPart(source *checks.Source, view checks.View, part checks.Artifact) []front.Value {
	if source.Fields == nil {
		return nil
	}
	return source.Fields(view, part)
}

// filesBelow follows no link to a directory, and passes over what cannot be listed.
func (s *State) filesBelow(dir string) []string {
	var files []string
	entries, _ := s.Disk.List(dir)
	for _, entry := range entries {
		switch abs := filepath.Join(dir, entry.Name); {
		case entry.Name == ".git":
		case entry.IsDir() && !entry.Link:
			files = append(files, s.filesBelow(abs)...)
		default:
			files = append(files, model.Relative(s.Dir, abs))
		}
	}
	return files
}
