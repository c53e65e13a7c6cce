package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/views"
)

func (a *app) transitionCommand() *cobra.Command {
	var assignments []string
	inputs := map[string]*string{}
	command := &cobra.Command{
		Use:               "transition ID STATUS",
		Short:             "Move an artifact to another status, if its pre-flight allows",
		Args:              takes(2, 2),
		ValidArgsFunction: a.completeTransition,
	}
	command.RunE = func(_ *cobra.Command, args []string) error {
		values, err := pairs(assignments)
		if err != nil {
			return err
		}
		for name, value := range inputs {
			if *value != "" {
				values[name] = *value
			}
		}
		w, artifact, err := a.openAt(args[0])
		if err != nil {
			return err
		}
		return a.transition(w, artifact, checks.Request{To: args[1], Values: values})
	}
	for name, usage := range map[string]string{
		checks.ReasonInput:    "why; a thread or a vault's artifact keeps it",
		checks.TriggerInput:   "what would bring a parked thread back",
		checks.SuccessorInput: "the `ID` of what supersedes it",
		checks.PRInput:        "the `URL` of the pull request, for in-review",
	} {
		inputs[name] = command.Flags().String(name, "", usage)
	}
	command.Flags().StringArrayVar(&assignments, "set", nil, "also set `KEY=VALUE`")
	completeFlagWith(command, "set", a.completeSetFlagOfMove)
	return a.writes(command)
}

// openAt opens the workspace for a write to one artifact.
func (a *app) openAt(name string) (*workspace.Workspace, checks.Artifact, error) {
	w, err := a.open(workspace.Options{})
	if err != nil {
		return nil, checks.Artifact{}, err
	}
	artifact, err := w.State().Resolve(name)
	return w, artifact, err
}

func (a *app) transition(w *workspace.Workspace, artifact checks.Artifact, request checks.Request) error {
	plan, err := a.perform(w, workspace.Transition(artifact.Ref, request))
	if len(plan.Checks) == 0 || err != nil && plan.Checks[0].Allowed {
		return a.tell(w.State(), plan, err)
	}
	check := plan.Checks[0]
	if !check.Allowed {
		err = errSaid
		fmt.Fprintf(a.stderr, "%s is not allowed, and nothing was written\n", views.Clean(plan.Entry.Summary))
		fmt.Fprint(a.stderr, views.Objections("blocked by", check.Blockers))
	}
	return errors.Join(err, answer(a, views.NewTransition(w.State(), plan), func() string {
		if !check.Allowed {
			return ""
		}
		return views.Objections("warning", check.Warnings) + a.outcome(w.State(), plan)
	}))
}

func (a *app) setCommand() *cobra.Command {
	return a.writes(&cobra.Command{
		Use:               "set ID KEY=VALUE…",
		Short:             "Change keys of an artifact; an empty value removes its key",
		Args:              takes(2, -1),
		ValidArgsFunction: a.completeSet,
		Long: "Change keys of an artifact. KEY=VALUE gives a key a value, and KEY= removes it.\n" +
			"KEY+=VALUE adds one entry to a list and KEY-=VALUE removes one, a soft link by its uri.",
		RunE: func(_ *cobra.Command, args []string) error {
			values, err := checks.Assignments(args[1:])
			if err != nil {
				return err
			}
			w, artifact, err := a.openAt(args[0])
			if err != nil {
				return err
			}
			return a.carryOut(w, workspace.Set(artifact.Ref, values))
		},
	})
}
