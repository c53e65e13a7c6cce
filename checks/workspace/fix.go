package workspace

import (
	"fmt"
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
func Fix(wanted func(checks.Finding) bool) Job { return fix(wanted, (*checks.Result).RunOnRequest) }

// fix gets the findings that are fixed on request from onRequest, since a result need not have them yet.
func fix(wanted func(checks.Finding) bool, onRequest func(*checks.Result) []checks.Finding) Job {
	return Job{func(p *planner) error {
		var refusals []error
		for _, root := range p.w.roots {
			fixer := newFixer(p, root.place)
			for _, finding := range p.w.config.adjust(root.result.Findings()) {
				if !finding.FixOnRequest() && wanted(finding) {
					fixer.due[finding.Identity()]++
				}
			}
			for _, finding := range p.w.config.adjust(onRequest(root.result)) {
				isHere := finding.Source == root.source.Name && finding.Root == root.dir
				if isHere && isRequested(finding, wanted) {
					fixer.due[finding.Identity()]++
					fixer.requested = append(fixer.requested, finding)
				}
			}
			if err := fixer.run(); err != nil {
				return err
			}
			refusals = append(refusals, fixer.refusals...)
		}
		p.plan.Entry.Kind, p.plan.Entry.Summary = "fix", "applied "+checks.Count(len(p.plan.Fixed), "fix")
		if fixed := p.plan.Fixed; len(fixed) == 1 {
			file := model.Relative(p.w.Dir(), fixed[0].Abs())
			p.plan.Entry.Summary = fmt.Sprintf("fixed %s in %s: %s", fixed[0].Code, file, fixed[0].Title)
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

// isRequested reports whether a finding is fixed on request, and wanted takes it for its code.
func isRequested(finding checks.Finding, wanted func(checks.Finding) bool) bool {
	anyCode := finding
	anyCode.Code = ""
	return finding.FixOnRequest() && wanted(finding) && !wanted(anyCode)
}

// FixThese repairs certain findings.
func FixThese(findings ...checks.Finding) Job {
	type placed struct {
		checks.Identity
		line int
	}
	wanted := map[placed]bool{}
	for _, finding := range findings {
		wanted[placed{finding.Identity(), finding.Line}] = true
	}
	isWanted := func(finding checks.Finding) bool { return wanted[placed{finding.Identity(), finding.Line}] }
	return fix(isWanted, func(*checks.Result) []checks.Finding { return findings })
}

// Matcher reads codes, paths and ids into a test for findings.
// A finding must fit one of the codes, if any, and one of the places, if any.
func (s *State) Matcher(names []string) (func(checks.Finding) bool, error) {
	var codes, places []string
	for _, name := range names {
		_, noRule := FindRule(name)
		if noRule == nil {
			codes = append(codes, strings.ToUpper(name))
		} else if s.Disk.Stat(s.Abs(name)).Exists() {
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
		hasCode := codes == nil || slices.Contains(codes, finding.Code)
		return hasCode && (places == nil || slices.ContainsFunc(places, holds))
	}, nil
}

var looksLikeCode = regexp.MustCompile(`^[A-Z]+-?\d+$`)

// FixChange returns what a finding's fix would write, without validating it.
func (s *State) FixChange(finding checks.Finding, fix checks.Fix) (model.Change, error) {
	draft := checks.NewDraft(s.Result(finding.Source, finding.Root).View(), s.Now)
	draft.Surround(checks.Surroundings{Roots: s.allViews, Index: s.References})
	err := fix.Apply(draft)
	return draft.Change(), err
}
