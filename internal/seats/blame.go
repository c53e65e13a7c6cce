package seats

// Seats share one work tree, and a change to it does not say who made it. A reader that ran alone is to blame.
// After seats that ran side by side nobody is, yet: their results are held, and the readers run again one at a time.
// Beside a writer, a change is the writer's if it left what its result says. The run itself never puts a file back.

import (
	"context"
	"slices"

	"brainwatch/checks"
	"brainwatch/model/git"
)

func (r *run) fillAlone(ctx context.Context, stage string, before tree) error {
	t, err := r.tryAlone(ctx, stage)
	if err != nil {
		return err
	}
	if isWriter(stage) || t.left.equals(before) {
		return r.settle(t)
	}
	if err := r.refuseUntilRestored(ctx, t, before); err != nil {
		return err
	}
	return r.wantTree(before)
}

func (r *run) fillTogether(ctx context.Context, stages []string, before tree) error {
	hasWriter := slices.ContainsFunc(stages, isWriter)
	var held, flagged []*try
	err := r.tryAll(ctx, stages, func(t *try) error {
		switch {
		case hasWriter || len(held) > 0 || !t.left.equals(before):
			held = append(held, t)
		case t.isHardFlagged():
			flagged = append(flagged, t) // once it is stored, no other result can be
		default:
			return r.settle(t)
		}
		return nil
	})
	if err != nil {
		return err
	}
	if len(held) > 0 {
		held, err = r.clear(ctx, held, before)
	}
	if failure := r.settleAll(append(held, flagged...)); failure != nil {
		return failure
	}
	return err
}

// clear returns the tries that are not to blame for a change of the tree. It may return some with a pause.
func (r *run) clear(ctx context.Context, held []*try, before tree) ([]*try, error) {
	now, err := r.look()
	if err != nil {
		return nil, err
	}
	writer := slices.IndexFunc(held, func(t *try) bool { return isWriter(t.stage) })
	switch {
	case writer < 0:
		return r.clearReaders(ctx, held, before, now)
	case now.equals(before) || now.isAsLeftBy(held[writer], before) && !r.disowns(held[writer], now):
		return held, nil
	}
	reader := held[1-writer] // only roast is due beside a writer
	again, isGuilty, err := r.probe(ctx, reader, before)
	if err != nil {
		return nil, err
	} else if !isGuilty {
		return []*try{again, held[writer]}, nil
	}
	restored := tree{head: now.head, dirty: before.dirty}
	err = r.refuseUntilRestored(ctx, again, restored)
	if err == nil {
		err = r.wantTree(restored)
	}
	if err != nil {
		return nil, err
	}
	return held[writer : writer+1], nil
}

// disowns reports whether a writer's result names a snapshot other than HEAD.
func (r *run) disowns(writer *try, now tree) bool {
	snapshot := writer.document().Get("snapshotSha").Text
	if snapshot == "" {
		return false
	}
	commit, _ := git.ResolveCommit(r.w.Dir(), snapshot) // one that is unknown is not HEAD
	return commit != now.head
}

func (r *run) clearReaders(ctx context.Context, held []*try, before, now tree) ([]*try, error) {
	var cleared []*try
	var stages []string
	for _, t := range held {
		again, isGuilty, err := t, true, error(nil)
		if len(held) > 1 {
			again, isGuilty, err = r.probe(ctx, t, before)
		}
		if err == nil && isGuilty {
			err = r.refuseUntilRestored(ctx, again, before)
		}
		if err != nil {
			return cleared, err
		}
		if !isGuilty {
			cleared, stages = append(cleared, again), append(stages, t.stage)
		}
	}
	if len(cleared) == len(held) && !now.equals(before) {
		for _, t := range cleared {
			t.fault = "the work tree changed while " + checks.Some(stages) + " ran, which may only read it: " +
				now.since(before)
		}
	}
	return cleared, r.wantTree(before)
}

// probe runs a reader again, alone, and reports whether it changes the tree or writes to what was changed.
func (r *run) probe(ctx context.Context, t *try, before tree) (again *try, isGuilty bool, err error) {
	r.say("%s: the work tree changed beside other seats, so it runs again alone", t.stage)
	start, err := r.look()
	if err != nil {
		return nil, false, err
	}
	changed := without(start.dirty, before.dirty)
	stamps := r.stamps(changed)
	r.keep(t)
	again, err = r.tryAlone(ctx, t.stage)
	if err != nil {
		return nil, false, err
	}
	return again, !again.left.equals(start) || r.stamps(changed) != stamps, nil
}

// refuseUntilRestored refuses a reader that changed the tree, and each further try that does not put it back.
func (r *run) refuseUntilRestored(ctx context.Context, t *try, before tree) error {
	for !t.left.equals(before) {
		t.fault = "it may only read, but changed the work tree, which must be put back: " + t.left.since(before)
		err := r.settle(t)
		if err != nil || !r.isDue(t.stage) {
			return err
		}
		t, err = r.tryAlone(ctx, t.stage)
		if err != nil {
			return err
		}
	}
	return r.settle(t)
}

// wantTree pauses the run unless the tree is as it should be, since a writer would commit what a reader left.
func (r *run) wantTree(wanted tree) error {
	now, err := r.look()
	if err == nil && !now.equals(wanted) {
		return pause("put the work tree back before you run again: " + now.since(wanted))
	}
	return err
}
