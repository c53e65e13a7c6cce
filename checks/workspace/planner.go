package workspace

import (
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

	// index holds the references as they were before the steps in unindexed, and is nil until one is asked for.
	index     *checks.Index
	unindexed []model.Change
	// unfollowed are the references that a move could not respell.
	unfollowed []checks.Reference
	// formerFile is where a person says that an artifact lay before they moved it themselves.
	formerFile string
}

func (w *Workspace) newPlanner(now time.Time) *planner {
	p := &planner{w: w, now: now, files: model.NewDraft(w.disk.get())}
	p.engines, p.own = map[place]*checks.Engine{}, map[place]bool{}
	for _, root := range w.roots {
		if root.engine != nil {
			p.engines[root.place] = root.engine
		}
	}
	return p
}

// result shows a root with all steps so far. The root need not exist yet.
func (p *planner) result(at place) *checks.Result {
	if p.engines[at] == nil {
		origin, site := p.w.origin(at, p.w.found)
		origin.Disk = p.files
		p.engines[at] = checks.NewEngine(at.source, site, model.Load(origin, nil, nil), p.now)
		p.own[at] = true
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

func (p *planner) draft(at place) *checks.Draft {
	draft := checks.NewDraft(p.result(at).View(), p.now)
	draft.Surround(checks.Surroundings{Roots: p.views, Index: p.references})
	return draft
}

// views shows every root with all steps so far.
func (p *planner) views() []checks.View {
	var views []checks.View
	for _, root := range p.w.roots {
		views = append(views, p.result(root.place).View())
	}
	return views
}

// references is the workspace's index with all steps so far.
func (p *planner) references() *checks.Index {
	if p.index == nil {
		p.index = p.w.State().References()
	}
	p.index = p.index.After(p.files, p.views(), p.unindexed...)
	p.unindexed = nil
	return p.index
}

// take makes a draft part of the Change.
func (p *planner) take(draft *checks.Draft) error {
	change := draft.Change()
	p.unseen = append(p.unseen, change.Paths()...)
	p.unindexed = append(p.unindexed, change)
	p.unfollowed = append(p.unfollowed, draft.Unfollowed()...)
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
	if err := refuseErrors(p.newErrors(draft)); err != nil {
		return err
	}
	return p.take(draft)
}
