package tui

import (
	"cmp"
	"slices"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
)

// A Command is a write that no source offers as an Action. The palette lists it, and a form fills it in.
type Command struct {
	Name, Help string
	Inputs     []checks.Input
	// Applies, if set, says whether to offer it. The artifact is the selected one, and may be nil.
	Applies func(state *workspace.State, artifact *checks.Artifact) bool
	// Job is called off the loop, for each preview. Values that were left empty are absent.
	Job func(state *workspace.State, artifact *checks.Artifact, values checks.Values) (workspace.Job, error)
}

func (d *dashboard) commands() []Command {
	return slices.Concat(keyCommands(), workspaceCommands(d.workspace), d.options.Commands)
}

func commandEntries(commands []Command, state *workspace.State, artifact *checks.Artifact) []entry {
	var entries []entry
	for _, command := range commands {
		if command.Applies != nil && !command.Applies(state, artifact) {
			continue
		}
		f := form{action: checks.Action{Inputs: command.Inputs}, question: capitalised(command.Name)}
		if command.Applies != nil && !command.Applies(state, nil) {
			f.question += " (" + artifact.ID + ")"
		}
		f.build = func(state *workspace.State, values checks.Values) (workspace.Job, error) {
			return command.Job(state, artifact, values)
		}
		entries = append(entries, entry{name: command.Name, help: command.Help, inputs: command.Inputs, run: f.fillIn})
	}
	return entries
}

// keyCommands change any key of the selected artifact, as `set` does.
func keyCommands() []Command {
	command := func(name, help, operator string, value checks.Input) Command {
		return Command{
			Name: name, Help: help,
			Inputs:  []checks.Input{{Name: "key", Prompt: "Which key?", Required: true}, value},
			Applies: func(_ *workspace.State, a *checks.Artifact) bool { return a != nil && !a.Incidental },
			Job: func(_ *workspace.State, a *checks.Artifact, values checks.Values) (workspace.Job, error) {
				return workspace.Set(a.Ref, checks.Values{values["key"] + operator: values[value.Name]}), nil
			},
		}
	}
	value := checks.Input{Name: "value", Prompt: "Its value, or nothing to remove the key"}
	listEntry := checks.Input{Name: "entry", Prompt: "Which entry?", Required: true}
	return []Command{
		command("set any key", "Give a key a value, or remove it.", "", value),
		command("add to a list", "Add one entry to a list, such as tags.", "+", listEntry),
		command("remove from a list", "Take one entry out of a list.", "-", listEntry),
	}
}

func workspaceCommands(w *workspace.Workspace) []Command {
	hasSource := func(state *workspace.State, _ *checks.Artifact) bool { return len(state.Results) > 0 }
	severities := []checks.Choice{{Value: string(checks.Error)}, {Value: string(checks.Warning), Label: "and errors"}}
	return []Command{{
		Name: "rebuild", Help: "Write every generated file anew.", Applies: hasSource,
		Job: func(*workspace.State, *checks.Artifact, checks.Values) (workspace.Job, error) {
			return workspace.Rebuild(""), nil
		},
	}, {
		Name: "reconcile", Help: "Apply every clean proposal.", Applies: hasSource,
		Job: func(state *workspace.State, _ *checks.Artifact, _ checks.Values) (workspace.Job, error) {
			return workspace.AcceptClean(w.Judge(state.Proposals(nil))...), nil
		},
	}, {
		Name: "fix", Help: "Repair every finding that has a fix.", Applies: hasSource,
		Job: func(state *workspace.State, _ *checks.Artifact, _ checks.Values) (workspace.Job, error) {
			wanted, err := state.Matcher(nil)
			return workspace.Fix(wanted), err
		},
	}, {
		Name: "write baseline", Help: "Accept today's findings, so that only new ones count.", Applies: hasSource,
		Inputs: []checks.Input{
			{Name: "file", Prompt: "Which file, if not the usual one?"},
			{Name: "severity", Prompt: "Only findings of this severity?", Choices: severities},
		},
		Job: func(state *workspace.State, _ *checks.Artifact, values checks.Values) (workspace.Job, error) {
			path := cmp.Or(state.BaselinePath(), state.Abs(workspace.DefaultBaseline))
			if values["file"] != "" {
				path = state.Abs(values["file"])
			}
			findings := workspace.AtLeast(checks.Severity(values["severity"]), state.Findings())
			return workspace.WriteBaseline(path, findings), nil
		},
	}, {
		Name: "init kind", Help: "Declare a kind of your own, inferred from the Markdown files in a directory.",
		Inputs: []checks.Input{
			{Name: "name", Prompt: "What is one such file called, such as runbook?", Required: true},
			{Name: "dir", Prompt: "Which directory holds them?", Required: true},
		},
		Job: func(state *workspace.State, _ *checks.Artifact, values checks.Values) (workspace.Job, error) {
			return workspace.DeclareKind(values["name"], state.Abs(values["dir"])), nil
		},
	}}
}
