package checks

import (
	"cmp"
	"slices"
	"strings"

	"brainwatch/model"
	"brainwatch/model/parallel"
)

// A unit is the smallest piece of work that the engine runs again: all rules
// on one path, one rule on the root, or one rule on one cycle.
type unit struct {
	path string
	kind unitKind
	// index picks the root check or the relation.
	index int32
}

type unitKind uint8

const (
	pathUnit unitKind = iota
	rootUnit
	cycleUnit
)

func compareUnits(a, b unit) int {
	return cmp.Or(strings.Compare(a.path, b.path), cmp.Compare(a.kind, b.kind), cmp.Compare(a.index, b.index))
}

// An outcome is what one run of a unit gave. It does not change afterwards.
type outcome struct {
	findings  []*Finding
	proposals []*Proposal
	links     [][]Link // by relation; nil when there are none
	cycle     *Cycle
	reads     *reads
}

func (o *outcome) empty() bool {
	return len(o.findings) == 0 && len(o.proposals) == 0 && o.links == nil && o.cycle == nil && o.reads == nil
}

// A program is the checks of a source, sorted by their kind of subject.
type program struct {
	documents   []step[func(*Pass, model.Document)]
	directories []step[func(*Pass, string)]
	roots       []step[func(*Pass)]
	later       []step[func(*Pass)]
	relations   []step[*relation]
}

type step[F any] struct {
	rule *Rule
	run  F
}

func compile(source *Source, withProposals bool) *program {
	var p program
	add := func(rule *Rule, check Check) {
		p.documents = appendSteps(p.documents, rule, check.documents)
		p.directories = appendSteps(p.directories, rule, check.directories)
		p.roots = appendSteps(p.roots, rule, check.roots)
		p.later = appendSteps(p.later, rule, check.later)
		p.relations = appendSteps(p.relations, rule, check.relations)
	}
	for i := range source.Rules {
		add(&source.Rules[i], source.Rules[i].Check)
	}
	if withProposals {
		add(nil, source.Proposals)
	}
	return &p
}

func appendSteps[F any](steps []step[F], rule *Rule, functions []F) []step[F] {
	for _, function := range functions {
		steps = append(steps, step[F]{rule, function})
	}
	return steps
}

// everything lists the units of a cold run.
func (p *program) everything(snapshot *model.Snapshot) []job {
	jobs := make([]job, 0, snapshot.FileCount()*3/2) // with room for directories
	for path := range snapshot.Paths() {
		jobs = append(jobs, job{unit: unit{path: path}})
	}
	for i := range p.roots {
		jobs = append(jobs, job{unit: unit{path: ".", kind: rootUnit, index: int32(i)}})
	}
	return jobs
}

// A job is a unit to run and, afterwards, its outcome: nil when there is nothing to keep.
type job struct {
	unit    unit
	cycle   *Cycle
	outcome *outcome
}

// A scratch is the memory that one worker uses again for each of its jobs.
type scratch struct {
	pass    Pass
	outcome outcome
	reads   reads
}

func (p *program) run(world *world, jobs []job, track bool) {
	parallel.For(len(jobs), func(memory *scratch, i int) {
		memory.outcome = outcome{cycle: jobs[i].cycle}
		memory.pass = Pass{View: View{world: world}, unit: jobs[i].unit, outcome: &memory.outcome}
		if track {
			memory.reads = reads{facts: memory.reads.facts[:0]}
			memory.pass.reads = &memory.reads
		}
		p.runUnit(&memory.pass)
		if track {
			memory.outcome.reads = memory.reads.keep(jobs[i].unit)
		}
		if !memory.outcome.empty() {
			kept := memory.outcome
			jobs[i].outcome = &kept
		}
	})
}

// keep returns a copy of the reads that must be remembered for a unit, or nil.
// That a path's unit reads that path goes without saying.
func (r *reads) keep(of unit) *reads {
	r.tidy()
	if of.kind == pathUnit {
		content, entry := factOf(onPath, of.path, ""), factOf(onEntry, of.path, "")
		r.facts = slices.DeleteFunc(r.facts, func(read fact) bool { return read == content || read == entry })
	}
	if len(r.facts) == 0 && r.window == (window{}) {
		return nil
	}
	return &reads{facts: slices.Clone(r.facts), probes: r.probes, window: r.window}
}

func (p *program) runUnit(pass *Pass) {
	switch pass.unit.kind {
	case pathUnit:
		p.runPath(pass)
	case rootUnit:
		step := p.roots[pass.unit.index]
		pass.rule = step.rule
		step.run(pass)
	case cycleUnit:
		step := p.relations[pass.unit.index]
		pass.rule = step.rule
		step.run.report(pass, *pass.outcome.cycle)
	}
}

func (p *program) runPath(pass *Pass) {
	snapshot, path := pass.world.snapshot, pass.unit.path
	document := snapshot.Document(path)
	if document == nil {
		if snapshot.Entered(path) {
			for _, step := range p.directories {
				pass.rule = step.rule
				step.run(pass, path)
			}
		}
		return
	}
	for _, step := range p.documents {
		pass.rule = step.rule
		step.run(pass, document)
	}
	for i, step := range p.relations {
		if links := step.run.links(pass.View, document); len(links) > 0 {
			if pass.outcome.links == nil {
				pass.outcome.links = make([][]Link, len(p.relations))
			}
			pass.outcome.links[i] = links
		}
	}
}

func (o *outcome) members() []string {
	if o == nil || o.cycle == nil {
		return nil
	}
	return o.cycle.Members
}

func (o *outcome) readSet() *reads {
	if o == nil {
		return nil
	}
	return o.reads
}

func (o *outcome) appendFindings(findings []Finding) []Finding {
	if o == nil {
		return findings
	}
	for _, finding := range o.findings {
		findings = append(findings, *finding)
	}
	return findings
}
