package main

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/contracts"
	"brainwatch/checks/layer"
	"brainwatch/checks/review"
	"brainwatch/checks/workspace"
	"brainwatch/internal/setup"
	"brainwatch/tui"
	"brainwatch/views"
)

// dashboardCommands are the forms of the commands that no source lists as an Action. The dashboard cannot
// make them itself, since it knows no source.
func dashboardCommands() []tui.Command {
	return []tui.Command{
		renameForm(), stampForm("start"), stampForm("verify"), stampForm("done"), evidenceForm(),
		reviewStartForm(), setupForm(),
	}
}

func choicesOf(values []string) []checks.Choice {
	return views.Each(values, func(value string) checks.Choice { return checks.Choice{Value: value} })
}

func setupForm() tui.Command {
	return tui.Command{
		Name: "setup", Help: "Connect a coding agent, git's pre-commit hook or GitHub.",
		Inputs: []checks.Input{
			{Name: "target", Prompt: "Connect what?", Required: true, Choices: choicesOf(setup.Names())},
			{Name: "from", Prompt: "For github: brainwatch's repository, as OWNER/NAME@REF"},
		},
		Job: func(state *workspace.State, _ *checks.Artifact, values checks.Values) (workspace.Job, error) {
			return setup.Job(state, []string{values["target"]}, values["from"])
		},
	}
}

func renameForm() tui.Command {
	return tui.Command{
		Name: "contracts rename", Help: "Rename a record in its contract, its annotations and its links.",
		Inputs: []checks.Input{{Name: "name", Prompt: "Its new name", Required: true}},
		Applies: func(_ *workspace.State, a *checks.Artifact) bool {
			return a != nil && a.Source == contracts.Name && a.Anchor != "" && !a.Incidental
		},
		Job: func(_ *workspace.State, a *checks.Artifact, values checks.Values) (workspace.Job, error) {
			rename := contracts.Rename(a.Abs(), a.Title, values["name"], new(contracts.Renaming))
			return workspace.Act(a.Source, a.Root, rename, nil), nil
		},
	}
}

func isPlanned(_ *workspace.State, a *checks.Artifact) bool {
	return a != nil && a.Source == layer.Name && slices.Contains([]string{"issue", "milestone"}, a.Type)
}

func stampForm(verb string) tui.Command {
	return tui.Command{
		Name: "plan " + verb, Help: "Stamp the issue or milestone with the time.", Applies: isPlanned,
		Job: func(_ *workspace.State, a *checks.Artifact, _ checks.Values) (workspace.Job, error) {
			return workspace.Act(a.Source, a.Root, layer.Stamp(verb, a.ID), nil), nil
		},
	}
}

func evidenceForm() tui.Command {
	return tui.Command{
		Name: "plan evidence", Help: "Record evidence that is required; nothing is run.", Applies: isPlanned,
		Inputs: []checks.Input{
			{Name: "covers", Prompt: "Which name in evidence_required?", Required: true},
			{Name: "type", Required: true, Choices: choicesOf(layer.EvidenceTypes)},
			{Name: "command", Prompt: "The command that was run"},
			{Name: "result", Prompt: "What it printed"},
			{Name: "artifact", Prompt: "The file that shows it, instead of a command"},
			{Name: "url", Prompt: "Where to see it"},
		},
		Job: func(_ *workspace.State, a *checks.Artifact, values checks.Values) (workspace.Job, error) {
			evidence := layer.Evidence{
				Covers: values["covers"], Type: values["type"], Command: values["command"],
				Result: values["result"], Artifact: values["artifact"], URL: values["url"],
			}
			action, err := evidence.Record(a.ID)
			return workspace.Act(a.Source, a.Root, action, nil), err
		},
	}
}

func reviewStartForm() tui.Command {
	return tui.Command{
		Name: "review start", Help: "Pin what is reviewed, against what, and by which seats.",
		Inputs: []checks.Input{
			{Name: "unit", Prompt: "The name of the unit", Required: true},
			{Name: "spec", Prompt: "The committed spec file"},
			{Name: "criteria", Prompt: "One to a line, if not the spec's numbered ones", Type: checks.AsText},
			{Name: "base", Prompt: "The revision that the work starts from", Default: "HEAD", Required: true},
			{Name: "target", Prompt: "The revision that it will be merged into"},
			{Name: "directives", Prompt: "An untracked file with your own words"},
			{Name: "budget", Prompt: "The fix passes before a person is asked", Default: "3", Required: true},
			{Name: "without", Prompt: "Seats to leave out, with spaces between"},
			{Name: "lenses", Prompt: "Verdict seats to add, with spaces between"},
			{Name: "classes", Prompt: "CLASS=PATTERN, one to a line", Type: checks.AsText},
		},
		Job: reviewStartJob,
	}
}

func reviewStartJob(state *workspace.State, _ *checks.Artifact, values checks.Values) (workspace.Job, error) {
	budget, err := strconv.Atoi(values["budget"])
	if err != nil {
		return workspace.Job{}, fmt.Errorf("budget is %q, which is no number", values["budget"])
	}
	lines := func(name string) []string {
		return strings.FieldsFunc(values[name], func(r rune) bool { return r == '\n' })
	}
	start := review.Start{
		Unit: values["unit"], Spec: values["spec"], Directives: values["directives"],
		Base: cmp.Or(values["base"], "HEAD"), Target: values["target"], Budget: budget,
		Criteria: lines("criteria"), Classes: lines("classes"),
		Without: strings.Fields(values["without"]), Lenses: strings.Fields(values["lenses"]),
	}
	for _, path := range []*string{&start.Spec, &start.Directives} {
		if *path != "" {
			*path = state.Abs(*path)
		}
	}
	return workspace.Act(review.Name, review.Root(state.Dir), start.Action(), nil), nil
}
