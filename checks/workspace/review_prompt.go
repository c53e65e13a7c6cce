package workspace

import (
	"brainwatch/checks"
	"brainwatch/checks/contracts"
	"brainwatch/checks/review"
)

// ReviewPrompt is all that a fresh agent needs to fill one stage of a review unit.
func (w *Workspace) ReviewPrompt(unit, stage string) (string, error) {
	return review.PromptFor(w.View(review.Name, review.Root(w.Dir())), unit, stage, w.implicatedBetween)
}

// implicatedBetween reads the contracts in a workspace of its own, since this one may be limited to the review units.
func (w *Workspace) implicatedBetween(base, end string) ([]checks.Implicated, error) {
	options := w.options
	options.Workspace, options.Root, options.Progress = w.Dir(), "", nil
	options.Once, options.AllowEmpty = true, true
	// The units count as a source, so that a repository without contracts can be compared too.
	options.Sources = []string{contracts.Name, review.Name}
	withContracts, err := Open(options)
	if err != nil {
		return nil, err
	}
	comparison, err := withContracts.Compare(Span{Range: base + ".." + end})
	if err != nil {
		return nil, err
	}
	return comparison.Implicated(), nil
}
