package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/keymap"
)

// keyOfKind names the key that leads to the actions of a kind.
var keyOfKind = map[string]keymap.Action{
	checks.NewKind: keymap.Create, checks.TransitionKind: keymap.Status,
	checks.SetKind: keymap.Status, checks.MoveKind: keymap.Move,
}

// actionEntries lists what the sources offer: for the artifact, then for its root, then for the other roots.
func actionEntries(state *workspace.State, artifact *checks.Artifact, keys keymap.Map) []entry {
	var own, near, far []entry
	if artifact != nil {
		for _, action := range state.ActionsOn(*artifact) {
			f := formOn(*artifact, withReason(action), questionOn(*artifact, action))
			own = append(own, entryOf(f, artifact.ID, keys))
		}
	}
	for _, offered := range state.RootActions() {
		place := state.Show(offered.Root)
		f := form{source: offered.Source, root: offered.Root, action: offered.Action}
		f.question = capitalised(offered.Action.Name())
		if place == "." {
			place = offered.Source
		} else {
			f.question += " in " + place
		}
		if artifact != nil && artifact.Root == offered.Root && artifact.Source == offered.Source {
			if !slices.ContainsFunc(own, func(e entry) bool { return e.name == offered.Action.Name() }) {
				near = append(near, entryOf(f, place, keys))
			}
		} else {
			far = append(far, entryOf(f, place, keys))
		}
	}
	return slices.Concat(own, near, far)
}

// withReason lets a status move take a reason, as its command does.
func withReason(action checks.Action) checks.Action {
	isReason := func(input checks.Input) bool { return input.Name == checks.ReasonInput }
	if action.Kind == checks.TransitionKind && !slices.ContainsFunc(action.Inputs, isReason) {
		action.Inputs = append(slices.Clip(action.Inputs), checks.Input{Name: checks.ReasonInput, Prompt: "Why?"})
	}
	return action
}

func entryOf(f form, place string, keys keymap.Map) entry {
	e := entry{name: f.action.Name(), help: f.question, place: place, inputs: f.action.Inputs, run: f.fillIn}
	if action, has := keyOfKind[f.action.Kind]; has {
		e.key = keys.Key(action)
	}
	return e
}

func questionOn(artifact checks.Artifact, action checks.Action) string {
	switch action.Kind {
	case checks.NewKind:
		return fmt.Sprintf("New %s for %s", action.Argument, artifact.ID)
	case checks.TransitionKind:
		return fmt.Sprintf("Move %s to %s?", artifact.ID, action.Argument)
	case checks.SetKind:
		return fmt.Sprintf("Set %s of %s?", cmp.Or(action.Argument, "several keys"), artifact.ID)
	}
	return fmt.Sprintf("%s %s?", capitalised(action.Name()), artifact.ID)
}

// capitalised is for the names of actions, which are ASCII.
func capitalised(name string) string {
	if name == "" {
		return ""
	}
	return strings.ToUpper(name[:1]) + name[1:]
}

// initEntries offer to start each source.
func initEntries(*workspace.State) []entry {
	var entries []entry
	for _, source := range workspace.Sources() {
		for _, action := range ofKind(source.Actions, checks.InitKind) {
			if len(action.Inputs) > 0 {
				continue // it takes more than a root, and is a Command
			}
			f := form{action: action, question: "Start a source: " + action.Argument}
			f.build = func(*workspace.State, checks.Values) (workspace.Job, error) {
				return workspace.Init(action.Argument), nil
			}
			help := source.Purpose + " The diff is shown first, and nothing is overwritten. " +
				"To look around before that, run `brainwatch demo`."
			entries = append(entries, entry{name: action.Name(), help: help, run: f.fillIn})
		}
	}
	return entries
}
