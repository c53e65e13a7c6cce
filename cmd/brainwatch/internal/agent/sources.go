package agent

import (
	"encoding/json"

	"brainwatch/checks/contracts"
	"brainwatch/checks/layer"
	"brainwatch/checks/review"
	"brainwatch/checks/workspace"
	"brainwatch/views"
)

func (s server) addSourceQuestions() {
	ask(s, "contracts_scope", "Tell which invariant records a change implicates: that of some paths, of a git range, "+
		"or else the uncommitted one. Each has its invariant and a tier: read those at edited and hunk first.",
		contractsScope)
	ask(s, "plan_next", "Name the issue of the .ai/ plan to work on next.", planNext)
	ask(s, "review_status", "Derive where a review unit stands and which stage is next; or list all units; "+
		"or give one seat its brief.", s.reviewStatus)
	ask(s, "review_prompt", "Give all that a fresh agent needs to fill one stage of a review unit: "+
		"its role, its brief and the schema of its result.", s.reviewPrompt)
	ask(s, "decisions_list", "List the architecture decision records, with their states and what supersedes them.",
		decisionsList)
}

type scopeArguments struct {
	Paths []string `json:"paths,omitempty" jsonschema:"files or directories that change"`
	Range string   `json:"range,omitempty" jsonschema:"A..B, or one commit"`
	Terms []string `json:"terms,omitempty" jsonschema:"words to look for in the records"`
	Scope []string `json:"scope,omitempty" jsonschema:"only the contracts of these names"`
	Paging
}

type scopeResult struct {
	contracts.Scope
	Page
}

func contractsScope(state *workspace.State, in scopeArguments) (out scopeResult, err error) {
	state, err = need(state, contracts.Name)
	if err != nil {
		return out, err
	}
	paths := views.Each(in.Paths, state.Abs)
	query := contracts.ScopeQuery{Paths: paths, Range: in.Range, Terms: in.Terms, Names: in.Scope}
	scope, err := contracts.FindScope(state.Views(contracts.Name)[0], query)
	return paged(scope.Records, in.Paging, func(records []contracts.ScopedRecord, page Page) scopeResult {
		scope.Records = records
		return scopeResult{scope, page}
	}), err
}

func planNext(state *workspace.State, _ struct{}) (views.Next, error) {
	if _, err := need(state, layer.Name); err != nil {
		return views.Next{}, err
	}
	plan, err := layer.KnownPlan(layer.Nearest(state.Views(layer.Name), state.WorkDir))
	if err != nil {
		return views.Next{}, err
	}
	return views.NewNext(plan), nil
}

type statusArguments struct {
	Unit string `json:"unit,omitempty" jsonschema:"the unit's name; without it, all units are listed"`
	For  string `json:"for,omitempty" jsonschema:"a stage: give only what that seat may see"`
	Paging
}

// A statusResult is one of three answers.
type statusResult struct {
	unit  *views.ReviewStatus
	brief *review.Brief
	all   unitsResult
}

type unitsResult struct {
	views.ReviewUnits
	Page
}

func (r statusResult) MarshalJSON() ([]byte, error) {
	switch {
	case r.unit != nil:
		return json.Marshal(r.unit)
	case r.brief != nil:
		return json.Marshal(r.brief)
	}
	return json.Marshal(r.all)
}

func (s server) reviewStatus(state *workspace.State, in statusArguments) (statusResult, error) {
	view := s.workspace.ReviewView()
	if in.For != "" {
		brief, err := review.BriefFor(view, in.Unit, in.For)
		return statusResult{brief: &brief}, err
	}
	if in.Unit != "" {
		status, err := review.StatusOf(view, in.Unit)
		return statusResult{unit: new(views.NewReviewStatus(state, status))}, err
	}
	describe := func(name string) views.ReviewStatus {
		status, _ := review.StatusOf(view, name) // it was just listed
		return views.NewReviewStatus(state, status)
	}
	return paged(review.Units(view), in.Paging, func(names []string, page Page) statusResult {
		return statusResult{all: unitsResult{views.ReviewUnits{Units: views.Each(names, describe)}, page}}
	}), nil
}
