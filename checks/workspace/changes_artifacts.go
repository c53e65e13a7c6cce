package workspace

import (
	"cmp"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/markdown"
)

// A ChangeKind says what became of an artifact.
type ChangeKind string

// The kinds of change. An artifact has the first that fits.
const (
	ArtifactAdded   ChangeKind = "added"
	ArtifactRemoved ChangeKind = "removed"
	ArtifactMoved   ChangeKind = "moved"
	ArtifactStatus  ChangeKind = "status"
	ArtifactEdited  ChangeKind = "edited"
)

// An ArtifactChange is one artifact that differs between the sides. It is named as it is now, or else as it was.
type ArtifactChange struct {
	ID     string `json:"id"`
	Source string `json:"source"`
	Type   string `json:"type"`
	// Path is from the workspace.
	Path   string     `json:"path"`
	Change ChangeKind `json:"change"`
	// From and To are the paths of a move (a record's ids), or the statuses.
	From *string `json:"from"`
	To   *string `json:"to"`
	// Before is nil for an added artifact, and After for a removed one.
	Before *checks.Artifact `json:"-"`
	After  *checks.Artifact `json:"-"`
}

func (c *Comparison) changedArtifacts() []ArtifactChange {
	pairs := c.pairArtifacts()
	differs := c.textDiffers()
	var changes []ArtifactChange
	for _, pair := range pairs {
		if change, changed := c.classify(pair, differs); changed {
			changes = append(changes, change)
		}
	}
	if len(changes) == 0 {
		return nil
	}
	generated := map[string]bool{}
	for _, file := range slices.Concat(c.Before.Generated(), c.After.Generated()) {
		generated[model.Relative(c.After.Dir, file.Abs())] = true
	}
	changes = slices.DeleteFunc(changes, func(change ArtifactChange) bool { return generated[change.Path] })
	slices.SortStableFunc(changes, func(a, b ArtifactChange) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), strings.Compare(a.ID, b.ID))
	})
	return changes
}

// An artifactPair is one artifact on both sides. It is nil on a side that lacks it.
type artifactPair struct{ before, after *checks.Artifact }

func (c *Comparison) classify(pair artifactPair, differs func(artifactPair) bool) (ArtifactChange, bool) {
	before, after := pair.before, pair.after
	change := ArtifactChange{Before: before, After: after}
	switch {
	case before == nil:
		change.Change = ArtifactAdded
	case after == nil:
		change.Change = ArtifactRemoved
	case before.Anchor != after.Anchor || before.Abs() != after.Abs():
		change.Change, change.From, change.To = ArtifactMoved, new(c.placeOf(before)), new(c.placeOf(after))
	case before.Status != after.Status:
		change.Change, change.From, change.To = ArtifactStatus, statusOrNil(before), statusOrNil(after)
	case differs(pair):
		change.Change = ArtifactEdited
	default:
		return change, false
	}
	named := cmp.Or(after, before)
	change.ID, change.Source, change.Type = named.ID, named.Source, named.Type
	change.Path = model.Relative(c.After.Dir, named.Abs())
	return change, true
}

func (c *Comparison) placeOf(artifact *checks.Artifact) string {
	if artifact.Anchor != "" {
		return artifact.ID
	}
	return model.Relative(c.After.Dir, artifact.Abs())
}

func statusOrNil(artifact *checks.Artifact) *string {
	if artifact.Status == "" {
		return nil
	}
	return &artifact.Status
}

// textDiffers returns a test of whether an artifact that stayed in place reads otherwise.
// Line ends and a BOM make no difference, and neither does where in its file a record stands.
func (c *Comparison) textDiffers() func(artifactPair) bool {
	touched := c.touchedFiles()
	before, after := lineCache{disk: c.Before.Disk}, lineCache{disk: c.After.Disk}
	return func(pair artifactPair) bool {
		return touched[pair.after.Abs()] && !slices.Equal(before.of(pair.before), after.of(pair.after))
	}
}

// touchedFiles is the set of absolute paths that differ, on either side.
func (c *Comparison) touchedFiles() map[string]bool {
	touched := map[string]bool{}
	for _, file := range c.Files {
		touched[file.From], touched[file.To] = true, true
	}
	return touched
}

// A lineCache keeps the file that was read last, since the records of a file are asked for in a row.
type lineCache struct {
	disk  model.Disk
	path  string
	lines []string
}

func (l *lineCache) of(artifact *checks.Artifact) []string {
	if l.path != artifact.Abs() {
		l.path, l.lines = artifact.Abs(), readLines(l.disk, artifact.Abs())
	}
	if artifact.EndLine == 0 {
		return l.lines
	}
	end := min(artifact.EndLine, len(l.lines))
	own := l.lines[min(artifact.Line-1, end):end]
	for len(own) > 0 && strings.TrimSpace(own[len(own)-1]) == "" {
		own = own[:len(own)-1]
	}
	return own
}

// readLines gives nothing for a file that is absent or cannot be read; the latter has a finding.
func readLines(disk model.Disk, path string) []string {
	data, _ := model.ReadFile(disk, path)
	var lines []string
	for line := range markdown.Lines(data) {
		lines = append(lines, string(line.Text))
	}
	return lines
}
