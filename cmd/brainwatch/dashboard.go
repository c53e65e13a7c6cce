package main

import (
	"brainwatch/checks/workspace"
	"brainwatch/tui"
)

func (a *app) dashboard(options tui.Options, baseline string) (err error) {
	options.Workspace, err = a.options(options.Workspace)
	if err != nil {
		return err
	}
	options.Baseline, err = a.readBaseline(baseline)
	if err != nil {
		return err
	}
	options.Settings, err = tui.LoadSettings()
	if err != nil {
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
