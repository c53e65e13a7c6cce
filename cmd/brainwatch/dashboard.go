package main

import (
	"brainwatch/tui"
)

func (a *app) dashboard(options tui.Options, baseline string) (err error) {
	options.Workspace, err = a.options(options.Workspace)
	if err != nil {
		return err
	}
	options.Baseline, err = a.readBaseline(options.Workspace, baseline)
	if err != nil {
		return err
	}
	options.Settings, err = tui.LoadSettings()
	if err != nil {
		return err
	}
	options.Workspace.AllowEmpty = len(options.Workspace.Sources) == 0 // the dashboard then offers init
	options.Commands = dashboardCommands()
	return tui.Run(options)
}
