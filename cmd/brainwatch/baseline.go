package main

import (
	"cmp"

	"brainwatch/checks/workspace"
)

// readBaseline reads the file of --baseline. Without one, the zero Baseline leaves it to the configuration.
func (a *app) readBaseline(options workspace.Options, path string) (workspace.Baseline, error) {
	if path == "" {
		return workspace.Baseline{}, nil
	}
	options, err := a.options(options)
	if err != nil {
		return workspace.Baseline{}, err
	}
	return workspace.ReadBaseline(workspace.LocateBaseline(options, path))
}

func (a *app) writeBaseline(w *workspace.Workspace, flags checkFlags) error {
	state := w.Settle()
	path := cmp.Or(state.BaselinePath(), a.abs(workspace.DefaultBaseline))
	if flags.baseline != "" {
		top := workspace.Options{Dir: state.WorkDir, Workspace: state.Dir}
		path = a.abs(workspace.LocateBaseline(top, flags.baseline))
	}
	return a.carryOut(w, workspace.WriteBaseline(path, workspace.AtLeast(flags.severity, state.Findings())))
}
