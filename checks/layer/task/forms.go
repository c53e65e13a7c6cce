package task

import (
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/layer"
	"brainwatch/model/layer/state"
)

// forms are the task's writes with inputs for all that their commands take. One that cannot be made now says why in
// its preview. Listing them starts no git.
func forms(view checks.View) []checks.Action {
	c, err := Load(view)
	if err != nil {
		return nil
	}
	return []checks.Action{
		c.startForm(), c.onThisTask(CheckpointAction()), c.onThisTask(c.handoverForm()), DecideAction(),
		AskAction(), AnswerAction(), c.onThisTask(c.evidenceForm()), c.onThisTask(finishForm()),
	}
}

// onThisTask makes an action refuse once another task has taken the place of the one that a person had in sight.
func (c *Context) onThisTask(action checks.Action) checks.Action {
	shown, plan := c.activeID(), action.Plan
	action.Plan = func(draft *checks.Draft, values checks.Values) error {
		now, err := Load(draft.View())
		if err != nil {
			return err
		}
		if now.Active() && now.activeID() != shown {
			return checks.Refuse("the active task is now %s; go back, and look at it again", now.activeID())
		}
		if plan == nil {
			return nil
		}
		return plan(draft, values)
	}
	return action
}

// formOf gives inputs to an action that its command builds from flags.
func formOf(build func(values checks.Values) checks.Action, inputs ...checks.Input) checks.Action {
	form := build(nil)
	form.Inputs = inputs
	form.Summary = func(values checks.Values) string { return build(values).Title }
	run := func(work checks.Work, values checks.Values) error { return perform(work, build(values)) }
	form.Plan, form.Steps = nil, []checks.Step{run}
	return form
}

// perform takes all the steps of one built action, since its later ones use what its first has found.
func perform(work checks.Work, action checks.Action) error {
	if err := work.Draft(func(draft *checks.Draft) error { return action.Plan(draft, nil) }); err != nil {
		return err
	}
	for _, step := range action.Steps {
		if err := step(work, nil); err != nil {
			return err
		}
	}
	return nil
}

func choicesOf[S ~string](values []S) []checks.Choice {
	choices := make([]checks.Choice, len(values))
	for i, value := range values {
		choices[i].Value = string(value)
	}
	return choices
}

func listOf(text string) []string { return strings.Fields(strings.ReplaceAll(text, ",", " ")) }

func (c *Context) startForm() checks.Action {
	build := func(values checks.Values) checks.Action {
		return Start{
			Title: values[checks.TitleInput], Profile: values["profile"], Owner: values["owner"],
			Scope: listOf(values["scope"]), Requires: listOf(values["requires"]),
		}.Action()
	}
	profile := checks.Input{Name: "profile", Prompt: "Under which profile?", Choices: choicesOf(c.ProfileNames())}
	if slices.Contains(c.ProfileNames(), c.Settings.DefaultProfile) {
		profile.Default = c.Settings.DefaultProfile
	}
	return formOf(build,
		checks.Input{Name: checks.TitleInput, Prompt: "What is the task?", Required: true},
		checks.Input{Name: "scope", Prompt: "The paths that it may touch, with commas between", Required: true},
		profile,
		checks.Input{Name: "requires", Prompt: "What it owes: " + strings.Join(state.ObligationNames, ", ")},
		checks.Input{Name: "owner", Prompt: "Who owns it, if not you?"},
	)
}

func (c *Context) handoverForm() checks.Action {
	return HandoverAction().WithDefaults(checks.Values{checks.BodyInput: c.handoverOutline()})
}

const (
	coversInput  = "covers"
	outcomeInput = "outcome"
	noteInput    = "note"
)

func (c *Context) evidenceForm() checks.Action {
	build := func(values checks.Values) checks.Action {
		return Evidence{
			Covers: values[coversInput], Type: values["type"],
			Command: values["command"], Artifact: values["artifact"], Result: values["result"],
		}.Action()
	}
	names := state.ObligationNames
	if c.Active() && len(c.Task.Requires) > 0 {
		names = c.Task.Requires
	}
	types := choicesOf(layer.EvidenceTypes)
	return formOf(build,
		checks.Input{Name: coversInput, Prompt: "Which obligation?", Required: true, Choices: choicesOf(names)},
		checks.Input{Name: "type", Prompt: "Of which type?", Required: true, Choices: types, Default: "manual"},
		checks.Input{Name: "command", Prompt: "The command that you ran; it is not run again"},
		checks.Input{Name: "artifact", Prompt: "Or a file or address that shows it"},
		checks.Input{Name: "result", Prompt: "What came of it?"},
	)
}

// finishForm asks for the outcome. It has no verify command, so the contract refuses an outcome that needs one.
func finishForm() checks.Action {
	build := func(values checks.Values) checks.Action {
		return finishWith(state.Outcome(values[outcomeInput]), values[noteInput])
	}
	outcome := checks.Input{Name: outcomeInput, Prompt: "How did it end?", Required: true}
	outcome.Choices = choicesOf(state.FinishedOutcomes)
	return formOf(build, outcome, noteField(false))
}

func (c *Context) finishAs(outcome state.Outcome, needsNote bool) checks.Action {
	build := func(values checks.Values) checks.Action { return finishWith(outcome, values[noteInput]) }
	note := noteField(needsNote)
	if needsNote {
		var outline []string
		for _, section := range c.noteSections(outcome) {
			outline = append(outline, "# "+section+"\n")
		}
		note.Default = strings.Join(outline, "\n\n")
	}
	return formOf(build, note)
}

func noteField(required bool) checks.Input {
	prompt := "A note, in place of the task's newest handover"
	if required {
		prompt = "How did it end? Write under each heading"
	}
	vet := func(_ checks.View, text string) error { return checks.VetText([]byte(text)) }
	return checks.Input{Name: noteInput, Prompt: prompt, Type: checks.AsText, Required: required, Check: vet}
}

func finishWith(outcome state.Outcome, note string) checks.Action {
	finish := &Finish{Outcome: outcome}
	if text := strings.TrimSpace(strings.ReplaceAll(note, "\r\n", "\n")); text != "" {
		finish.Note = &Note{Name: "the note", Text: text + "\n"}
	}
	return finish.Action()
}
