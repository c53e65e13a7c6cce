package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"brainwatch/checks"
	"brainwatch/checks/contracts"
	"brainwatch/checks/workspace"
	"brainwatch/model/git"
	"brainwatch/views"
)

func (a *app) contractsCommand() *cobra.Command {
	return group("contracts", "List, score, scope, audit and rename invariant contracts",
		a.contractsList(), a.contractsScore(), a.contractsScope(), a.contractsSurvey(), a.contractsAudit(),
		a.contractsRename())
}

// A contractsQuery answers a command from the contracts and its arguments.
type contractsQuery func(view checks.View, args []string) error

// onContracts makes a command that asks about the workspace's contracts.
func (a *app) onContracts(command *cobra.Command, needsOne bool, run contractsQuery) *cobra.Command {
	command.RunE = func(_ *cobra.Command, args []string) error {
		w, err := a.open(workspace.Options{Once: true, Sources: []string{contracts.Name}, AllowEmpty: !needsOne})
		if err != nil {
			return err
		}
		return run(w.View(contracts.Name, w.Dir()), args)
	}
	return a.formats(command)
}

func (a *app) contractsList() *cobra.Command {
	command := &cobra.Command{Use: "list", Short: "List the records, with what points at them", Args: takes(0, 0)}
	name := command.Flags().String("name", "", "only the records of exactly this name")
	return a.onContracts(command, true, func(view checks.View, _ []string) error {
		listing := contracts.List(view, *name)
		return answer(a, listing, func() string { return views.ContractList(listing) })
	})
}

func (a *app) contractsScore() *cobra.Command {
	command := &cobra.Command{Use: "score", Short: "Count contracts, records and references", Args: takes(0, 0)}
	return a.onContracts(command, false, func(view checks.View, _ []string) error {
		score := contracts.Count(view)
		return answer(a, score, func() string { return views.ContractScore(score) })
	})
}

func (a *app) contractsScope() *cobra.Command {
	var query contracts.ScopeQuery
	command := &cobra.Command{
		Use: "scope [PATH…]", Short: "Tell which records a change implicates; the uncommitted one by default",
	}
	command.Flags().StringVar(&query.Range, "range", "", "the change `A..B`, or that of one commit")
	command.Flags().StringArrayVar(&query.Terms, "term", nil, "also the records that hold this `WORD`")
	command.Flags().StringSliceVar(&query.Names, "scope", nil, "only the contracts of these `NAMES`")
	return a.onContracts(command, true, func(view checks.View, args []string) error {
		query.Paths = views.Each(args, a.abs)
		scope, err := contracts.FindScope(view, query)
		if err != nil {
			return err
		}
		return answer(a, scope, func() string { return views.ContractScope(scope) })
	})
}

func (a *app) contractsSurvey() *cobra.Command {
	command := &cobra.Command{
		Use: "survey", Short: "Rank the directories that most deserve a contract", Args: takes(0, 0),
	}
	return a.onContracts(command, false, func(view checks.View, _ []string) error {
		if err := git.Refusal(view.Dir()); err != nil {
			return err
		}
		if git.IsShallow(view.Dir()) {
			a.remark("only the fetched commits are counted; %v", git.ErrShallow)
		}
		survey := contracts.TakeSurvey(view)
		return answer(a, survey, func() string { return views.ContractSurvey(survey) })
	})
}

func (a *app) contractsAudit() *cobra.Command {
	command := &cobra.Command{
		Use: "audit", Short: "List the records stalest first, by the commits to their files", Args: takes(0, 0),
	}
	return a.onContracts(command, true, func(view checks.View, _ []string) error {
		if err := git.Refusal(view.Dir()); err != nil {
			return err
		}
		if _, inGit := git.Find(view.Dir()); !inGit || !git.Installed() {
			a.remark("no commits are counted without git and a repository")
		} else if git.IsShallow(view.Dir()) {
			a.remark("only the fetched commits are counted; %v", git.ErrShallow)
		}
		audit, err := contracts.TakeAudit(view)
		if err != nil {
			return err
		}
		return answer(a, audit, func() string { return views.ContractAudit(audit) })
	})
}

func (a *app) contractsRename() *cobra.Command {
	return a.writes(&cobra.Command{
		Use:   "rename CONTRACT OLD NEW",
		Short: "Rename a record in its contract, its annotations and its links",
		Args:  takes(3, 3),
		RunE:  func(_ *cobra.Command, args []string) error { return a.renameRecord(args[0], args[1], args[2]) },
	})
}

// renameRecord opens every source, since any of them may link to the record or forbid the edit of a file.
func (a *app) renameRecord(contract, from, to string) error {
	w, err := a.open(workspace.Options{})
	if err != nil {
		return err
	}
	if len(w.State().Views(contracts.Name)) == 0 {
		return fmt.Errorf("found no contract in %s; looked for %s", w.Dir(), contracts.Source().LookedFor)
	}
	if info, err := os.Stat(a.abs(contract)); err == nil && !info.IsDir() {
		contract = a.abs(contract)
	}
	var renaming contracts.Renaming
	rename := contracts.Rename(contract, from, to, &renaming)
	plan, err := a.perform(w, workspace.Act(contracts.Name, w.Dir(), rename, nil))
	_, refused := errors.AsType[*checks.Refusal](err)
	if err != nil && (!refused || a.format != formatJSON) {
		return a.tell(w.State(), plan, err)
	}
	renaming.Conclude(plan.Applied(), err)
	text := func() string { return a.outcome(w.State(), plan) + views.Mentions(renaming) }
	return errors.Join(err, answer(a, renaming, text))
}
