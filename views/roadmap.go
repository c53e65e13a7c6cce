package views

import (
	"cmp"
	"strings"

	"brainwatch/checks/layer"
)

// Roadmap shows the milestones in order, and marks the two at hand.
func Roadmap(roadmap layer.Roadmap) string {
	if len(roadmap.Milestones) == 0 {
		return "The layer has no milestones.\n"
	}
	rows := Each(roadmap.Milestones, func(m layer.RoadmapEntry) []string {
		title := m.Title
		switch m.ID {
		case orEmpty(roadmap.Now):
			title += " (now)"
		case orEmpty(roadmap.Next):
			title += " (next)"
		}
		return []string{m.ID, cmp.Or(orEmpty(m.Version), "—"), string(m.Status), strings.Join(m.BlockedBy, ", "), title}
	})
	return Table([]string{"MILESTONE", "VERSION", "STATUS", "BLOCKED BY", "TITLE"}, rows)
}
