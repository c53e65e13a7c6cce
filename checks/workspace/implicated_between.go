package workspace

import "brainwatch/checks"

// implicatedBetween reads some sources in a workspace of their own, since this one may be limited to others.
func (w *Workspace) implicatedBetween(base, end string, sources ...string) ([]checks.Implicated, error) {
	options := w.options
	options.Workspace, options.Root, options.Progress = w.Dir(), "", nil
	options.Once, options.AllowEmpty = true, true
	options.Sources = sources
	other, err := Open(options)
	if err != nil {
		return nil, err
	}
	comparison, err := other.Compare(Span{Range: base + ".." + end})
	if err != nil {
		return nil, err
	}
	return comparison.Implicated(), nil
}
