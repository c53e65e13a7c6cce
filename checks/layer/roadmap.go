package layer

import (
	"regexp"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model/markdown"
)

// A Roadmap is the milestones in the order in which they can be reached.
type Roadmap struct {
	Milestones []RoadmapEntry `json:"milestones"`
	// Now is the first unfinished milestone that nothing gates, and Next the first other unfinished one.
	Now  *string `json:"now"`
	Next *string `json:"next"`
}

// A RoadmapEntry is one milestone.
type RoadmapEntry struct {
	ID        string   `json:"id"`
	Version   *string  `json:"version"`
	Title     string   `json:"title"`
	Status    Status   `json:"status"`
	BlockedBy []string `json:"blocked_by"`
}

// Roadmap orders the milestones by their depth in the graph, their order and their id.
func (p *Plan) Roadmap() Roadmap {
	roadmap := Roadmap{Milestones: []RoadmapEntry{}}
	for _, m := range p.milestonesInOrder() {
		entry := RoadmapEntry{ID: m.ID, Title: m.Title, Status: m.Status, BlockedBy: m.gates()}
		if version := m.version(); version != "" {
			entry.Version = &version
		}
		roadmap.Milestones = append(roadmap.Milestones, entry)
		switch {
		case roadmap.Now == nil && m.isOpen():
			roadmap.Now = &m.ID
		case roadmap.Next == nil && (m.isOpen() || m.gated):
			roadmap.Next = &m.ID
		}
	}
	return roadmap
}

func (m *Milestone) version() string { return m.document.Text("version") }

func (m *Milestone) gates() []string {
	gates := []string{}
	if !m.gated {
		return gates
	}
	for _, need := range m.needs {
		if need.Status != Done {
			gates = append(gates, need.ID)
		}
	}
	gates = append(gates, unnamed(m.document, "depends_on")...)
	slices.Sort(gates)
	return slices.Compact(gates)
}

const readme = "README.md"

var oneRoadmap = checks.Rule{
	Code:     "L-24",
	Severity: checks.Error,
	Summary:  "the roadmap in README.md has other versions than the milestones",
	Why:      "Readers trust the README, and the work follows the milestones.",
	Repair:   "Make the table's versions those of `brainwatch plan roadmap`, or remove the table.",
	Example: checks.Example{
		File:  readme,
		Wrong: "## Roadmap\n| 0.2 | Sending |",
		Right: "## Roadmap\n| 0.1 | Sending |",
	},
	Check: checks.OnRoot(func(pass *checks.Pass) {
		data, _ := pass.Read(readme) // without one there is no second roadmap
		if rows := roadmapRows(data); len(rows) > 0 {
			compareRoadmap(pass, rows)
		}
	}),
}

func compareRoadmap(pass *checks.Pass, rows []roadmapRow) {
	plan, planned, listed := PlanOf(pass.View), map[string]bool{}, map[string]bool{}
	for _, row := range rows {
		listed[row.version] = true
	}
	var leftOut []string
	for _, m := range plan.milestonesInOrder() {
		version := m.version()
		if version == "" || planned[version] {
			continue
		}
		planned[version] = true
		if !listed[version] {
			leftOut = append(leftOut, version)
		}
	}
	if len(leftOut) > 0 {
		pass.ReportAt(readme, rows[0].heading, "this roadmap leaves out %s", checks.Some(leftOut)).About("left out")
	}
	someUnread := len(plan.milestones) > len(plan.Milestones) // such a milestone may have any version
	if len(planned) == 0 || someUnread {
		return
	}
	for _, row := range rows {
		if !planned[row.version] {
			pass.ReportAt(readme, row.line, "no milestone has the version %s", row.version).About(row.version)
		}
	}
}

// A roadmapRow is a table row that starts with a version, with the line of the heading above it.
type roadmapRow struct {
	version       string
	line, heading int
}

var versionCell = regexp.MustCompile(`^ {0,3}\|\s*(?:\*\*|__)?([\d.]*\d[\d.]*)(?:\*\*|__)?\s*\|`)

func roadmapRows(data []byte) []roadmapRow {
	var rows []roadmapRow
	heading := 0
	for line, region := range markdown.Regions(data, markdown.Start{}) {
		title, isHeading := strings.CutPrefix(string(line.Text), "## ")
		switch {
		case region.Inert():
		case isHeading && strings.EqualFold(strings.Trim(title, " \t#"), "Roadmap"):
			heading = line.Number
		case isHeading:
			heading = 0
		case heading > 0:
			if cell := versionCell.FindSubmatch(line.Text); cell != nil {
				rows = append(rows, roadmapRow{string(cell[1]), line.Number, heading})
			}
		}
	}
	return rows
}
