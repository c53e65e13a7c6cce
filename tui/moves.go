package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/views"
	"brainwatch/views/screen"
)

func statusHint(d *dashboard) hint {
	artifact := d.current().selected().artifact
	return hintIf(artifact != nil && artifact.Status != "" && !d.inOverlay(), "status", common)
}

func (d *dashboard) changeStatus() tea.Cmd {
	return d.withArtifact(func(d *dashboard, artifact checks.Artifact) tea.Cmd {
		return d.open(movesMenu(fmt.Sprintf("%s is %s; move it to", artifact.ID, cmp.Or(artifact.Status, "without a status")), artifact, nil))
	})
}

// movesMenu lists some outcomes, or else every legal move and every key that can be set, each with its pre-flight.
func movesMenu(title string, artifact checks.Artifact, outcomes []checks.Request) *list {
	return &list{title: title, build: func(r request) content {
		built := content{empty: "This " + artifact.Type + " has no move from here."}
		moves, requests := r.state.Moves(artifact), outcomes
		if requests == nil {
			requests = views.Each(moves, func(move checks.Move) checks.Request { return checks.Request{To: move.To} })
		}
		for _, wanted := range requests {
			built.items = append(built.items, moveItem(r.workspace, artifact, moveTo(moves, wanted.To), wanted))
		}
		for i, input := range r.state.Settable(artifact) {
			if i == 0 && outcomes == nil {
				built.items = append(built.items, heading("or change"))
			}
			if outcomes == nil {
				built.items = append(built.items, settingItem(artifact, input))
			}
		}
		return built
	}}
}

func moveTo(moves []checks.Move, to string) checks.Move {
	if i := slices.IndexFunc(moves, func(move checks.Move) bool { return move.To == to }); i >= 0 {
		return moves[i]
	}
	return checks.Move{To: to}
}

func isRequired(input checks.Input) bool { return input.Required }

func nameOutcome(outcome checks.Request) string {
	if successor := outcome.Values[checks.SuccessorInput]; successor != "" {
		return outcome.To + " by " + successor
	}
	return outcome.To
}

func moveItem(w *workspace.Workspace, artifact checks.Artifact, move checks.Move, wanted checks.Request) item {
	job := workspace.Transition(artifact.Ref, wanted)
	plan, err := w.Preview(job)
	asks := slices.DeleteFunc(slices.Clone(move.Inputs), func(input checks.Input) bool { return wanted.Values[input.Name] != "" })
	needsInput := slices.ContainsFunc(asks, isRequired) && len(plan.Checks) > 0 && plan.Checks[0].LacksInput
	row := item{key: "move " + nameOutcome(wanted), file: artifact.Abs(), follow: pressApply, Row: screen.Row{Title: nameOutcome(wanted)}}
	verdict := checks.Tag{Text: "allowed", Tone: checks.Good}
	switch {
	case err != nil && !needsInput:
		row.Sign, verdict, asks = screen.SeverityMark(checks.Error), checks.Tag{Text: "blocked", Tone: checks.Bad}, nil
		row.follow = nil
	case err == nil && len(plan.Checks[0].Warnings) > 0:
		row.Sign, verdict = screen.SeverityMark(checks.Warning), checks.Tag{Text: "warns", Tone: checks.Attention}
	default:
		row.Sign = checks.Tag{Text: "✓", Tone: checks.Good}
	}
	if len(asks) > 0 {
		verdict.Text = "asks: " + strings.Join(views.Each(asks, func(input checks.Input) string { return input.Name }), ", ")
		row.verb, row.act = "go on", func(d *dashboard) tea.Cmd { return d.completeMove(artifact, move, wanted.Values) }
	}
	row.Tags = []checks.Tag{verdict}
	row.detail = func(p *page) {
		p.title = fmt.Sprintf("%s: %s → %s", artifact.ID, artifact.Status, wanted.To)
		for _, input := range asks {
			p.labelled(checks.Active, "asks", input.Prompt)
		}
		if !needsInput {
			p.showPlan(job, "apply", plan, err)
		}
	}
	return row
}

// completeMove asks for what a move needs, and then shows its diff.
func (d *dashboard) completeMove(artifact checks.Artifact, move checks.Move, given checks.Values) tea.Cmd {
	return d.gather(move.Inputs, given, func(d *dashboard, values checks.Values) tea.Cmd {
		return d.confirm(workspace.Transition(artifact.Ref, checks.Request{To: move.To, Values: values}), fmt.Sprintf("Move %s to %s?", artifact.ID, move.To))
	})
}

func settingItem(artifact checks.Artifact, input checks.Input) item {
	change := func(d *dashboard) tea.Cmd {
		return d.gather([]checks.Input{input}, nil, func(d *dashboard, values checks.Values) tea.Cmd {
			return d.confirm(workspace.Set(artifact.Ref, values), fmt.Sprintf("Set %s of %s?", input.Name, artifact.ID))
		})
	}
	return item{
		Row: screen.Row{Title: input.Name, Tags: []checks.Tag{{Text: cmp.Or(input.Default, "not set"), Tone: checks.Quiet}}},
		key: "set " + input.Name, file: artifact.Abs(), act: change, follow: change, verb: "change", detail: func(p *page) { p.artifact(artifact) },
	}
}
