package main

import (
	"brainwatch/checks/workspace"
	"brainwatch/tui"
)

func (a *app) dashboard(options tui.Options, baseline string) (err error) {
	if options.Workspace, err = a.options(options.Workspace); err != nil {
		return err
	}
	if options.Baseline, err = a.readBaseline(baseline); err != nil {
		return err
	}
	if options.Settings, err = tui.LoadSettings(); err != nil {
		return err
	}
	return tui.Run(options)
}

func (a *app) readBaseline(path string) (workspace.Baseline, error) {
	if path == "" {
		return workspace.Baseline{}, nil
	}
	return workspace.ReadBaseline(a.abs(path))
}
