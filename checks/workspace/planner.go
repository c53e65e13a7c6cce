package workspace

import (
	"fmt"
	"slices"
	"time"

	"brainwatch/checks"
	"brainwatch/model"
)

// A planner gathers the steps of a Job into one Change. Each step sees the
// earlier ones, on copies of the engines that are made only if there is a second.
type planner struct {
	w       *Workspace
	now     time.Time
	files   *model.Draft
	engines map[place]*checks.Engine
	own     map[place]bool
	unseen  []string
	plan    Plan
}

func (w *Workspace) newPlanner(now time.Time) *planner {
	p := &planner{w: w, now: now, files: model.NewDraft(model.RealDisk{}), engines: map[place]*checks.Engine{}, own: map[place]bool{}}
	for _, root := range w.roots {
		if root.engine != nil {
			p.engines[root.place] = root.engine
		}
	}
	return p
}

func (w *Workspace) place(source, dir string) place {
	return place{w.sources[slices.IndexFunc(w.sources, func(s *checks.Source) bool { return s.Name == source })], dir}
}

// result shows a root with all steps so far. The root need not exist yet.
func (p *planner) result(at place) *checks.Result {
	if p.engines[at] == nil {
		origin := p.w.origin(at)
		origin.Disk = p.files
		p.engines[at], p.own[at] = checks.NewEngine(at.source, p.w.site, model.Load(origin, nil, nil), p.now), true
	}
	if len(p.unseen) > 0 {
		for at, engine := range p.engines {
			if !p.own[at] {
				engine = engine.Fork()
				p.engines[at], p.own[at] = engine, true
			}
			engine.Advance(checks.Event{Disk: p.files, Paths: p.unseen, Now: p.now})
		}
		p.unseen = nil
	}
	return p.engines[at].Result()
}

func (p *planner) draft(at place) *checks.Draft { return checks.NewDraft(p.result(at).View(), p.now) }

// take makes a draft part of the Change.
func (p *planner) take(draft *checks.Draft) error {
	change := draft.Change()
	p.unseen = append(p.unseen, change.Paths()...)
	p.plan.Remarks = append(p.plan.Remarks, draft.Remarks()...)
	return p.files.Add(change)
}

// finish is take for a job's last draft in a root, which brings the generated files along.
func (p *planner) finish(at place, draft *checks.Draft) error {
	if err := refresh(at, draft); err != nil {
		return err
	}
	return p.take(draft)
}

func refresh(at place, draft *checks.Draft) error {
	if at.source.Refresh == nil {
		return nil
	}
	return at.source.Refresh(draft)
}

func mayWrite(at place, draft *checks.Draft) error {
	if at.source.MayWrite == nil {
		return nil
	}
	return at.source.MayWrite(draft.View())
}

// step drafts, validates and takes one piece of work.
func (p *planner) step(at place, work func(draft *checks.Draft) error) error {
	draft := p.draft(at)
	if err := mayWrite(at, draft); err != nil {
		return err
	}
	if err := work(draft); err != nil {
		return err
	}
	if added := p.newErrors(draft); len(added) > 0 {
		return &checks.Refusal{Message: fmt.Sprintf("the result would have %s", checks.Count(len(added), "new error")), Findings: added}
	}
	return p.take(draft)
}

// newErrors returns the errors that a draft would add, in any source.
//
// invariant: No write adds an error (project.invariants.md)
func (p *planner) newErrors(draft *checks.Draft) []checks.Finding {
	change := draft.Change()
	if change.Empty() {
		return nil
	}
	var added []checks.Finding
	for _, engine := range p.engines {
		before, after := engine.Try(checks.Event{Disk: draft.Disk(), Paths: change.Paths(), Now: p.now})
		added = append(added, difference(change, before, after)...)
	}
	added = slices.DeleteFunc(p.w.config.adjust(added), func(f checks.Finding) bool { return f.Severity != checks.Error })
	slices.SortFunc(added, func(a, b checks.Finding) int { return checks.CompareFindings(&a, &b) })
	return slices.CompactFunc(added, func(a, b checks.Finding) bool { return checks.CompareFindings(&a, &b) == 0 })
}

// difference returns the errors of after that are not in before, following
// moves. It is empty if a value was repaired, since those were only uncovered.
func difference(change model.Change, before, after []checks.Finding) []checks.Finding {
	left := map[checks.Identity][]checks.Finding{}
	for _, finding := range before {
		identity := finding.Identity()
		identity.Path = change.Destination(identity.Path)
		left[identity] = append(left[identity], finding)
	}
	var added []checks.Finding
	for _, finding := range after {
		if same := left[finding.Identity()]; len(same) > 0 {
			left[finding.Identity()] = same[1:]
		} else {
			added = append(added, finding)
		}
	}
	for _, gone := range left {
		if slices.ContainsFunc(gone, checks.Finding.Masks) {
			return nil
		}
		for _, old := range gone {
			// A finding about a group of files sits in the first of them, which a move can make another.
			i := slices.IndexFunc(added, func(f checks.Finding) bool { return f.Code == old.Code && f.Subject == old.Subject })
			if i >= 0 && old.Subject != "" && len(change.Moves) > 0 {
				added = slices.Delete(added, i, i+1)
			}
		}
	}
	return added
}
