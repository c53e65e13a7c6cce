package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"brainwatch/checks"
	"brainwatch/checks/brain"
	"brainwatch/checks/workspace"
	"brainwatch/views"
)

func (a *app) verifyTreeCommand() *cobra.Command {
	var flags checkFlags
	var given string
	command := &cobra.Command{
		Use:   "verify-tree",
		Short: "Check the brain alone, as a drop-in for verify-tree.py",
		Args:  takes(0, 0),
		Long: "Check the brain alone, with the flags, verbosity and exit statuses of verify-tree.py.\n" +
			"It runs the brain's extension scripts, and ignores .brainwatch/config.yaml.",
		RunE: func(*cobra.Command, []string) error { return a.verifyTree(given, flags) },
	}
	command.Flags().StringVar(&given, "brain", "", "the brain's `DIR` (default: the nearest one)")
	a.checkFlags(command, &flags)
	return a.formats(command)
}

func (a *app) verifyTree(given string, flags checkFlags) error {
	if err := a.validate(flags); err != nil {
		return err
	}
	if given != "" {
		given = a.abs(given)
	}
	root, remark, err := brain.Locate(given, a.abs("."))
	if err != nil {
		return err
	} else if remark != "" {
		fmt.Fprintln(a.stderr, remark)
	}
	options := workspace.Options{Root: root, Sources: []string{brain.Name}, Once: !flags.rebuild, TrustExtensions: true}
	w, err := a.open(options)
	if err == nil {
		err = w.State().Usable()
	}
	if err != nil {
		return err
	}
	view := w.State().Results[0].View()
	verbosity := brain.Verbosity(view)
	if flags.rebuild {
		return a.rebuild(w, flags.check, verbosity == "terse")
	}
	report, err := w.Settle().Report(workspace.Selection{Scope: flags.scope, Severity: flags.severity})
	if err != nil {
		return err
	}
	isAboutIndex := func(finding checks.Finding) bool { return strings.HasPrefix(finding.Code, "IDX-") }
	report.Selected = slices.DeleteFunc(slices.Clone(report.Selected), isAboutIndex)
	return a.report(report, flags.warningsAsErrors, func() string {
		trace := ""
		if verbosity == "verbose" {
			walked := brain.Walk(view, cmp.Or(report.Below, root))
			trace = views.Table(nil, views.Each(walked, func(file brain.Walked) []string {
				return []string{"walked", string(file.Kind), file.Path}
			}))
		}
		return trace + views.VerifyTree(report, verbosity == "terse")
	})
}
