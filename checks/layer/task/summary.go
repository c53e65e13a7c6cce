package task

import (
	"slices"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/layer/state"
)

// A Summary is where a task stands. None of its lists is nil.
type Summary struct {
	ID          string            `json:"id"`
	Title       string            `json:"task"`
	Profile     string            `json:"profile"`
	Owner       string            `json:"owner"`
	Scope       []string          `json:"scope"`
	Outcome     state.Outcome     `json:"outcome"`
	State       state.State       `json:"state"`
	Touched     []string          `json:"touched"`
	Obligations []ObligationState `json:"obligations"`
	Overlaps    []Overlap         `json:"overlaps"`
}

// An ObligationState is one entry of a task's requires.
type ObligationState struct {
	Name  string `json:"name"`
	State string `json:"state"`
}

// Summary is nil without a sound record.
func (c *Context) Summary() (*Summary, error) {
	if c.Task == nil || len(c.Flaws()) > 0 {
		return nil, nil
	}
	touched, err := c.Touched()
	if err != nil {
		return nil, err
	}
	task := c.Task
	return &Summary{
		ID: task.ID, Title: task.Title, Profile: task.Profile, Owner: task.Owner, Scope: task.Scope,
		Outcome: task.Outcome, State: c.State(),
		Touched:     append([]string{}, touched...),
		Obligations: c.obligationStates(),
		Overlaps:    append([]Overlap{}, c.Overlaps()...),
	}, nil
}

// Concerns reports whether a finding of the layer belongs in every report on the task: a malformed line or record
// of the state, or a file of settings that does not parse.
func (c *Context) Concerns(finding checks.Finding) bool {
	isUnparsed := finding.Code == "L-01" && slices.Contains(c.brokenSettings(c.Profile), finding.File)
	return finding.Root == c.View.Dir() && (isUnparsed || finding.Code == "L-20" || finding.Code == "L-21")
}

// Repeats reports whether a finding of the layer says what L-27 does.
func (c *Context) Repeats(finding checks.Finding) bool {
	return finding.Code == "L-01" && finding.Abs() == c.View.Abs(c.RecordPath())
}

// Strays gives the L-29 of some edited files, which are absolute. It starts git only if one lies outside the scope.
func (c *Context) Strays(edited []string) ([]checks.Finding, error) {
	mayStray := func(abs string) bool {
		file := model.Relative(c.View.Dir(), abs)
		return !c.Task.InScope(file) && !c.neverCounts(file)
	}
	if !c.Active() || !slices.ContainsFunc(edited, mayStray) {
		return nil, nil
	}
	findings, err := c.Findings(scopeKept.Code)
	return slices.DeleteFunc(findings, func(finding checks.Finding) bool {
		return finding.Code != scopeKept.Code || !slices.Contains(edited, finding.Abs())
	}), err
}
