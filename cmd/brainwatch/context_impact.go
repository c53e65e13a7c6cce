package main

import (
	"errors"

	"github.com/spf13/cobra"

	"brainwatch/checks/layer"
	"brainwatch/checks/workspace"
	"brainwatch/views"
)

// withImpact gives the context command its second form, which takes no path.
func (a *app) withImpact(command *cobra.Command) *cobra.Command {
	var impact bool
	var span workspace.Span
	flags := command.Flags()
	flags.BoolVar(&impact, "impact", false, "with no PATH: say which of the layer's documents a change reaches")
	flags.BoolVar(&span.Staged, "staged", false, "with --impact, judge the index, not the working tree")
	flags.StringVar(&span.Base, "base", "", "with --impact, compare with `REF`, not with HEAD")
	takesPath, ofPath := command.Args, command.RunE
	command.Args = func(command *cobra.Command, args []string) error {
		switch {
		case !impact && (span.Staged || flags.Changed("base")):
			return errors.New("--staged and --base need --impact")
		case !impact:
			return takesPath(command, args)
		case len(args) > 0 || flags.Changed("agent") || flags.Changed("provider") || flags.Changed("audience"):
			return errors.New("--impact is of the whole change: it takes no PATH, --agent, --provider or --audience")
		case span.Staged && flags.Changed("base"):
			return errors.New("--impact takes --staged or --base, not both")
		case flags.Changed("base") && span.Base == "":
			return errors.New("--base needs a revision, and this one is empty")
		}
		return nil
	}
	command.RunE = func(command *cobra.Command, args []string) error {
		if impact {
			return a.showImpact(span)
		}
		return ofPath(command, args)
	}
	return command
}

func (a *app) showImpact(span workspace.Span) error {
	w, err := a.open(workspace.Options{Once: true, AllowEmpty: true, Sources: []string{layer.Name}})
	if err != nil {
		return err
	}
	comparison, err := w.Compare(span)
	if err != nil {
		return err
	}
	impact, err := layer.ImpactOf(comparison.Diff(layer.Name), w.State().WorkDir)
	if err != nil {
		return a.tell(comparison.After, workspace.Plan{}, err)
	}
	return answer(a, impact, func() string { return views.Impact(impact) })
}
