// The engine is incremental in the way of a build system. A source's rules are compiled into a program, and the work
// on a root is cut into units (unit.go): all rules on one path, one rule on the root, or one rule on one cycle. A rule
// sees files, git and the clock only through a View (view.go), which notes each question, misses too, in the unit's
// reads (reads.go). The dependants (dependants.go) are the reverse index, from a question to the units that asked it.
//
// An Event is taken in two halves. The first, step, alters nothing: it refreshes the snapshot, asks the dependants
// which units the difference reaches, and runs those in parallel. Where their links changed it finds the cycles anew
// (cycles.go), and runs their units too. The second, commit, exchanges the old outcomes for the new, in the dependants
// and in a copy-on-write Result (result.go). Advance does both halves, and Foresee only the first. No unit reads
// another's findings, so one round is enough and its order does not matter.

package checks

import (
	"maps"
	"slices"
	"time"

	"brainwatch/model"
)

// An Engine keeps the findings and proposals of one root equal to those of a
// cold run, by running again only the units that an event can reach.
// Advance and Adopt must run alone. The Results that it hands out are safe for concurrent use.
type Engine struct {
	program    *program
	result     *Result
	outcomes   map[unit]*outcome
	groups     map[unit]unit // a member of a cycle → the unit of that cycle
	dependants dependants
}

// An Event is what happened since the engine last looked.
type Event struct {
	// Disk is where to read from now on: the real one, or a Draft.
	Disk model.Disk
	// Paths are absolute. A directory stands for all below it.
	Paths []string
	// Git is set when something changed that git would answer differently for.
	Git bool
	// Everything is set when nobody knows what changed.
	Everything bool
	Now        time.Time
}

// RunOnce checks a snapshot without any bookkeeping, and without proposals.
func RunOnce(source *Source, site Site, snapshot *model.Snapshot, now time.Time) *Result {
	return start(&world{source: source, site: site, snapshot: snapshot, now: now}, false).result
}

// NewEngine checks a snapshot, and remembers what each rule read.
func NewEngine(source *Source, site Site, snapshot *model.Snapshot, now time.Time) *Engine {
	return start(&world{source: source, site: site, snapshot: snapshot, now: now}, true)
}

func start(world *world, track bool) *Engine {
	e := &Engine{program: compile(world.source, track), groups: map[unit]unit{}, dependants: newDependants()}
	e.result = emptyResult(world, e.program)
	outcomes := e.evaluate(world, e.program.everything(world.snapshot), track)
	if track {
		e.outcomes = make(map[unit]*outcome, len(outcomes))
		e.commit(world, outcomes)
		return e
	}
	for _, outcome := range outcomes {
		e.result.exchange(nil, outcome)
	}
	return e
}

// Result is the present state.
func (e *Engine) Result() *Result { return e.result }

// Fork returns an engine that can be advanced through drafts while this one stays as it is.
func (e *Engine) Fork() *Engine {
	world := e.result.world
	return start(world.with(world.snapshot, world.now), true)
}

// Advance takes in an event, and returns the paths of the root that it changed.
func (e *Engine) Advance(event Event) []string {
	world, delta, outcomes := e.step(event, true)
	e.commit(world, outcomes)
	return delta.Paths
}

// Foresee returns the findings that an event can reach, as they are and as it
// would leave them, without taking it in.
func (e *Engine) Foresee(event Event) (before, after []Finding) {
	_, _, outcomes := e.step(event, false)
	for unit, outcome := range outcomes {
		before = e.outcomes[unit].appendFindings(before)
		after = outcome.appendFindings(after)
	}
	return before, after
}

// Probes lists the paths outside the snapshot that rules looked at, for the watcher.
func (e *Engine) Probes() []string {
	return slices.Sorted(maps.Keys(e.dependants.probes))
}

// Deadline is when the clock alone may next change a result. It is zero for never.
func (e *Engine) Deadline() time.Time { return e.dependants.window.until }

// Adopt takes over what Result.RunLater found, perhaps on an earlier result.
func (e *Engine) Adopt(later []Finding) { e.result = e.result.With(later) }

func (e *Engine) step(event Event, track bool) (*world, model.Delta, map[unit]*outcome) {
	if event.Everything {
		event.Paths = []string{e.result.Dir()}
	}
	snapshot, delta := e.result.world.refreshed(event.Disk, event.Paths)
	world := e.result.world.with(snapshot, event.Now)
	units := e.dependants.reached(event, delta.Delta)
	if delta.reloaded {
		units = slices.AppendSeq(units, maps.Keys(e.outcomes))
		for _, job := range e.program.everything(snapshot) {
			units = append(units, job.unit)
		}
		slices.SortFunc(units, compareUnits)
		units = slices.Compact(units)
	}
	jobs := make([]job, len(units))
	for i, unit := range units {
		jobs[i].unit = unit
	}
	return world, delta.Delta, e.evaluate(world, jobs, track)
}

