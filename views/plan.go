package views

import (
	"fmt"
	"strconv"
	"strings"

	"brainwatch/checks/layer"
)

// PlanStatus shows the milestones and the issues.
func PlanStatus(plan *layer.Plan) string {
	if len(plan.Milestones)+len(plan.Issues) == 0 {
		return "The layer has no milestones or issues.\n"
	}
	milestones := Each(plan.Milestones, func(m *layer.Milestone) []string {
		title := m.Title
		if orEmpty(plan.ActiveMilestone) == m.ID {
			title += " (active)"
		}
		return []string{m.ID, string(m.Status), fmt.Sprintf("%d/%d", m.Done, m.Total), title}
	})
	issues := Each(plan.Issues, func(i *layer.Issue) []string {
		wave := "—"
		if i.Wave != nil {
			wave = strconv.Itoa(*i.Wave)
		}
		blockers, lacking := strings.Join(i.BlockedBy, ", "), strings.Join(i.MissingEvidence, ", ")
		return []string{i.ID, string(i.Status), wave, i.Priority, i.Milestone, blockers, lacking, i.Title}
	})
	milestoneHeader := []string{"MILESTONE", "STATUS", "DONE", "TITLE"}
	issueHeader := []string{"ISSUE", "STATUS", "WAVE", "PRIORITY", "MILESTONE", "BLOCKED BY", "LACKS EVIDENCE", "TITLE"}
	return Table(milestoneHeader, milestones) + "\n" + Table(issueHeader, issues)
}

// Waves is the answer of plan waves.
type Waves struct {
	Waves [][]string `json:"waves"`
}

// NewWaves lists the ids in each wave.
func NewWaves(plan *layer.Plan) Waves {
	return Waves{Each(plan.Waves(), func(wave []*layer.Issue) []string {
		return Each(wave, func(issue *layer.Issue) string { return issue.ID })
	})}
}

// Human gives each wave a line.
func (w Waves) Human() string {
	var text strings.Builder
	for number, wave := range w.Waves {
		fmt.Fprintf(&text, "wave %d: %s\n", number, Clean(strings.Join(wave, " ")))
	}
	return text.String()
}

// Next is the answer of plan next.
type Next struct {
	Next *string `json:"next"`

	title string
}

// NewNext names the issue to work on.
func NewNext(plan *layer.Plan) Next {
	if issue := plan.Next(); issue != nil {
		return Next{&issue.ID, issue.Title}
	}
	return Next{}
}

// Human puts the id first, for scripts that cut it out.
func (n Next) Human() string {
	if n.Next == nil {
		return "No issue is READY.\n"
	}
	return Clean(*n.Next+"  "+n.title) + "\n"
}

// A PlanGraph is the issues with an edge from each to those that it depends on.
type PlanGraph struct {
	Nodes []*layer.Issue `json:"nodes"`
	Edges []PlanEdge     `json:"edges"`
}

// A PlanEdge is one dependency.
type PlanEdge struct {
	From string `json:"from"`
	To   string `json:"to"`
	Kind string `json:"kind"`
}

// NewPlanGraph lists the dependencies.
func NewPlanGraph(plan *layer.Plan) PlanGraph {
	graph := PlanGraph{Nodes: plan.Issues, Edges: []PlanEdge{}}
	for _, issue := range plan.Issues {
		for _, need := range issue.DependsOn() {
			graph.Edges = append(graph.Edges, PlanEdge{issue.ID, need, "depends_on"})
		}
	}
	return graph
}

// Draw points the arrows the way that work flows.
func (g PlanGraph) Draw() *Drawing {
	var drawing Drawing
	for _, issue := range g.Nodes {
		drawing.Node(issue.ID, fmt.Sprintf("%s %s (%s)", issue.ID, issue.Title, issue.Status), false)
	}
	for _, edge := range g.Edges {
		drawing.Arrow(drawing.Node(edge.To, edge.To, true), drawing.Node(edge.From, edge.From, true), "")
	}
	return &drawing
}
