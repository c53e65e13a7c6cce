package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"brainwatch/checks/layer/task"
	"brainwatch/checks/workspace"
	"brainwatch/views"
)

func (a *app) taskBriefCommand() *cobra.Command {
	var query task.BriefQuery
	command := &cobra.Command{
		Use:   "brief",
		Short: "Print what a worker needs now, within a budget of lines",
		Long: "" +
			"brief prints the checkout, the task, its open questions and the records that its profile asks for.\n" +
			"Over budget, it drops history, files, decisions and the records' bodies, in that order, and says so.\n\n" +
			"Exit status: 1 if what cannot be dropped is still too long.",
		Args: takes(0, 0),
	}
	flags := command.Flags()
	command.RunE = func(*cobra.Command, []string) error {
		if flags.Changed("budget-lines") && query.BudgetLines < 1 {
			return fmt.Errorf("--budget-lines must be at least 1, not %d", query.BudgetLines)
		}
		state, current, err := a.askTask()
		if err != nil {
			return err
		}
		brief, err := current.Brief(query)
		if err != nil {
			return a.tell(state, workspace.Plan{}, err)
		}
		err = answer(a, brief, func() string { return views.CleanLines(brief.Text) })
		if err == nil && brief.OverBudget() {
			a.remark("the brief has %d lines, over its budget of %d, and nothing more may be dropped",
				brief.Lines, brief.Budget)
			return errSaid
		}
		return err
	}
	flags.IntVar(&query.BudgetLines, "budget-lines", 0, "the most lines, `N`, in place of the policy's budget")
	flags.StringVar(&query.Prompt, "prompt", "", "end with the prompt `NAME`")
	flags.StringVar(&query.Provider, "provider", "", "only the context documents for this provider")
	_ = command.RegisterFlagCompletionFunc("prompt", a.completeType("prompt")) // the flag exists
	return a.formats(command)
}

func (a *app) taskPromptCommand() *cobra.Command {
	return a.formats(&cobra.Command{
		Use:               "prompt NAME",
		Short:             "Print one of the layer's prompts, filled in for the task",
		Args:              takes(1, 1),
		ValidArgsFunction: a.completeType("prompt"),
		RunE: func(_ *cobra.Command, args []string) error {
			state, current, err := a.askTask()
			if err != nil {
				return err
			}
			prompt, err := current.Prompt(args[0])
			if err != nil {
				return a.tell(state, workspace.Plan{}, err)
			}
			return answer(a, prompt, func() string { return views.CleanLines(prompt.Text) })
		},
	})
}
