package tui

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/model"
)

func (p *page) objections(tone checks.Tone, label string, objections []checks.Objection) {
	for _, objection := range objections {
		p.labelled(tone, label, objection.Message+" ("+objection.Rule+")")
		for _, offender := range objection.Offenders {
			p.labelled(tone, "", fmt.Sprintf("• %s, %s %s", offender.ID, offender.Status, offender.Type))
		}
	}
}

// preview shows what a job would write, or why it would not, and readies the apply key.
func (p *page) preview(job workspace.Job, verb string) {
	plan, err := p.workspace.Preview(job)
	p.showPlan(job, verb, plan, err)
}

// summarise is a preview that first lists the job's fixes and status changes.
func (p *page) summarise(job workspace.Job) {
	plan, err := p.workspace.Preview(job)
	for _, repair := range plan.Fixed {
		p.labelled(checks.Good, repair.Code, repair.Title+", in "+p.state.Show(repair.Abs()))
	}
	for _, offer := range plan.Accepted {
		p.labelled(checks.Good, "move", statusChange(offer.Artifact, offer.To))
	}
	p.gap()
	if err == nil && plan.Idle() {
		p.say(checks.Attention, "There is nothing to apply.")
	}
	p.showPlan(job, "apply", plan, err)
}

func statusChange(artifact checks.Artifact, to string) string {
	return fmt.Sprintf("%s: %s → %s", artifact.ID, artifact.Status, to)
}

func (p *page) showPlan(job workspace.Job, verb string, plan workspace.Plan, err error) {
	for _, check := range plan.Checks {
		p.objections(checks.Bad, "blocked", check.Blockers)
		p.objections(checks.Attention, "warning", check.Warnings)
	}
	blocked := slices.ContainsFunc(plan.Checks, func(check workspace.Check) bool { return !check.Allowed })
	if err != nil && !blocked {
		label := "refused"
		for line := range strings.SplitSeq(err.Error(), "\n") {
			p.labelled(checks.Bad, label, line)
			label = ""
		}
	}
	if refusal, ok := errors.AsType[*checks.Refusal](err); ok {
		for _, finding := range refusal.Findings[:min(len(refusal.Findings), 50)] {
			place := fmt.Sprintf("%s:%d", p.state.Show(finding.Abs()), finding.Line)
			p.labelled(checks.Bad, finding.Code, place+" "+finding.Message)
		}
	}
	if err != nil || plan.Idle() {
		return
	}
	p.write = &write{job, plan, verb}
	change := plan.Change
	change.Edits = slices.Clone(change.Edits)
	first := p.item.file
	if len(plan.Made) > 0 {
		first = plan.Made[0]
	}
	if i := slices.IndexFunc(change.Edits, func(edit model.Edit) bool { return edit.Path == first }); i > 0 {
		change.Edits[0], change.Edits[i] = change.Edits[i], change.Edits[0]
	}
	for _, remark := range plan.Remarks {
		p.labelled(checks.Attention, "note", remark)
	}
	p.foldedDiff(change)
}

// foldedDiff folds each generated file to a line, unless the write is about such files or the raw key has
// unfolded them.
func (p *page) foldedDiff(change model.Change) {
	var written, folded []model.Edit
	generated := map[string]bool{}
	if !p.asRaw && len(change.Edits)+len(change.Moves) > 1 {
		for _, file := range p.state.Generated() {
			generated[file.Abs()] = true
		}
	}
	for _, edit := range change.Edits {
		if generated[edit.Path] {
			folded = append(folded, edit)
		} else {
			written = append(written, edit)
		}
	}
	if len(written)+len(change.Moves) == 0 || generated[p.item.file] {
		written, folded = change.Edits, nil
	}
	change.Edits = written
	p.lines = append(p.lines, p.theme.Diff(change, p.state.Show, p.width)...)
	for _, edit := range folded {
		p.lines = append(p.lines, p.theme.Folded(edit, p.state.Show, p.width))
	}
}

// A write is a job with the plan that a person has seen.
type write struct {
	job  workspace.Job
	plan workspace.Plan
	verb string
}
