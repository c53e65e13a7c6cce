package main

import (
	"strings"

	"github.com/spf13/cobra"

	"brainwatch/checks"
	"brainwatch/checks/layer"
	"brainwatch/checks/workspace"
	"brainwatch/views"
)

func (a *app) planCommand() *cobra.Command {
	return group("plan", "Show and move the plan of the .ai/ layer",
		a.askPlan("status", "Show each milestone and issue with its derived status", func(plan *layer.Plan) error {
			return answer(a, plan, func() string { return views.PlanStatus(plan) })
		}),
		a.askPlan("waves", "List the issues that can run side by side", func(plan *layer.Plan) error {
			return answer(a, views.NewWaves(plan), views.NewWaves(plan).Human)
		}),
		a.askPlan("next", "Name the issue to work on next", func(plan *layer.Plan) error {
			return answer(a, views.NewNext(plan), views.NewNext(plan).Human)
		}),
		a.askPlan("roadmap", "List the milestones in the order of their gates", func(plan *layer.Plan) error {
			roadmap := plan.Roadmap()
			return answer(a, roadmap, func() string { return views.Roadmap(roadmap) })
		}),
		a.askPlan("graph", "Draw the dependencies, for Mermaid by default", func(plan *layer.Plan) error {
			graph := views.NewPlanGraph(plan)
			if a.format == "dot" {
				return a.print(graph.Draw().Dot())
			}
			return answer(a, graph, graph.Draw().Mermaid)
		}, "mermaid", "dot"),
		a.stampCommand("start", "Start a READY issue"),
		a.stampCommand("verify", "Mark an ACTIVE issue as being verified"),
		a.evidenceCommand(),
		a.stampCommand("done", "Complete an issue whose dependencies are DONE and whose evidence is complete"),
	)
}

func (a *app) askPlan(use, short string, show func(*layer.Plan) error, formats ...string) *cobra.Command {
	command := &cobra.Command{Use: use, Short: short, Args: takes(0, 0)}
	command.RunE = func(*cobra.Command, []string) error {
		state, err := a.ask(layer.Name)
		if err != nil {
			return err
		}
		plan, err := layer.KnownPlan(layer.Nearest(state.Views(layer.Name), state.WorkDir))
		if err != nil {
			return err
		}
		if unread := plan.Unread(); len(unread) > 0 {
			a.remark("left out, because they do not parse: %s", checks.Some(unread))
		}
		return show(plan)
	}
	return a.formats(command, formats...)
}

func (a *app) actOnPlan(action checks.Action) error {
	w, err := a.open(workspace.Options{Sources: []string{layer.Name}})
	if err != nil {
		return err
	}
	root := layer.Nearest(w.State().Views(layer.Name), w.State().WorkDir).Dir()
	return a.carryOut(w, workspace.Act(layer.Name, root, action, nil))
}

func (a *app) stampCommand(verb, short string) *cobra.Command {
	return a.writes(&cobra.Command{
		Use:               verb + " ID",
		Short:             short,
		Args:              takes(1, 1),
		ValidArgsFunction: a.completeType("issue", "milestone"),
		RunE: func(_ *cobra.Command, args []string) error {
			return a.actOnPlan(layer.Stamp(verb, args[0]))
		},
	})
}

func (a *app) evidenceCommand() *cobra.Command {
	var evidence layer.Evidence
	command := &cobra.Command{
		Use:               "evidence ID",
		Short:             "Record evidence that an issue or a milestone requires; nothing is run",
		Args:              takes(1, 1),
		ValidArgsFunction: a.completeType("issue", "milestone"),
		RunE: func(_ *cobra.Command, args []string) error {
			action, err := evidence.Record(args[0])
			if err != nil {
				return err
			}
			return a.actOnPlan(action)
		},
	}
	flags := command.Flags()
	flags.StringVar(&evidence.Covers, "covers", "", "the `NAME` in evidence_required that it covers")
	flags.StringVar(&evidence.Type, "type", "", strings.Join(layer.EvidenceTypes, ", "))
	flags.StringVar(&evidence.Command, "command", "", "the command that was run")
	flags.StringVar(&evidence.Result, "result", "", "what it printed")
	flags.StringVar(&evidence.Artifact, "artifact", "", "the file that shows it, instead of a command")
	flags.StringVar(&evidence.URL, "url", "", "where to see it")
	completeFlag(command, "type", layer.EvidenceTypes...)
	return a.writes(command)
}
