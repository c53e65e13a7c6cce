package review

import (
	"fmt"
	"slices"
	"strings"
	"time"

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

// Terminal reports whether a unit in this state has ended.
func (s State) Terminal() bool { return s == Accepted || s == Stopped || s == Aborted }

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
	// since is the earliest time of an answer that counts. It is zero for most questions.
	since time.Time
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
