package main

import (
	"errors"

	"github.com/spf13/cobra"

	"brainwatch/checks"
	"brainwatch/checks/brain"
	"brainwatch/checks/workspace"
	"brainwatch/model/version"
	"brainwatch/views"
)

// checkFlags are the flags that --once and verify-tree share, and the baseline.
type checkFlags struct {
	scope                            brain.Scope
	warningsAsErrors, rebuild, check bool
	baseline                         string
	severity                         checks.Severity
	span                             workspace.Span
	sources                          []string
	writeBaseline                    bool
}

func (a *app) checkFlags(command *cobra.Command, into *checkFlags) {
	flags := command.Flags()
	flags.StringVar(&into.scope.Thread, "thread", "", "report only on the thread `SLUG`")
	flags.StringVar(&into.scope.Path, "path", "", "report only on what lies at or below `PATH`")
	flags.StringVar(&into.scope.Staging, "staging", "", "report only on the staged leaves of the thread `SLUG`")
	completeFlagWith(command, "thread", a.completeType("thread"))
	severityFlag(command, &into.severity)
	flags.BoolVar(&into.warningsAsErrors, "warnings-as-errors", false, "exit 1 on warnings too")
	flags.BoolVar(&into.rebuild, "rebuild-index", false, "write thread-index.md and current-state.md anew")
	flags.BoolVar(&a.dryRun, "dry-run", false, "with --rebuild-index: print the diff and write nothing")
	const checkUsage = "with --rebuild-index: exit 1 if a file is missing or stale, and write nothing"
	flags.BoolVar(&into.check, "check", false, checkUsage)
}

func (a *app) validate(flags checkFlags) error {
	switch {
	case flags.rebuild && flags.scope != brain.Scope{}:
		return errors.New("--rebuild-index covers the whole brain, so it takes no --thread, --path or --staging")
	case flags.check && !flags.rebuild, a.dryRun && !flags.rebuild && !flags.writeBaseline:
		return errors.New("--dry-run and --check belong to --rebuild-index")
	case flags.writeBaseline && (flags.rebuild || flags.scope != brain.Scope{} || len(flags.sources) > 0):
		return errors.New("--write-baseline covers every finding, " +
			"so it takes no scope, no --source and no --rebuild-index")
	case flags.span != workspace.Span{} && (flags.rebuild || flags.writeBaseline):
		return errors.New("--staged and --since only report, so they take no --rebuild-index and no --write-baseline")
	case flags.rebuild && a.format != formatHuman && a.format != formatJSON:
		return errors.New("--rebuild-index reports as human or json")
	}
	return flags.scope.Validate()
}

func (a *app) once(options workspace.Options, flags checkFlags) error {
	if err := a.validate(flags); err != nil {
		return err
	}
	options.Once = !flags.rebuild
	if flags.rebuild {
		options.Sources = []string{brain.Name}
	}
	ofCheckout := flags.span == workspace.Span{}
	options.AllowEmpty = !ofCheckout // git may hold what the disk has lost
	w, err := a.open(options)
	if err == nil && ofCheckout {
		err = w.State().Usable()
	}
	switch {
	case err != nil:
		return err
	case flags.rebuild:
		return a.rebuild(w, flags.check, false)
	case flags.writeBaseline:
		return a.writeBaseline(w, flags)
	}
	baseline, err := a.readBaseline(options, flags.baseline)
	if err != nil {
		return err
	}
	selection := workspace.Selection{Scope: flags.scope, Baseline: baseline, Severity: flags.severity}
	report, err := w.ReportOn(flags.span, selection)
	if err != nil {
		return err
	}
	if pending := views.NewInterruption(report.State); pending != nil {
		a.remark("%s", pending)
	}
	return a.report(report, flags.warningsAsErrors, func() string { return views.Human(report, a.ink()) })
}

func (a *app) report(report workspace.Report, warningsAsErrors bool, human func() string) (err error) {
	switch a.format {
	case formatJSON:
		err = views.JSON(a.stdout, views.NewReport(report, warningsAsErrors))
	case "sarif":
		err = views.JSON(a.stdout, views.NewSARIF(report, version.String()))
	case "github":
		err = a.print(views.GitHub(report))
	default:
		err = a.print(human())
	}
	if err == nil && !views.Summarise(report).Passes(warningsAsErrors) {
		return errSaid
	}
	return err
}
