package main

import (
	"cmp"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"brainwatch/checks/workspace"
	"brainwatch/internal/setup"
	"brainwatch/views"
)

func (a *app) setupCommand() *cobra.Command {
	var from string
	command := a.writes(&cobra.Command{
		Use:       "setup [" + strings.Join(setup.Names(), "|") + "]...",
		Short:     "Connect coding agents, git's pre-commit hook or GitHub",
		Long:      "Connect coding agents, git's pre-commit hook or GitHub.\nAlone, it lists what each would write.",
		ValidArgs: setup.Names(),
		Args:      cobra.ArbitraryArgs,
		RunE: func(_ *cobra.Command, names []string) error {
			w, err := a.open(workspace.Options{AllowEmpty: true, Once: len(names) == 0})
			if err != nil {
				return err
			}
			job, err := setup.Job(w.State(), names, from)
			if err != nil {
				return err
			}
			if len(names) == 0 {
				return a.listSetup(w.State())
			}
			return a.setUp(w, job)
		},
	})
	command.Flags().StringVar(&from, "from", "", "for github: brainwatch's own repository, as `OWNER/NAME@REF`")
	return command
}

// setUp prints remarks on stdout, unlike other writes: a line to add by hand may be the whole answer.
func (a *app) setUp(w *workspace.Workspace, job workspace.Job) error {
	do := w.Apply
	if a.dryRun {
		do = w.Preview
	}
	plan, err := do(job)
	var lines []string
	if plan.Applied() {
		lines = views.Each(plan.Change.Paths(), w.State().Show)
	}
	if a.format == formatHuman {
		err = errors.Join(err, a.print(cleanLines(append(lines, plan.Remarks...))))
	}
	return a.tell(w.State(), plan, err)
}

func (a *app) listSetup(state *workspace.State) error {
	listing := struct {
		Targets []setup.Offer `json:"targets"`
		Remarks []string      `json:"remarks"`
	}{setup.Offers(state), setup.Advice(state)}
	return answer(a, listing, func() string {
		var rows [][]string
		var notes []string
		for _, offer := range listing.Targets {
			writes := cmp.Or(strings.Join(offer.Writes, ", "), "nothing")
			rows = append(rows, []string{offer.Name, cmp.Or(strings.Join(offer.Found, ", "), "-"), writes})
			if offer.Problem != nil {
				notes = append(notes, offer.Name+": "+*offer.Problem)
			}
			for _, remark := range offer.Remarks {
				notes = append(notes, offer.Name+": "+remark)
			}
		}
		notes = append(notes, listing.Remarks...)
		notes = append(notes, "`brainwatch setup NAME...` writes them; with --dry-run it shows the diff.")
		return views.Table([]string{"NAME", "FOUND", "WOULD WRITE"}, rows) + "\n" + cleanLines(notes)
	})
}

func cleanLines(lines []string) string {
	return strings.Join(views.Each(lines, func(line string) string { return views.Clean(line) + "\n" }), "")
}
