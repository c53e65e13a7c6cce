package workspace

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
)

// A Repair is a finding with the title of the fix that it got.
type Repair struct {
	checks.Finding
	Title string
}

// Fix repairs the findings that wanted accepts and that have a fix on offer.
// What a repair brings to light is left for the next time.
func Fix(wanted func(checks.Finding) bool) Job {
	return Job{func(p *planner) error {
		var refusals []error
		for _, root := range p.w.roots {
			due := map[checks.Identity]int{}
			for _, finding := range p.w.config.adjust(root.result.Findings()) {
				if wanted(finding) {
					due[finding.Identity()]++
				}
			}
			for progress := true; progress && len(due) > 0; {
				var err error
				if progress, err = p.fixRound(root.place, due, &refusals); err != nil {
					return err
				}
			}
		}
		p.plan.Entry.Kind, p.plan.Entry.Summary = "fix", "applied "+checks.Count(len(p.plan.Fixed), "fix")
		if fixed := p.plan.Fixed; len(fixed) == 1 {
			p.plan.Entry.Summary = fmt.Sprintf("fixed %s in %s: %s", fixed[0].Code, model.Relative(p.w.Dir(), fixed[0].Abs()), fixed[0].Title)
		}
		if len(p.plan.Fixed) == 0 && len(refusals) > 0 {
			return refusals[0]
		}
		for _, refusal := range refusals {
			p.plan.Remarks = append(p.plan.Remarks, refusal.Error())
		}
		return nil
	}}
}

// FixThese repairs certain findings.
func FixThese(findings ...checks.Finding) Job {
	wanted := map[checks.Identity][]int{}
	for _, finding := range findings {
		wanted[finding.Identity()] = append(wanted[finding.Identity()], finding.Line)
	}
	return Fix(func(finding checks.Finding) bool { return slices.Contains(wanted[finding.Identity()], finding.Line) })
}

// fixRound makes at most one repair in each file, since a fix holds the lines of the file that it was made for.
func (p *planner) fixRound(at place, due map[checks.Identity]int, refusals *[]error) (progress bool, err error) {
	result, hazard := p.result(at), p.w.State().Hazard()
	edited := map[string]bool{}
	for _, finding := range result.Findings() {
		identity := finding.Identity()
		if due[identity] == 0 || edited[identity.Path] {
			continue
		}
		if due[identity]--; due[identity] == 0 {
			delete(due, identity)
		}
		fix := result.Remedy(finding).Fix
		if fix == nil {
			continue
		}
		var change model.Change
		err := p.step(at, func(draft *checks.Draft) error {
			if fix.Removes && hazard != "" {
				return checks.Refuse("it removes text, which waits while there is a %s", hazard)
			}
			defer func() { change = draft.Change() }()
			return fix.Apply(draft)
		})
		if isRace(err) {
			return false, err
		} else if err != nil {
			*refusals = append(*refusals, notFixed(p.w.State(), finding, err))
			continue
		}
		for _, edit := range change.Edits {
			edited[edit.Path] = true
		}
		p.plan.Fixed, progress = append(p.plan.Fixed, Repair{finding, fix.Title}), true
		if len(change.Moves) > 0 {
			followMoves(due, change)
			return true, nil
		}
	}
	return progress, nil
}

func followMoves(due map[checks.Identity]int, change model.Change) {
	for identity, count := range due {
		moved := identity
		if moved.Path = change.Destination(identity.Path); moved != identity {
			delete(due, identity)
			due[moved] = count
		}
	}
}

func notFixed(state *State, finding checks.Finding, cause error) error {
	refusal := &checks.Refusal{Message: fmt.Sprintf("%s in %s is not fixed: %v", finding.Code, state.Show(finding.Abs()), cause)}
	if inner, ok := errors.AsType[*checks.Refusal](cause); ok {
		refusal.Findings = inner.Findings
	}
	return refusal
}

// Matcher reads codes, paths and ids into a test for findings. A finding must fit one of the codes, if any, and one of the places, if any.
func (s *State) Matcher(names []string) (func(checks.Finding) bool, error) {
	var codes, places []string
	for _, name := range names {
		_, noRule := FindRule(name)
		if noRule == nil {
			codes = append(codes, strings.ToUpper(name))
		} else if _, err := os.Lstat(s.Abs(name)); err == nil {
			places = append(places, s.Abs(name))
		} else if artifact, err := s.Resolve(name); err == nil {
			places = append(places, artifact.Abs())
		} else if looksLikeCode.MatchString(name) {
			return nil, noRule
		} else {
			return nil, err
		}
	}
	return func(finding checks.Finding) bool {
		holds := func(place string) bool { return model.Within(place, finding.Abs()) }
		return (codes == nil || slices.Contains(codes, finding.Code)) && (places == nil || slices.ContainsFunc(places, holds))
	}, nil
}

var looksLikeCode = regexp.MustCompile(`^[A-Z]+-?\d+$`)
