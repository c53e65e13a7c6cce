package review

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/front"
	"brainwatch/model/git"
	"brainwatch/model/markdown"
	"brainwatch/model/review"
)

// DefaultBudget is how many fix passes a unit gets before a person is asked.
const DefaultBudget = 3

// A Start pins a unit: what is reviewed, against what, and by whom.
type Start struct {
	Unit string
	// Spec and Directives are absolute, or "".
	Spec, Directives string
	Base, Target     string
	Budget           int
	Criteria         []string
	Without, Lenses  []string
	// Classes are of the form CLASS=PATTERN.
	Classes []string
}

type storedUnit struct {
	Version    int                 `json:"version"`
	Base       string              `json:"baseSha"`
	Criteria   []string            `json:"criteria"`
	Seats      []string            `json:"seats"`
	Budget     int                 `json:"budget"`
	Spec       string              `json:"spec,omitempty"`
	Directives string              `json:"directives,omitempty"`
	Target     string              `json:"target,omitempty"`
	Classes    map[string][]string `json:"classes,omitempty"`
}

// Action writes unit.json. Until the implementation is in, it may be repeated.
func (s Start) Action() checks.Action {
	return checks.Action{Kind: kindReview, Title: "started the review of " + s.Unit, Unjudged: true, Plan: s.plan}
}

func (s Start) plan(draft *checks.Draft, _ checks.Values) error {
	view, at := draft.View(), fileOf(s.Unit, 0, review.Unit)
	unit, err := s.stored(view)
	if err != nil {
		return err
	}
	if view.Entry(fileOf(s.Unit, 0, review.Implement)).Exists() {
		const why = "the implementation is in, so the unit can no longer be pinned anew"
		return refusal("starting again", walkOf(view, s.Unit).finding(outOfTurn, at, 1, why))
	}
	data := review.Encode(unit)
	candidate := review.Parse(model.File{Path: at, Data: data}).(*review.Document)
	if found := newWalk(view, s.Unit, candidate).errors(at); len(found) > 0 {
		return refusal("the unit", found...)
	}
	if ignored, _ := view.Read(".gitignore"); !slices.Contains(strings.Fields(string(ignored)), "*") {
		err = draft.AppendLines(view.Abs(".gitignore"), "*")
	}
	return errors.Join(err, draft.Write(at, data), forgetAttempts(draft, s.Unit))
}

func (s Start) stored(view checks.View) (unit storedUnit, err error) {
	top := view.Site().Workspace
	unit = storedUnit{Version: 1, Budget: s.Budget, Target: s.Target, Classes: map[string][]string{}}
	unit.Criteria = append([]string{}, s.Criteria...)
	if !review.NamePattern.MatchString(s.Unit) || s.Budget < 1 {
		return unit, errors.New("a unit's name is lower-case letters, digits and hyphens, and its budget is 1 or more")
	}
	unit.Seats, err = s.seats()
	if err != nil {
		return unit, err
	}
	for _, given := range s.Classes {
		class, pattern, _ := strings.Cut(given, "=")
		if !slices.Contains(review.Classes, class) || pattern == "" {
			classes := checks.OneOf(review.Classes)
			return unit, fmt.Errorf("--class is CLASS=PATTERN with a class of %s, not %q", classes, given)
		}
		unit.Classes[class] = append(unit.Classes[class], pattern)
	}
	unit.Base, err = git.ResolveCommit(top, cmp.Or(s.Base, "HEAD"))
	if err == nil && s.Target != "" {
		_, err = git.ResolveCommit(top, s.Target)
	}
	if s.Directives != "" {
		unit.Directives = model.Relative(top, s.Directives)
	}
	if s.Spec != "" {
		unit.Spec = model.Relative(top, s.Spec)
	}
	if err == nil && s.Spec != "" && len(unit.Criteria) == 0 {
		spec, uncommitted := view.Git(nil, "cat-file", "blob", unit.Base+":"+unit.Spec)
		if uncommitted != nil {
			spec, _ = view.Read(s.Spec) // R-03 says that the base lacks it
		}
		unit.Criteria = criteriaIn(spec)
	}
	return unit, err
}

func (s Start) seats() ([]string, error) {
	for _, seat := range s.Without {
		if !slices.Contains(review.DefaultSeats, seat) {
			return nil, fmt.Errorf("--without takes %s, not %q", checks.OneOf(review.DefaultSeats), seat)
		}
	}
	isLeftOut := func(seat string) bool { return slices.Contains(s.Without, seat) }
	seats := slices.DeleteFunc(slices.Clone(review.DefaultSeats), isLeftOut)
	for _, lens := range s.Lenses {
		if !review.IsSeatName(lens) || slices.Contains(seats, lens) || slices.Contains(review.DefaultSeats, lens) {
			const why = "the lens %q needs a name of its own, in lower-case letters, digits and hyphens"
			return nil, fmt.Errorf(why, lens)
		}
		seats = append(seats, lens)
	}
	return seats, nil
}

var (
	numberedItem    = regexp.MustCompile(`^ {0,2}\d+[.)]\s+(\S.*)`)
	criteriaHeading = regexp.MustCompile(`(?i)^\PL*acceptance\s+criteria`)
)

// criteriaIn returns the numbered items under the heading "Acceptance criteria", each with the lines that continue it.
func criteriaIn(spec []byte) []string {
	criteria, body := []string{}, front.Parse(spec).BodyStart()
	headings := markdown.Headings(spec, body)
	level, open := 0, false
	for line, region := range markdown.Regions(spec, body) {
		text := string(line.Text)
		switch item := numberedItem.FindStringSubmatch(text); {
		case len(headings) > 0 && headings[0].Line == line.Number:
			if headings[0].Level <= level {
				level = 0
			}
			if level == 0 && criteriaHeading.MatchString(headings[0].Text) {
				level = headings[0].Level
			}
			headings, open = headings[1:], false
		case level == 0 || region.Inert() || strings.TrimSpace(text) == "":
			open = false
		case item != nil:
			criteria = append(criteria, collapsed(item[1]))
			open = true
		case open:
			criteria[len(criteria)-1] += " " + collapsed(text)
		}
	}
	return criteria
}
