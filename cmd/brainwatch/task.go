package main

import (
	"github.com/spf13/cobra"

	"brainwatch/checks"
	"brainwatch/checks/layer"
	"brainwatch/checks/layer/task"
	"brainwatch/checks/workspace"
)

func (a *app) taskCommand() *cobra.Command {
	members := []*cobra.Command{
		// the task itself
		a.taskStartCommand(),
		a.taskCheckCommand(),

		// its records
		a.taskCheckpointCommand(), a.taskHandoverCommand(),
		a.taskDecideCommand(), a.taskDecisionsCommand(),
		a.taskAskCommand(), a.taskAnswerCommand(), a.taskQuestionsCommand(),

		// its end
		a.taskEvidenceCommand(), a.taskFinishCommand(),

		// what a worker reads
		a.taskBriefCommand(), a.taskPromptCommand(),

		// the ledger
		a.taskLogCommand(), a.taskSearchCommand(),
	}
	return group("task", "Start, check, hand over and finish a task in the .ai/ layer", members...)
}

// taskIn loads the task of the layer that is nearest to the working directory.
func taskIn(state *workspace.State) (*task.Context, error) {
	return task.Load(layer.Nearest(state.Views(layer.Name), state.WorkDir))
}

// askTask opens the layer alone, for a question about its task.
func (a *app) askTask() (*workspace.State, *task.Context, error) {
	state, err := a.ask(layer.Name)
	if err != nil {
		return nil, nil, err
	}
	current, err := taskIn(state)
	return state, current, err
}

// openTask opens the layer alone, for a write.
func (a *app) openTask() (*workspace.Workspace, *task.Context, error) {
	w, err := a.open(workspace.Options{Sources: []string{layer.Name}})
	if err != nil {
		return nil, nil, err
	}
	current, err := taskIn(w.State())
	return w, current, err
}

// actOnTask carries out an action of the task package.
func (a *app) actOnTask(action checks.Action, values checks.Values) error {
	w, current, err := a.openTask()
	if err != nil {
		return err
	}
	return a.carryOut(w, workspace.Act(layer.Name, current.View.Dir(), action, values))
}
