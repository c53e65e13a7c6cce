package workspace

import (
	"slices"
	"sync"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/git"
)

func (w *Workspace) baseAt(commit string, now *State) (*State, error) {
	return w.commitSide(commit, now)
}

func (w *Workspace) commitSide(commit string, now *State) (*State, error) {
	items, err := w.repo.TreeItems(commit)
	if err != nil {
		return nil, err
	}
	return w.gitSide(items, now)
}

func (w *Workspace) indexSide(now *State) (*State, error) {
	items, err := w.repo.IndexItems()
	if err != nil {
		return nil, err
	}
	return w.gitSide(items, now)
}

// gitSide checks what git holds, in a workspace of its own that has this one's configuration.
func (w *Workspace) gitSide(items []git.Item, now *State) (*State, error) {
	disk := model.NewGitDisk(w.repo, items)
	side := &Workspace{repo: w.repo}
	side.finder = finder{options: w.options, order: w.order, site: w.site, disk: new(currentDisk)}
	side.options.Once, side.options.Progress = true, nil
	side.sources, side.surveyed, _ = selectSources(w.options.Sources) // the names were good when w was opened
	side.disk.set(disk)
	side.config = now.config
	side.settings.Store(&now.config.settings)
	side.survey = side.newSurvey(w.Dir(), side.surveyed)
	side.discover(side.survey.Walk(0), side.live.cover)
	side.publish(0)
	return side.State(), disk.Err()
}

// checkoutSide is the working tree without what no commit could hold.
func (w *Workspace) checkoutSide(now *State) *State {
	side := *now
	side.findings = sync.OnceValue(func() []checks.Finding {
		return slices.DeleteFunc(slices.Clone(now.Findings()), checks.Finding.OfCheckout)
	})
	return &side
}
