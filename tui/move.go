package tui

import (
	tea "github.com/charmbracelet/bubbletea"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
)

// whyNotMove goes by what the source can do at all, since listing an artifact's actions may read files.
func whyNotMove(d *dashboard) string {
	artifact := d.selectedOrZero().artifact
	if artifact == nil {
		return needsArtifact(d)
	}
	root := d.state.Result(artifact.Source, artifact.Root)
	if root == nil || root.Source().Relocate == nil || artifact.Incidental {
		return cannotMove(*artifact)
	}
	return ""
}

func cannotMove(artifact checks.Artifact) string {
	return "This " + artifact.Type + " cannot be moved or renamed."
}

func moveHint(d *dashboard) hint {
	return hintIf(d.current().selected().artifact != nil && !d.inOverlay(), "move", common)
}

// move asks for the new id or path of the selected artifact, and shows the diff.
func (d *dashboard) move() tea.Cmd {
	return d.withArtifact(func(d *dashboard, artifact checks.Artifact) tea.Cmd {
		state := d.state
		return d.await(func() (event, string) {
			moves := ofKind(state.ActionsOn(artifact), checks.MoveKind)
			if len(moves) == 0 {
				return nil, cannotMove(artifact)
			}
			return formOn(artifact, moves[0], "Move "+artifact.ID+"?").fillIn, ""
		})
	})
}

// followMove keeps the selection and the graph's trail on an artifact that has a new id or place.
func (d *dashboard) followMove(plan workspace.Plan) {
	moved := &plan.Moved.Artifact
	for i, step := range d.graph.trail {
		was := step.artifact
		isInFile := plan.Change.Destination(was.Abs()) == moved.Abs() && was.Type == moved.Type
		if isInFile && (was.Anchor == "" || was.Line == moved.Line) {
			d.graph.trail[i].artifact = moved
			d.graph.refocus()
		}
	}
	l := d.panes[d.active]
	l.movedTo = &moved.Ref
	l.selectMoved() // the new rows may have come before the write's result
}

func (l *list) selectMoved() {
	if l.movedTo == nil {
		return
	}
	for position := range l.shown {
		if artifact := l.at(position).artifact; artifact != nil && artifact.Ref == *l.movedTo {
			l.cursor = position
			l.movedTo = nil
			return
		}
	}
}
