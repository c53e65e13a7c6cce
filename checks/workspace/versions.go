package workspace

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/git"
	"brainwatch/model/markdown"
)

// A Version is an artifact as one commit left it.
type Version struct {
	git.Revision
	// Artifact is described as if its file lay where it does today.
	Artifact checks.Artifact
	// Text is its file, or its lines of that. It is empty while the artifact is sealed.
	Text string

	// gist is the first field of a part of a file, by which that is known under another name.
	gist string
}

// A Lineage is the commits of an artifact, newest first.
type Lineage struct {
	Versions []Version
	// Shallow is set where the clone may lack the older ones.
	Shallow bool
}

// Lineage follows an artifact back through git's history and its renames. A part of a file, such as a record, has
// only the commits that changed its own lines or moved it.
func (w *Workspace) Lineage(s *State, artifact checks.Artifact) (Lineage, error) {
	repo, found := git.Find(artifact.Root)
	if !found {
		return Lineage{}, fmt.Errorf("%s is not in a git repository, so it has no history", s.Show(artifact.Abs()))
	}
	revisions, err := w.revisionsOf(repo, artifact)
	if err != nil {
		return Lineage{}, err
	}
	names := make([]string, len(revisions))
	for i, revision := range revisions {
		names[i] = revision.Commit + ":" + revision.Path
	}
	run := func(stdin []byte, args ...string) ([]byte, error) { return git.RunInput(repo.Top, stdin, args...) }
	blobs, err := git.Blobs(run, names)
	if err != nil {
		return Lineage{}, err
	}
	today, err := model.ReadFile(s.Disk, artifact.Abs())
	if err != nil {
		return Lineage{}, err
	}
	lineage := Lineage{Shallow: git.IsShallow(repo.Top)}
	later := s.versionsIn(artifact, today)
	sought, _ := counterpart(Version{Artifact: artifact}, nil, later)
	for i, revision := range revisions {
		earlier := s.versionsIn(artifact, blobs[names[i]])
		version, existed := counterpart(sought, later, earlier)
		if !existed && artifact.Anchor != "" {
			continue // it is not written yet, or this commit is from a branch without it
		} else if !existed {
			version = Version{Artifact: checks.Artifact{Ref: artifact.Ref}, Text: string(blobs[names[i]])}
		}
		version.Revision = revision
		lineage.add(version)
		sought, later = version, earlier
	}
	for i := range lineage.Versions {
		if artifact.Sealed {
			lineage.Versions[i].Text, lineage.Versions[i].Artifact.Title = "", ""
		}
	}
	isWritten := bytes.Contains(bytes.ToLower(today), []byte(strings.ToLower(artifact.Status)))
	if !isWritten && artifact.Anchor == "" && repo == w.repo {
		err = w.deriveStatuses(repo, lineage.Versions)
	}
	return lineage, err
}

// revisionsOf also follows a move that is not committed yet.
func (w *Workspace) revisionsOf(repo git.Repo, artifact checks.Artifact) ([]git.Revision, error) {
	if !git.Installed() {
		return nil, git.ErrMissing
	}
	head := repo.Head()
	if head == "" {
		return nil, nil
	}
	revisions, err := git.Follow(repo.Top, head, model.Relative(repo.Top, artifact.Abs()))
	if err != nil || len(revisions) > 0 || repo != w.repo {
		return revisions, err
	}
	comparison, err := w.Compare(Span{})
	if err != nil {
		return nil, err
	}
	for _, change := range comparison.changedArtifacts() {
		if change.Change == ArtifactMoved && change.After.Ref == artifact.Ref {
			return git.Follow(repo.Top, head, model.Relative(repo.Top, change.Before.Abs()))
		}
	}
	return nil, nil
}

// deriveStatuses is for a status that other files decide too, such as a review's. It reads each commit whole.
func (w *Workspace) deriveStatuses(repo git.Repo, versions []Version) error {
	for i := range versions {
		at, err := w.Compare(Span{Range: versions[i].Commit + ".." + versions[i].Commit})
		if err != nil {
			return err
		}
		versions[i].Artifact.Status = ""
		for _, then := range at.After.ArtifactsAt(filepath.Join(repo.Top, filepath.FromSlash(versions[i].Path))) {
			if then.Source == versions[i].Artifact.Source {
				versions[i].Artifact.Status = then.Status
			}
		}
	}
	return nil
}

// add appends an older version. If that is the same part of a file, the newer commit changed only other parts.
func (l *Lineage) add(older Version) {
	if n := len(l.Versions); n > 0 && older.Artifact.Anchor != "" {
		if newer := l.Versions[n-1]; newer.Text == older.Text && newer.Path == older.Path {
			l.Versions = l.Versions[:n-1]
		}
	}
	l.Versions = append(l.Versions, older)
}

// versionsIn describes an artifact's file as if it held other bytes.
func (s *State) versionsIn(artifact checks.Artifact, data []byte) []Version {
	result := s.Result(artifact.Source, artifact.Root)
	draft := checks.NewDraft(result.View(), s.Now)
	current, err := model.ReadFile(s.Disk, artifact.Abs())
	if err != nil || draft.Replace(artifact.Path, model.Content{Exists: true, Data: current}, data) != nil {
		return nil
	}
	lines := slices.Collect(bytes.Lines(bytes.TrimPrefix(data, []byte(markdown.BOM))))
	var versions []Version
	for _, described := range describeIn(draft, place{result.Source(), result.Dir()}, artifact.Path) {
		version := Version{Artifact: described, Text: string(data)}
		if described.Anchor != "" {
			own := lines[min(described.Line-1, len(lines)):min(described.EndLine, len(lines))]
			version.Text = strings.TrimSpace(string(bytes.Join(own, nil))) + "\n"
			if fields := fieldsOfPart(result.Source(), draft.View(), described); len(fields) > 0 {
				version.gist = fields[0].Text
			}
		}
		versions = append(versions, version)
	}
	return versions
}

// counterpart finds a version among the earlier ones of its file: by its anchor, or else by its gist among those
// whose anchor the later ones have lost.
func counterpart(sought Version, later, earlier []Version) (Version, bool) {
	anchored := func(anchor string) func(Version) bool {
		return func(version Version) bool { return version.Artifact.Anchor == anchor }
	}
	at := slices.IndexFunc(earlier, anchored(sought.Artifact.Anchor))
	if at < 0 && sought.gist != "" {
		at = slices.IndexFunc(earlier, func(version Version) bool {
			return version.gist == sought.gist && !slices.ContainsFunc(later, anchored(version.Artifact.Anchor))
		})
	}
	if at < 0 {
		return sought, false
	}
	return earlier[at], true
}
