package agent

import (
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"brainwatch/checks"
	"brainwatch/checks/review"
	"brainwatch/checks/workspace"
	"brainwatch/views"
)

func (s server) addReviewWrites(tool func(name, description string) *mcp.Tool) {
	add(s, tool("review_start", "Begin a review unit: pin what is reviewed, against what, and by which seats. "+
		"It needs criteria, or a spec that lists them."), s.startReview)
	add(s, tool("review_size", "Weigh a review unit's code against its spec, and store that when it is due. "+
		"A person must approve root-review-required."), s.measureReview)
}

func (s server) actOnReview(action checks.Action, in Rehearsal) (workspace.Plan, error) {
	return s.perform(workspace.Act(review.Name, review.Root(s.workspace.Dir()), action, nil), in)
}

type startArguments struct {
	Unit       string   `json:"unit" jsonschema:"its name: lower-case letters, digits and hyphens"`
	Spec       string   `json:"spec,omitempty" jsonschema:"the committed spec file"`
	Criteria   []string `json:"criteria,omitempty" jsonschema:"what is to hold; by default the spec's criteria"`
	Base       string   `json:"base,omitempty" jsonschema:"the revision that the work starts from; HEAD by default"`
	Target     string   `json:"target,omitempty" jsonschema:"the revision that it will be merged into, for the size"`
	Directives string   `json:"directives,omitempty" jsonschema:"an untracked file with a person's own words"`
	Budget     *int     `json:"budget,omitempty" jsonschema:"the fix passes before a person is asked; 3 by default"`
	Without    []string `json:"without,omitempty" jsonschema:"seats to leave out"`
	Lenses     []string `json:"lenses,omitempty" jsonschema:"names of verdict seats to add"`
	Classes    []string `json:"classes,omitempty" jsonschema:"gitignore patterns for the size, as CLASS=PATTERN"`
	Rehearsal
}

// A startResult has the unit's status beside the write, unless that was only rehearsed.
type startResult struct {
	*views.ReviewStatus
	Write views.Write `json:"write"`
}

func (s server) startReview(state *workspace.State, in startArguments) (startResult, error) {
	start := review.Start{
		Unit: in.Unit, Criteria: in.Criteria, Base: in.Base, Target: in.Target, Budget: review.DefaultBudget,
		Without: in.Without, Lenses: in.Lenses, Classes: in.Classes,
	}
	if in.Budget != nil {
		start.Budget = *in.Budget
	}
	if in.Spec != "" {
		start.Spec = state.Abs(in.Spec)
	}
	if in.Directives != "" {
		start.Directives = state.Abs(in.Directives)
	}
	plan, err := s.actOnReview(start.Action(), in.Rehearsal)
	out := startResult{Write: views.NewWrite(state, plan, nil)}
	if err != nil || in.DryRun {
		return out, err
	}
	status, err := review.StatusOf(s.workspace.View(review.Name, review.Root(s.workspace.Dir())), in.Unit)
	out.ReviewStatus = new(views.NewReviewStatus(state, status))
	return out, err
}

type sizeArguments struct {
	Unit string `json:"unit" jsonschema:"the unit's name"`
	Rehearsal
}

type sizeResult struct {
	review.Size
	Write views.Write `json:"write"`
}

func (s server) measureReview(state *workspace.State, in sizeArguments) (sizeResult, error) {
	var size review.Size
	plan, err := s.actOnReview(review.Measure(in.Unit, &size), in.Rehearsal)
	return sizeResult{size, views.NewWrite(state, plan, nil)}, err
}
