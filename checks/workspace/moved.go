package workspace

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/markdown"
	"brainwatch/model/parallel"
)

// Moved is what the move of an artifact came to. Its places are as they lay before.
type Moved struct {
	// Artifact is as it is afterwards.
	Artifact checks.Artifact
	Edits    []Location
	// Mentions hold the old path, or the old title of a part of a file, and could not be respelt safely.
	Mentions []Location
}

// A Location is a line of a file, whose path is absolute.
type Location struct {
	Path string
	Line int
}

func compareLocations(a, b Location) int {
	return cmp.Or(model.ComparePaths(a.Path, b.Path), cmp.Compare(a.Line, b.Line))
}

func (p *planner) describeMove(draft *checks.Draft, was, is checks.Artifact, from string) *Moved {
	moved := &Moved{Artifact: is, Edits: editedLines(draft.Change())}
	var names []string
	switch {
	case was.Abs() != is.Abs():
		names = append(names, regexp.QuoteMeta(model.Relative(p.w.Dir(), draft.View().Abs(from))))
		if strings.Contains(from, "/") {
			names = append(names, regexp.QuoteMeta(from))
		}
	case was.Anchor != "" && was.Title != is.Title:
		names = append(names, regexp.QuoteMeta(was.Title))
	default:
		return moved
	}
	oldName := regexp.MustCompile(`(^|[^\w.-])(` + strings.Join(names, "|") + `)($|[^\w.-]|\.($|\s))`)
	files := p.references().Files()
	found := make([][]Location, len(files))
	parallel.Each(len(files), func(i int) { found[i] = linesWith(p.files, files[i], oldName) })
	moved.Mentions = slices.DeleteFunc(slices.Concat(found...), func(mention Location) bool {
		_, edited := slices.BinarySearchFunc(moved.Edits, mention, compareLocations)
		return edited
	})
	return moved
}

func linesWith(disk model.Disk, file string, pattern *regexp.Regexp) []Location {
	data, _ := disk.Read(file, nil) // what cannot be read mentions nothing
	var found []Location
	for line := range markdown.Lines(data) {
		if pattern.Match(line.Text) {
			found = append(found, Location{file, line.Number})
		}
	}
	return found
}

// editedLines returns the lines that a change rewrites or removes, or before which it adds some.
func editedLines(change model.Change) []Location {
	var edited []Location
	for _, edit := range change.Edits {
		if !edit.Before.Exists {
			continue
		}
		before := edit.Before.Data
		for _, hunk := range udiff.Lines(string(before), string(edit.After.Data)) {
			first := 1 + bytes.Count(before[:hunk.Start], []byte("\n"))
			more := bytes.Count(bytes.TrimSuffix(before[hunk.Start:hunk.End], []byte("\n")), []byte("\n"))
			for line := first; line <= first+more; line++ {
				edited = append(edited, Location{edit.Path, line})
			}
		}
	}
	slices.SortFunc(edited, compareLocations)
	return slices.Compact(edited)
}

// reportUnfollowed names each reference that a move left as it was.
func (p *planner) reportUnfollowed() {
	var left []Location
	for _, reference := range p.unfollowed {
		left = append(left, Location{reference.File, reference.Line})
	}
	if moved := p.plan.Moved; moved != nil {
		left = append(left, moved.Mentions...)
	}
	slices.SortFunc(left, compareLocations)
	left = slices.Compact(left)
	if moved := p.plan.Moved; moved != nil {
		moved.Mentions = left
	}
	var places []string
	for _, mention := range left {
		places = append(places, fmt.Sprintf("%s:%d", p.w.State().Show(mention.Path), mention.Line))
	}
	if len(places) > 0 {
		p.plan.Remarks = append(p.plan.Remarks, "the old name is still mentioned in "+checks.Some(places))
	}
}
