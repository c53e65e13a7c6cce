package main

import (
	"github.com/spf13/cobra"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/views"
)

func (a *app) explainCommand() *cobra.Command {
	return a.formats(&cobra.Command{
		Use:               "explain [CODE]",
		Short:             "Say what a rule is for and how to repair it, or list all rules",
		Args:              takes(0, 1),
		ValidArgsFunction: completeCodes,
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return a.listRules(workspace.Rules())
			}
			rule, err := workspace.FindRule(args[0])
			if err != nil {
				return err
			}
			return answer(a, views.NewRule(rule), func() string { return views.Explain(rule) })
		},
	})
}

func (a *app) listRules(rules []checks.Rule) error {
	return answer(a, map[string][]views.Rule{"rules": views.Each(rules, views.NewRule)}, func() string {
		row := func(rule checks.Rule) []string { return []string{rule.Code, string(rule.Severity), rule.Summary} }
		return views.Table(nil, views.Each(rules, row))
	})
}
