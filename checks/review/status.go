package review

import (
	"fmt"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model/nearest"
	"brainwatch/model/review"
)

// State is where the walk of a unit stops.
type State string

// The states.
const (
	SpecReview   State = "spec-review"
	Implementing State = "implement"
	Reviewing    State = "review"
	Verifying    State = "verify"
	Fixing       State = "fix"
	Sizing       State = "size"
	Waiting      State = "waiting"
	Accepted     State = "accepted"
	Stopped      State = "stopped"
	Aborted      State = "aborted"
)

// A Status is all that is derived about a unit.
type Status struct {
	Unit  string `json:"unit"`
	State State  `json:"state"`
	// Round is 0 until the implementation is in.
	Round            int         `json:"round"`
	Snapshot         string      `json:"snapshotSha"`
	Next             []string    `json:"next"`
	FixPasses        int         `json:"fixPasses"`
	Budget           int         `json:"budget"`
	Owed             []string    `json:"owed"`
	Approved         []string    `json:"approved"`
	Closed           []string    `json:"closed"`
	Unverified       []string    `json:"unverified"`
	TreeUnreviewed   bool        `json:"treeUnreviewed"`
	UnverifiedRoasts []int       `json:"unverifiedRoasts"`
	Questions        []*Question `json:"questions"`
	Size             review.Node `json:"size"`
	// Problems are the unit's errors.
	Problems []checks.Finding `json:"-"`
}

// A Question is for a person.
type Question struct {
	ID      string   `json:"id"`
	Text    string   `json:"text"`
	Choices []string `json:"choices"`

	// labels say what the choices mean, and about lists the decisions that are its evidence.
	labels []string
	about  []*decision
	file   string
	line   int
	answer string
}

// Units lists the units' names.
func Units(view checks.View) []string {
	var names []string
	for _, entry := range view.List(".") {
		names = append(names, entry.Name)
	}
	return names
}

// StatusOf derives the status of a unit.
func StatusOf(view checks.View, unit string) (Status, error) {
	walk, err := knownUnit(view, unit)
	if err != nil {
		return Status{}, err
	}
	return walk.Status, nil
}

func knownUnit(view checks.View, unit string) (*walk, error) {
	if !slices.Contains(Units(view), unit) {
		return nil, fmt.Errorf("no review unit is called %q%s", unit, nearest.DidYouMean(unit, Units(view)))
	}
	w := walkOf(view, unit)
	return w, w.commits.refusal
}

// Mergeable reports why a unit is not accepted as the commit that is checked out.
func Mergeable(view checks.View, status Status) error {
	if status.State != Accepted {
		return checks.Refuse("%s is in state %s, not accepted", status.Unit, status.State)
	}
	if head := headOf(view); head != status.Snapshot {
		return checks.Refuse("%s was accepted as %.12s, but HEAD is %.12s", status.Unit, status.Snapshot, head)
	}
	return nil
}

func headOf(view checks.View) string {
	head, _ := view.Git(nil, "rev-parse", "--quiet", "--verify", "HEAD") // there may be none
	return strings.TrimSpace(string(head))
}

// A Brief is what one seat may see. Members that it may not see are absent.
type Brief struct {
	Base       string         `json:"baseSha"`
	Snapshot   string         `json:"snapshotSha"`
	Spec       *review.Node   `json:"spec,omitempty"`
	Criteria   *review.Node   `json:"criteria,omitempty"`
	Directives *review.Node   `json:"directives,omitempty"`
	Claims     *review.Node   `json:"claims,omitempty"`
	Owed       *[]review.Node `json:"owed,omitempty"`
	Pending    *[]string      `json:"pending,omitempty"`
	Answers    *[]review.Node `json:"answers,omitempty"`
	Approved   *[]review.Node `json:"approved,omitempty"`
}

// BriefFor keeps cold seats cold: they judge the code without knowing what it was meant to be.
func BriefFor(view checks.View, unit, stage string) (Brief, error) {
	w, err := knownUnit(view, unit)
	if err == nil {
		err = w.knows(stage)
	}
	if err != nil {
		return Brief{}, err
	}
	brief := Brief{Base: w.base, Snapshot: w.Snapshot}
	if stage == review.Quality || stage == review.ColdAlternatives {
		return brief, nil
	}
	brief.Spec = new(w.unit.Get("spec"))
	if stage == review.GapFinder || stage == review.Soundness {
		return brief, nil
	}
	brief.Criteria, brief.Directives = new(w.unit.Get("criteria")), new(w.unit.Get("directives"))
	switch stage {
	case review.Correctness, "cleanliness", "duplicates":
		brief.Claims = new(w.implemented.Get("report"))
	case review.Verify:
		owed := []review.Node{}
		for _, id := range w.Owed {
			owed = append(owed, w.findings[id].With("id", id))
		}
		brief.Owed = &owed
		brief.Pending = new(sorted(w.pending))
		brief.Answers = new(append([]review.Node{}, w.answers.Items...))
	case review.Fix, review.Roast:
		approved := []review.Node{}
		for _, key := range w.Approved {
			approved = append(approved, w.decisions[key].With("key", key))
		}
		brief.Approved = &approved
		if w.State == Fixing {
			brief.Snapshot = w.verified
		}
	}
	return brief, nil
}

// Stages are those that record takes in every unit; a unit's lenses come on top.
var Stages = slices.Concat(
	[]string{review.GapFinder, review.Soundness, review.Implement, review.Amend},
	review.DefaultSeats,
	[]string{review.Verify, review.Fix, review.Roast},
)

func (w *walk) knows(stage string) error {
	if known := slices.Concat(Stages, w.seats); !slices.Contains(known, stage) {
		if stage == review.Size {
			return fmt.Errorf("the size is measured, not recorded: run `brainwatch review size %s`", w.Unit)
		}
		return fmt.Errorf("%s has no stage %q%s", w.Unit, stage, nearest.DidYouMean(stage, known))
	}
	return nil
}

// SchemaOf returns the JSON Schema of what record takes for a stage, or for "lens".
func SchemaOf(stage string) (review.Schema, error) {
	if known := append([]string{"lens"}, Stages...); !slices.Contains(known, stage) {
		return review.Schema{}, fmt.Errorf("there is no stage %q; choose from %s", stage, strings.Join(known, ", "))
	}
	return review.ShapeOf(stage).Schema(), nil
}

// sorted is never nil, since JSON would show that as null.
func sorted(ids []string) []string {
	ids = append([]string{}, ids...)
	slices.Sort(ids)
	return slices.Compact(ids)
}
