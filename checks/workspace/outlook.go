package workspace

import (
	"slices"
	"time"

	"brainwatch/checks"
	"brainwatch/model/watch"
)

// An Outlook is what a board shows of one root now.
type Outlook struct {
	checks.Outlook
	Result *checks.Result
	// Now is the moment that the rows were made for.
	Now time.Time
}

// lookout is what the last outlooks depend on, beside the trees that are watched anyway.
type lookout struct {
	paths []string
	until time.Time
}

// Look asks each board of a pane for its outlook, with the findings as the configuration grades them. It runs git,
// and holds no lock meanwhile. A live workspace then publishes a new State as soon as an outlook may have changed.
func (w *Workspace) Look(state *State, pane checks.Pane) []Outlook {
	var outlooks []Outlook
	var next lookout
	for _, result := range state.Results {
		for _, board := range result.Source().Boards {
			if board.Pane != pane || board.Look == nil {
				continue
			}
			view := w.Present(result)
			outlook := board.Look(view)
			outlook.Rows = state.gradeRows(outlook.Rows)
			outlooks = append(outlooks, Outlook{outlook, result, view.Now()})
			next.paths = append(next.paths, outlook.Follows...)
			if !outlook.Until.IsZero() && (next.until.IsZero() || outlook.Until.Before(next.until)) {
				next.until = outlook.Until
			}
		}
	}
	if w.live != nil {
		w.live.lookOutFor(next)
	}
	return outlooks
}

// Present shows a root at this moment, with nothing remembered of git or of the files that it does not read.
func (w *Workspace) Present(result *checks.Result) checks.View {
	return result.View().At(w.site.Clock())
}

// gradeRows grades the rows that show a finding, and drops those that are switched off.
func (s *State) gradeRows(rows []checks.Row) []checks.Row {
	var kept []checks.Row
	for _, row := range rows {
		if row.Finding != nil {
			graded := s.graded([]checks.Finding{*row.Finding})
			if len(graded) == 0 {
				continue
			}
			row.Finding = &graded[0]
		}
		kept = append(kept, row)
	}
	return kept
}

// lookOutFor publishes a state if it watches anything new, since that may have changed before it was watched.
func (f *follower) lookOutFor(next lookout) {
	f.w.mu.Lock()
	defer f.w.mu.Unlock()
	last := f.lookout
	f.lookout = next
	if !slices.Equal(last.paths, next.paths) && len(f.watchProbes()) > 0 {
		f.w.take(watch.Batch{})
	}
	if !last.until.Equal(next.until) {
		select {
		case f.rearm <- struct{}{}:
		default:
		}
	}
}
