package views

import (
	"time"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/model/dates"
)

// A Match is an artifact in JSON.
type Match struct {
	ID      string  `json:"id"`
	Type    string  `json:"type"`
	Status  *string `json:"status"`
	Author  *string `json:"author"`
	Created *string `json:"created"`
	Path    string  `json:"path"`
	Title   *string `json:"title"`
}

// NewMatch describes an artifact.
func NewMatch(artifact checks.Artifact) Match {
	return Match{
		ID: artifact.ID, Type: artifact.Type, Status: OrNull(artifact.Status), Author: OrNull(artifact.Author),
		Created: OrNull(dayOrTime(artifact.Created)), Path: artifact.Path, Title: OrNull(artifact.Title),
	}
}

func dayOrTime(at time.Time) string {
	switch {
	case at.IsZero():
		return ""
	case at.Equal(at.Truncate(24 * time.Hour)):
		return dates.FormatDay(at)
	}
	return dates.Format(at)
}

// Matches is the answer to a search.
type Matches struct {
	Count   int     `json:"count"`
	Matches []Match `json:"matches"`
}

// NewMatches lists hits.
func NewMatches(hits []workspace.Hit) Matches {
	return Matches{len(hits), Each(hits, func(hit workspace.Hit) Match { return NewMatch(hit.Artifact) })}
}

// TitleOf is what to show for an artifact's title.
func TitleOf(artifact checks.Artifact) string {
	if artifact.Sealed {
		return "(sealed)"
	}
	return artifact.Title
}

// An Edge is an edge in JSON.
type Edge struct {
	FromID   string `json:"from_id"`
	ToID     string `json:"to_id"`
	Kind     string `json:"kind"`
	Neighbor *Match `json:"neighbor"`
}

// Edges is the answer about an artifact's edges.
type Edges struct {
	ID    string `json:"id"`
	Count int    `json:"count"`
	Edges []Edge `json:"edges"`
}

// NewEdges lists the edges around an artifact.
func NewEdges(centre checks.Artifact, spokes []workspace.Spoke) Edges {
	return Edges{centre.ID, len(spokes), Each(spokes, func(spoke workspace.Spoke) Edge {
		edge := Edge{FromID: spoke.Hub.ID, ToID: spoke.NeighbourID(), Kind: spoke.Kind}
		if spoke.Direction == checks.Incoming {
			edge.FromID, edge.ToID = edge.ToID, edge.FromID
		}
		if spoke.Neighbour != nil {
			edge.Neighbor = new(NewMatch(*spoke.Neighbour))
		}
		return edge
	})}
}

// EdgeTable lists the edges around an artifact for a person.
func EdgeTable(centre checks.Artifact, spokes []workspace.Spoke) string {
	if len(spokes) == 0 {
		return Clean(centre.ID) + " has no such edges.\n"
	}
	return Table(nil, Each(spokes, func(spoke workspace.Spoke) []string {
		arrow := spoke.Kind + " →"
		if spoke.Direction == checks.Incoming {
			arrow = "← " + spoke.Kind
		}
		row := []string{spoke.Hub.ID, arrow, spoke.NeighbourID()}
		switch neighbour := spoke.Neighbour; {
		case neighbour != nil:
			return append(row, neighbour.Type, neighbour.Status, TitleOf(*neighbour))
		case spoke.External:
			return append(row, "(external)")
		}
		return append(row, "(dangling)")
	}))
}
