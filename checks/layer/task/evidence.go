package task

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/layer"
	"brainwatch/model/layer/state"
	"brainwatch/model/nearest"
)

// Evidence is what a worker reports of an obligation. Its command is recorded, and never run.
type Evidence struct {
	Covers, Type, Command, Artifact, Result string
}

// Action records the evidence, bound to the files or the commit as they are.
func (e Evidence) Action() checks.Action {
	return checks.Action{
		Kind: "task", Argument: "evidence", Verb: "record", Title: "recorded evidence for " + e.Covers,
		Plan: func(draft *checks.Draft, _ checks.Values) error { return e.draft(draft) },
	}
}

func (e Evidence) vet() error {
	names := state.ObligationNames
	switch {
	case !slices.Contains(names, e.Covers):
		guess := nearest.DidYouMean(e.Covers, names)
		return fmt.Errorf("--covers is %s, not %q%s", checks.OneOf(names), e.Covers, guess)
	case !slices.Contains(layer.EvidenceTypes, e.Type):
		return fmt.Errorf("--type is %s, not %q", checks.OneOf(layer.EvidenceTypes), e.Type)
	case (strings.TrimSpace(e.Command) == "") == (strings.TrimSpace(e.Artifact) == ""):
		return errors.New("evidence needs either --command or --artifact")
	case !isOneLine(e.Command) || !isOneLine(e.Artifact) || !isOneLine(e.Result):
		return errors.New("--command, --artifact and --result are each one line without control characters")
	}
	return nil
}

func (e Evidence) draft(draft *checks.Draft) error {
	if err := e.vet(); err != nil {
		return err
	}
	c, err := Load(draft.View())
	if err != nil {
		return err
	}
	if err := c.needActive(); err != nil {
		return err
	}
	if required := c.Task.Requires; !slices.Contains(required, e.Covers) {
		return checks.Refuse("the task does not require %s; it requires %q", e.Covers, required)
	}
	if obligation, decided := c.decideByGit(e.Covers); decided {
		draft.Remarkf("git decides this here, whatever the evidence says; %s", obligation)
	}
	event := state.TaskEvidence{
		TaskID: c.Task.ID, Covers: e.Covers, Kind: e.Type, Command: e.Command, Artifact: e.Artifact, Result: e.Result,
	}
	if inputPathspecs[e.Covers] != nil {
		inputs, inputsErr := inputsHash(c.View, e.Covers)
		scope, scopeErr := scopeHash(c.View, c.Task.Scope)
		if err := errors.Join(inputsErr, scopeErr); err != nil {
			return err
		}
		event.InputsHash, event.ScopeHash = inputs, &scope
	}
	return layer.AppendEvent(draft, event)
}
