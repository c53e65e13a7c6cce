package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"brainwatch/checks"
	"brainwatch/checks/decisions"
	"brainwatch/checks/workspace"
)

func (a *app) decisionsRenumber() *cobra.Command {
	return a.writes(&cobra.Command{
		Use:   "renumber ID [NUMBER]",
		Short: "Give a record another number, in its name, its title and the links to it",
		Long: "Give a record another number, in its name, its title and the links to it.\n\n" +
			"NUMBER is by default the next of its series. Lines that give only the old number are listed,\n" +
			"since they may mean another record.",
		Args:              takes(1, 2),
		ValidArgsFunction: a.completeFirstID,
		RunE: func(_ *cobra.Command, args []string) error {
			values := checks.Values{}
			if len(args) > 1 {
				values[decisions.NumberInput] = args[1]
			}
			return a.renumber(args[0], values)
		},
	})
}

func (a *app) renumber(name string, values checks.Values) error {
	w, record, err := a.openAt(name)
	if err != nil {
		return err
	}
	if record.Source != decisions.Name {
		return fmt.Errorf("%s is a %s, and no decision record", record.ID, record.Type)
	}
	return a.carryOutMove(w, workspace.Act(record.Source, record.Root, decisions.RenumberAction(record.Ref), values))
}