// evaluate runs jobs, and then the rules of each cycle that they made or
// altered. A unit that is gone, or has nothing to keep, has a nil outcome.
func (e *Engine) evaluate(world *world, jobs []job, track bool) map[unit]*outcome {
	cycles := map[unit]*Cycle{}
	jobs = slices.DeleteFunc(jobs, func(job job) bool {
		if job.unit.kind == cycleUnit {
			cycles[job.unit] = e.outcomes[job.unit].cycle
		}
		return job.unit.kind == cycleUnit
	})
	outcomes := make(map[unit]*outcome, len(jobs))
	collect := func(jobs []job) {
		e.program.run(world, jobs, track)
		for _, job := range jobs {
			if job.outcome != nil || e.outcomes[job.unit] != nil {
				outcomes[job.unit] = job.outcome
			}
		}
	}
	collect(jobs)
	for relation := range e.program.relations {
		e.regroup(relation, jobs, outcomes, cycles)
	}
	jobs = nil
	for unit, cycle := range cycles {
		if cycle == nil {
			outcomes[unit] = nil
		} else {
			jobs = append(jobs, job{unit: unit, cycle: cycle})
		}
	}
	collect(jobs)
	return outcomes
}

// regroup finds the cycles of one relation that the jobs made, altered or
// broke (nil). Only a new link can close a cycle, and only a member can open one.
func (e *Engine) regroup(relation int, jobs []job, outcomes map[unit]*outcome, cycles map[unit]*Cycle) {
	var starts []string
	dissolved := map[unit]bool{}
	dissolve := func(path string) {
		if group, ok := e.groups[unit{path, cycleUnit, int32(relation)}]; ok && !dissolved[group] {
			dissolved[group] = true
			cycles[group] = nil
			starts = append(starts, e.outcomes[group].cycle.Members...)
		}
	}
	for _, job := range jobs {
		if job.outcome == nil && len(e.outcomes) == 0 {
			continue
		}
		before, after := e.outcomes[job.unit].linksOf(relation), job.outcome.linksOf(relation)
		if !slices.Equal(before, after) {
			dissolve(job.unit.path)
		}
		if len(after) > 0 && !slices.EqualFunc(before, after, func(a, b Link) bool { return a.To == b.To }) {
			starts = append(starts, job.unit.path)
		}
	}
	found := cyclesFrom(starts, func(path string) []Link {
		outcome, ran := outcomes[unit{path: path}]
		if !ran {
			outcome = e.outcomes[unit{path: path}]
		}
		return outcome.linksOf(relation)
	})
	for _, cycle := range found {
		for _, member := range cycle.Members {
			dissolve(member)
		}
	}
	for _, cycle := range found {
		cycles[unit{cycle.Members[0], cycleUnit, int32(relation)}] = cycle
	}
}

func (e *Engine) commit(world *world, outcomes map[unit]*outcome) {
	e.result = e.result.fork(world)
	for at := range outcomes {
		for _, member := range e.outcomes[at].members() {
			delete(e.groups, unit{member, cycleUnit, at.index})
		}
	}
	for at, after := range outcomes {
		before := e.outcomes[at]
		e.result.exchange(before, after)
		e.dependants.replace(at, before.readSet(), after.readSet())
		for _, member := range after.members() {
			e.groups[unit{member, cycleUnit, at.index}] = at
		}
		if after == nil {
			delete(e.outcomes, at)
		} else {
			e.outcomes[at] = after
		}
	}
	e.dependants.widen(world.now)
}

// A refresh is a delta, or a whole new load when the source's Format was outdated.
type refresh struct {
	model.Delta
	reloaded bool
}

func (w *world) refreshed(disk model.Disk, changed []string) (*model.Snapshot, refresh) {
	origin := w.snapshot.Origin()
	above := slices.ContainsFunc(changed, func(path string) bool { return model.Within(path, origin.Dir) })
	if w.snapshot.Outdated(disk, changed) || above && origin.Format.Outdated != nil {
		origin.Disk, origin.Format = disk, w.source.Format(disk, origin.Dir, w.site)
		return model.Load(origin, nil, nil), refresh{reloaded: true}
	}
	snapshot, delta := w.snapshot.Refresh(disk, changed)
	return snapshot, refresh{Delta: delta}
}
