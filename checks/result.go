package checks

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/btree"

	"brainwatch/model"
)

// A Result is one root with its findings and proposals. It never changes, and
// shares all that an edit left alone with the one before it.
type Result struct {
	world     *world
	program   *program
	findings  *btree.BTreeG[*Finding]
	proposals *btree.BTreeG[*Proposal]
	later     []Finding
}

func emptyResult(world *world, program *program) *Result {
	return &Result{
		world:   world,
		program: program,
		findings: btree.NewBTreeG(func(a, b *Finding) bool {
			if order := CompareFindings(a, b); order != 0 {
				return order < 0
			}
			return compareUnits(a.unit, b.unit) < 0
		}),
		proposals: btree.NewBTreeG(func(a, b *Proposal) bool {
			return cmp.Or(
				strings.Compare(a.Artifact.Path, b.Artifact.Path),
				strings.Compare(a.Artifact.Anchor, b.Artifact.Anchor),
				strings.Compare(a.Rule, b.Rule),
				compareUnits(a.unit, b.unit),
			) < 0
		}),
	}
}

func (r *Result) fork(world *world) *Result {
	return &Result{
		world:     world,
		program:   r.program,
		findings:  r.findings.Copy(),
		proposals: r.proposals.Copy(),
		later:     r.later,
	}
}

// exchange replaces one outcome by another, in a result that nobody has seen yet.
func (r *Result) exchange(before, after *outcome) {
	if before != nil {
		for _, finding := range before.findings {
			r.findings.Delete(finding)
		}
		for _, proposal := range before.proposals {
			r.proposals.Delete(proposal)
		}
	}
	if after != nil {
		for _, finding := range after.findings {
			r.findings.Set(finding)
		}
		for _, proposal := range after.proposals {
			r.proposals.Set(proposal)
		}
	}
}

// Source is the kind of root that this is.
func (r *Result) Source() *Source { return r.world.source }

// Dir is the absolute directory of the root.
func (r *Result) Dir() string { return r.View().Dir() }

// Snapshot is the files that were checked.
func (r *Result) Snapshot() *model.Snapshot { return r.world.snapshot }

// View is for queries. Unlike a rule's, it may be kept.
func (r *Result) View() View { return View{world: r.world} }

// Findings returns all findings, in the order of CompareFindings.
func (r *Result) Findings() []Finding {
	found := r.findings.Items()
	if len(r.later) > 0 {
		for i := range r.later {
			found = append(found, &r.later[i])
		}
		slices.SortStableFunc(found, CompareFindings)
	}
	return distinct(found)
}

// FindingsIn returns the findings of one file, but not those of rules that run later.
func (r *Result) FindingsIn(file string) []Finding {
	var found []*Finding
	r.findings.Ascend(&Finding{File: file, Line: -1}, func(finding *Finding) bool {
		if finding.File == file {
			found = append(found, finding)
		}
		return finding.File == file
	})
	return distinct(found)
}

// distinct drops the repeats that two units give when they see one cause.
func distinct(sorted []*Finding) []Finding {
	findings := make([]Finding, 0, len(sorted))
	for i, finding := range sorted {
		if i == 0 || CompareFindings(sorted[i-1], finding) != 0 {
			findings = append(findings, *finding)
		}
	}
	return findings
}

// Proposals returns all proposals, by path.
func (r *Result) Proposals() []Proposal {
	proposals := make([]Proposal, 0, r.proposals.Len())
	for _, proposal := range r.proposals.Items() {
		proposals = append(proposals, *proposal)
	}
	return proposals
}

// Remedy works out the hint and the fix of one of the result's findings.
func (r *Result) Remedy(finding Finding) Remedy {
	var remedy Remedy
	if finding.remedy != nil {
		remedy = finding.remedy(r.View())
	}
	if remedy.Hint == "" && finding.rule != nil {
		remedy.Hint = finding.rule.Repair
	}
	return remedy
}

// RunLater runs the rules that stay off the edit path.
func (r *Result) RunLater() []Finding {
	var found outcome
	for _, step := range r.program.later {
		step.run(&Pass{View: r.View(), rule: step.rule, unit: unit{path: ".", kind: rootUnit}, outcome: &found})
	}
	slices.SortFunc(found.findings, CompareFindings)
	return distinct(found.findings)
}

// RunOnRequest is RunLater for only the rules whose fixes are made on request.
func (r *Result) RunOnRequest() []Finding {
	var found outcome
	for _, step := range r.program.later {
		if step.rule.FixOnRequest {
			step.run(&Pass{View: r.View(), rule: step.rule, unit: unit{path: ".", kind: rootUnit}, outcome: &found})
		}
	}
	return distinct(found.findings)
}

// With returns the result with other findings of RunLater in it.
func (r *Result) With(later []Finding) *Result {
	next := *r
	next.later = later
	return &next
}

// Run applies some rules to a view, for a write that depends on their verdict.
func Run(view View, rules ...Rule) []Finding {
	source := *view.world.source
	source.Rules = rules
	return RunOnce(&source, view.world.site, view.world.snapshot, view.world.now).Findings()
}
