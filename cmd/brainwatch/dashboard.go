package main

import "brainwatch/checks/workspace"

func (a *app) dashboard(options workspace.Options, _ bool, baseline string) error {
	return a.once(options, checkFlags{baseline: baseline})
}
