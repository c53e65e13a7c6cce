package workspace

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model/git"
)

// Edges returns the edges at an artifact over all sources: outgoing first, then by kind and id.
func (s *State) Edges(artifact checks.Artifact) []checks.Edge {
	// Each source that reads the file has an artifact of its own for it.
	aliases := []checks.Artifact{artifact}
	if artifact.Anchor == "" {
		for _, other := range s.ArtifactsAt(artifact.Abs()) {
			if other.Anchor == "" && other.Ref != artifact.Ref {
				aliases = append(aliases, other)
			}
		}
	}
	var edges []checks.Edge
	for _, alias := range aliases {
		if result := s.Result(alias.Source, alias.Root); result != nil && result.Source().Edges != nil {
			edges = append(edges, result.Source().Edges(result.View(), alias)...)
		}
	}
	for i, edge := range edges {
		if edge.Neighbour != nil && edge.Neighbour.Incidental {
			if known := s.ArtifactsAt(edge.Neighbour.Abs()); len(known) > 0 && known[0].Anchor == "" {
				edges[i].Neighbour = &known[0]
			}
		}
	}
	slices.SortStableFunc(edges, func(a, b checks.Edge) int {
		return cmp.Or(
			strings.Compare(string(b.Direction), string(a.Direction)),
			strings.Compare(a.Kind, b.Kind),
			strings.Compare(a.NeighbourID(), b.NeighbourID()),
			cmp.Compare(a.Line, b.Line),
		)
	})
	return edges
}

// An EdgeFilter narrows edges; an empty field passes all.
type EdgeFilter struct {
	Kind      string
	Direction checks.Direction
}

// NewEdgeFilter reads a direction as a person gives it.
func NewEdgeFilter(kind, direction string) (EdgeFilter, error) {
	switch wanted := checks.Direction(direction); wanted {
	case "", "both":
		return EdgeFilter{Kind: kind}, nil
	case checks.Outgoing, checks.Incoming:
		return EdgeFilter{Kind: kind, Direction: wanted}, nil
	}
	return EdgeFilter{}, fmt.Errorf(`the direction is "outgoing", "incoming" or "both", not %q`, direction)
}

func (f EdgeFilter) apply(edges []checks.Edge) []checks.Edge {
	return slices.DeleteFunc(edges, func(edge checks.Edge) bool {
		return f.Kind != "" && edge.Kind != f.Kind || f.Direction != "" && edge.Direction != f.Direction
	})
}

// A Spoke is an edge with the artifact from which it was reached.
type Spoke struct {
	Hub checks.Artifact
	checks.Edge
}

// Neighbourhood returns each edge within depth steps of an artifact once, the nearest first.
func (s *State) Neighbourhood(centre checks.Artifact, filter EdgeFilter, depth int) []Spoke {
	type identity struct {
		from, to     checks.Ref
		kind, target string
		line         int
	}
	var spokes []Spoke
	seen, drawn := map[checks.Ref]bool{centre.Ref: true}, map[identity]checks.Ref{}
	for level := []checks.Artifact{centre}; depth > 0 && len(level) > 0; depth-- {
		var next []checks.Artifact
		for _, hub := range level {
			for _, edge := range filter.apply(s.Edges(hub)) {
				id := identity{from: hub.Ref, kind: edge.Kind, target: edge.Target, line: edge.Line}
				if edge.Neighbour != nil {
					id.to, id.target = edge.Neighbour.Ref, ""
					if !seen[id.to] {
						seen[id.to] = true
						next = append(next, *edge.Neighbour)
					}
				}
				if edge.Direction == checks.Incoming {
					id.from, id.to = id.to, id.from
				}
				if by, known := drawn[id]; !known || by == hub.Ref {
					drawn[id] = hub.Ref
					spokes = append(spokes, Spoke{hub, edge})
				}
			}
		}
		level = next
	}
	return spokes
}

// Touched returns the named artifacts, those in files that differ from a
// revision, and the direct neighbours of both. It is nil when neither is given.
func (s *State) Touched(names []string, revision string) ([]checks.Artifact, error) {
	if len(names) == 0 && revision == "" {
		return nil, nil
	}
	var pivots []checks.Artifact
	for _, name := range names {
		artifact, err := s.Resolve(name)
		if err != nil {
			return nil, err
		}
		pivots = append(pivots, artifact)
	}
	if revision != "" {
		changed, err := git.Changed(s.Dir, revision)
		if err != nil {
			return nil, fmt.Errorf("the files that differ from %s: %w", revision, err)
		}
		for _, path := range changed {
			pivots = append(pivots, s.ArtifactsAt(path)...)
		}
	}
	return s.around(pivots), nil
}

func (s *State) around(pivots []checks.Artifact) []checks.Artifact {
	around, seen := []checks.Artifact{}, map[checks.Ref]bool{}
	add := func(artifact *checks.Artifact) {
		if artifact != nil && !artifact.Incidental && !seen[artifact.Ref] {
			seen[artifact.Ref] = true
			around = append(around, *artifact)
		}
	}
	for _, pivot := range pivots {
		add(&pivot)
		for _, edge := range s.Edges(pivot) {
			add(edge.Neighbour)
		}
	}
	slices.SortStableFunc(around, func(a, b checks.Artifact) int { return strings.Compare(a.ID, b.ID) })
	return around
}
