package workspace

import (
	"brainwatch/checks"
)

// Settle runs the rules that stay off the edit path, and returns the state with their findings.
func (w *Workspace) Settle() *State {
	type work struct {
		root   *root
		result *checks.Result
		edits  int
	}
	var due []work
	w.mu.Lock()
	for _, root := range w.roots {
		if root.settled != root.edits {
			due = append(due, work{root, root.result, root.edits})
		}
	}
	w.mu.Unlock()
	for _, work := range due {
		found := work.result.RunLater()
		w.mu.Lock()
		if root := work.root; work.edits > root.settled {
			root.settled = work.edits
			root.result = root.result.With(found)
			if root.engine != nil {
				root.engine.Adopt(found)
			}
			w.publish(w.State().Took)
		}
		w.mu.Unlock()
	}
	return w.State()
}
