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
	if d.current().selected().menu != nil {
		return hint{"finish", primary}
	}
	artifact := d.current().selected().artifact
	return hintIf(artifact != nil && artifact.Status != "" && !d.inOverlay(), "status", common)
}

func whyNotStatus(d *dashboard) string {
	if d.selectedOrZero().menu != nil {
		return ""
	}
	return needsArtifact(d)
}

func (d *dashboard) changeStatus() tea.Cmd {
	if menu := d.selectedOrZero().menu; menu != nil {
		return menu(d)
	}
	return d.withArtifact(func(d *dashboard, artifact checks.Artifact) tea.Cmd { return d.open(statusMenu(artifact)) })
}

// statusMenu lists every legal status with its pre-flight, and every key that can be set.
func statusMenu(artifact checks.Artifact) *list {
	title := fmt.Sprintf("%s is %s; move it to", artifact.ID, cmp.Or(artifact.Status, "without a status"))
	return &list{title: title, build: func(r request) content {
		built := content{empty: "This " + artifact.Type + " has no move from here."}
		actions := r.state.ActionsOn(artifact)
		for _, action := range ofKind(actions, checks.TransitionKind) {
			wanted := checks.Request{To: action.Argument}
			built.items = append(built.items, statusItem(r.workspace, artifact, actions, wanted))
		}
		for i, action := range ofKind(actions, checks.SetKind) {
			if i == 0 {
				built.items = append(built.items, heading("or change"))
			}
			built.items = append(built.items, settingItem(artifact, action))
		}
		return built
	}}
}

// outcomeMenu lists the statuses that a proposal leaves a person to choose from.
func outcomeMenu(offer workspace.Offer) *list {
	artifact := offer.Artifact
	return &list{title: "Which outcome for " + artifact.ID + "?", build: func(r request) content {
		actions := r.state.ActionsOn(artifact)
		return content{items: views.Each(outcomesOf(offer), func(wanted checks.Request) item {
			return statusItem(r.workspace, artifact, actions, wanted)
		})}
	}}
}

// statusForm also takes a status that is not among the actions, whose pre-flight then says why.
func statusForm(artifact checks.Artifact, actions []checks.Action, wanted checks.Request) form {
	action := checks.StatusAction(artifact.Ref, checks.Move{To: wanted.To})
	for _, offered := range ofKind(actions, checks.TransitionKind) {
		if offered.Argument == wanted.To {
			action = offered
		}
	}
	f := formOn(artifact, action, fmt.Sprintf("Move %s to %s?", artifact.ID, wanted.To))
	f.values = wanted.Values
	return f
}

func isRequired(input checks.Input) bool { return input.Required }

func nameOutcome(outcome checks.Request) string {
	if successor := outcome.Values[checks.SuccessorInput]; successor != "" {
		return outcome.To + " by " + successor
	}
	return outcome.To
}

func statusItem(w *workspace.Workspace, artifact checks.Artifact, actions []checks.Action, wanted checks.Request) item {
	f := statusForm(artifact, actions, wanted)
	plan, err := w.Preview(f.job())
	isGiven := func(input checks.Input) bool { return f.values[input.Name] != "" }
	asks := slices.DeleteFunc(slices.Clone(f.action.Inputs), isGiven)
	needsInput := slices.ContainsFunc(asks, isRequired) && len(plan.Checks) > 0 && plan.Checks[0].LacksInput

	row := item{key: "move " + nameOutcome(wanted), file: artifact.Abs(), follow: pressApply}
	row.Row = screen.Row{Sign: checks.Tag{Text: "✓", Tone: checks.Good}, Title: nameOutcome(wanted)}
	verdict := checks.Tag{Text: "allowed", Tone: checks.Good}
	switch {
	case err != nil && !needsInput:
		verdict = checks.Tag{Text: "blocked", Tone: checks.Bad}
		row.Sign = screen.SeverityMark(checks.Error)
		row.follow = nil
		asks = nil
	case err == nil && len(plan.Checks[0].Warnings) > 0:
		verdict = checks.Tag{Text: "warns", Tone: checks.Attention}
		row.Sign = screen.SeverityMark(checks.Warning)
	}
	if len(asks) > 0 {
		names := views.Each(asks, func(input checks.Input) string { return input.Name })
		verdict.Text = "asks: " + strings.Join(names, ", ")
		row.verb, row.act = "go on", f.fillIn
	}
	row.Tags = []checks.Tag{verdict}
	row.detail = func(p *page) {
		p.title = statusChange(artifact, wanted.To)
		for _, input := range asks {
			p.labelled(checks.Active, "asks", input.Prompt)
		}
		if !needsInput {
			p.showPlan(f.job(), "apply", plan, err)
		}
	}
	return row
}

func settingItem(artifact checks.Artifact, action checks.Action) item {
	name := cmp.Or(action.Argument, "several keys")
	row := item{key: "set " + name, file: artifact.Abs(), detail: func(p *page) { p.artifact(artifact) }}
	row.Title = name
	row.Tags = views.Each(action.Inputs, func(input checks.Input) checks.Tag {
		return checks.Tag{Text: cmp.Or(input.Default, "not set"), Tone: checks.Quiet}
	})
	return row.doing("change", formOn(artifact, action, fmt.Sprintf("Set %s of %s?", name, artifact.ID)).fillIn)
}
