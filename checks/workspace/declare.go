package workspace

import (
	"fmt"
	"slices"

	"brainwatch/checks"
)

// declaring wraps a job that adds a kind to a source's configuration, and remarks on the findings that this gives.
func declaring(source, name string, declare Job) Job {
	return Job{func(p *planner) error {
		if slices.Contains(Arguments(checks.NewKind), name) {
			return fmt.Errorf("%q is a built-in kind of `new`; choose another name", name)
		}
		if err := declare.run(p); err != nil {
			return err
		}
		after, err := p.reopen(source)
		if err != nil {
			p.plan.Remarks = nil
			return fmt.Errorf("the declaration could not be read back, so nothing was written: %w", err)
		}
		p.plan.Remarks = append(p.plan.Remarks, findingsAdded(p.w.State().Only(source), after))
		return nil
	}}
}

// reopen checks one source from cold with all steps so far, since the planner's engines keep the old configuration.
func (p *planner) reopen(source string) (*State, error) {
	options := p.w.options
	options.Workspace, options.Sources, options.Disk = p.w.Dir(), []string{source}, p.files
	options.Once, options.AllowEmpty, options.AllowBadConfig, options.Progress = true, true, false, nil
	w, err := Open(options)
	if err != nil {
		return nil, err
	}
	return w.State(), nil
}

func findingsAdded(before, after *State) string {
	added := map[checks.Severity]int{}
	for _, finding := range after.Findings() {
		added[finding.Severity]++
	}
	for _, finding := range before.Findings() {
		added[finding.Severity]--
	}
	errors, warnings := max(0, added[checks.Error]), max(0, added[checks.Warning])
	said := "findings: " + checks.Count(errors, "error") + ", " + checks.Count(warnings, "warning")
	if errors+warnings > 0 {
		said += " (`brainwatch --once` lists them)"
	}
	return said
}
