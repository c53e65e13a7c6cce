package instructions

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"brainwatch/checks"
	"brainwatch/model/instructions"
)

// The kinds of edge that no reference gives.
const (
	aliasesEdge   = "aliases"
	extendsEdge   = "extends"
	appliesToEdge = "applies-to"
)

var edgeKinds = map[instructions.ReferenceKind]string{
	instructions.Import: "imports", instructions.Link: "links", instructions.Path: "cites",
}

// edges serves instructions, and the other files and symbolic links at which their edges end.
func edges(view checks.View, artifact checks.Artifact) []checks.Edge {
	file := documentAt(view, artifact.Path)
	switch {
	case file == nil:
		return edgesInto(view, []string{artifact.Path})
	case file.Path != artifact.Path:
		return []checks.Edge{edgeTo(artifactOf(view, file), aliasesEdge, checks.Outgoing, 0)}
	}
	found := slices.Concat(edgesFrom(view, file), edgesInto(view, append([]string{file.Path}, file.Aliases...)))
	for _, alias := range file.Aliases {
		found = append(found, edgeTo(otherArtifact(view, alias, "symlink"), aliasesEdge, checks.Incoming, 0))
	}
	if file.Kind == instructions.Memory {
		for _, other := range checks.Find[*instructions.Document](view, instructions.KindKey(instructions.Memory)) {
			if slices.Contains(extendedBy(view, other), file) {
				found = append(found, edgeTo(artifactOf(view, other), extendsEdge, checks.Incoming, 0))
			}
		}
	}
	return found
}

func edgeTo(neighbour checks.Artifact, kind string, direction checks.Direction, line int) checks.Edge {
	return checks.Edge{Kind: kind, Direction: direction, Neighbour: &neighbour, Line: line}
}

func otherArtifact(view checks.View, at, kind string) checks.Artifact {
	return checks.Artifact{Ref: view.Ref(at), ID: at, Type: kind, Incidental: true}
}

func neighbourAt(view checks.View, at string) checks.Artifact {
	switch file := documentAt(view, at); {
	case file != nil:
		return artifactOf(view, file)
	case view.Entry(at).IsDir():
		return otherArtifact(view, at, "directory")
	}
	return otherArtifact(view, at, "file")
}

// leadsTo is the path that a mention names, or "".
func (m mention) leadsTo(view checks.View) string {
	if at, exists := m.existing(view); exists {
		return at.path
	}
	return m.onlyMatch(view)
}

// edgesFrom gives one edge of a kind to each target, at the first line that names it.
func edgesFrom(view checks.View, file *instructions.Document) []checks.Edge {
	var found []checks.Edge
	seen := map[[2]string]bool{}
	add := func(edge checks.Edge) {
		if key := [2]string{edge.Kind, edge.NeighbourID()}; !seen[key] && edge.NeighbourID() != file.Path {
			seen[key] = true
			found = append(found, edge)
		}
	}
	for _, m := range mentionsIn(file) {
		if at := m.leadsTo(view); at != "" {
			add(edgeTo(neighbourAt(view, at), edgeKinds[m.Kind], checks.Outgoing, m.Line))
		} else if m.Kind != instructions.Path && m.isJudged() && !m.Example && !m.mayBeAbsent(view) {
			add(checks.Edge{Kind: edgeKinds[m.Kind], Direction: checks.Outgoing, Target: m.Text, Line: m.Line})
		}
	}
	for _, parent := range extendedBy(view, file) {
		add(edgeTo(artifactOf(view, parent), extendsEdge, checks.Outgoing, 0))
	}
	for _, at := range appliedTo(view, file) {
		add(edgeTo(neighbourAt(view, at), appliesToEdge, checks.Outgoing, file.GlobsLine))
	}
	return found
}

// edgesInto returns the references and the rules that reach a file by any of its names. The first is the real one.
func edgesInto(view checks.View, names []string) []checks.Edge {
	var found []checks.Edge
	seen := map[[2]string]bool{}
	add := func(from *instructions.Document, kind string, line int) {
		if key := [2]string{kind, from.Path}; !seen[key] && from.Path != names[0] {
			seen[key] = true
			found = append(found, edgeTo(artifactOf(view, from), kind, checks.Incoming, line))
		}
	}
	for _, name := range names {
		for _, from := range checks.Find[*instructions.Document](view, instructions.MentionKey(name)) {
			for _, m := range mentionsIn(from) {
				if path.Base(m.Target) == path.Base(name) && slices.Contains(names, m.leadsTo(view)) {
					add(from, edgeKinds[m.Kind], m.Line)
				}
			}
		}
		for _, rule := range checks.Find[*instructions.Document](view, instructions.KindKey(instructions.Rule)) {
			if !view.Entry(name).IsDir() && appliesTo(rule, name) {
				add(rule, appliesToEdge, rule.GlobsLine)
			}
		}
	}
	return found
}

// extendedBy returns, for each name of a memory file, the nearest file of that name above it.
func extendedBy(view checks.View, file *instructions.Document) []*instructions.Document {
	var parents []*instructions.Document
	for _, place := range file.Places {
		for dir := path.Dir(place.Path); place.Kind == instructions.Memory && dir != "."; {
			dir = path.Dir(dir)
			parent := documentAt(view, path.Join(dir, path.Base(place.Path)))
			if parent != nil && parent != file && parent.Kind == instructions.Memory {
				parents = append(parents, parent)
				break
			}
		}
	}
	return parents
}

// appliedTo returns the files that a rule's globs match.
func appliedTo(view checks.View, rule *instructions.Document) []string {
	if len(rule.Globs) == 0 {
		return nil
	}
	var files []string
	for at := range filesBelow(view, rule.Base) {
		if appliesTo(rule, at) {
			files = append(files, at)
		}
	}
	return files
}

func appliesTo(rule *instructions.Document, at string) bool {
	below, inside := strings.CutPrefix(at, rule.Base+"/")
	return (inside || rule.Base == ".") && slices.ContainsFunc(rule.Globs, func(glob string) bool {
		matched, _ := doublestar.Match(strings.TrimLeft(strings.TrimPrefix(glob, "./"), "/"), below)
		return matched
	})
}
