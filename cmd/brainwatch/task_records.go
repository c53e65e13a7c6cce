package main

import (
	"errors"

	"github.com/spf13/cobra"

	"brainwatch/checks"
	"brainwatch/checks/layer/task"
	"brainwatch/views"
)

func (a *app) taskCheckpointCommand() *cobra.Command {
	command := a.writes(&cobra.Command{
		Use:               "checkpoint [TEXT]",
		Short:             "Note where the active task stands; without a text, only that it is alive",
		Args:              takes(0, 1),
		ValidArgsFunction: cobra.NoFileCompletions,
	})
	file := command.Flags().String("file", "", "read the text from a `FILE`, or with - from stdin")
	show := command.Flags().Bool("show", false, "print the task's latest checkpoint, and write nothing")
	command.RunE = func(_ *cobra.Command, args []string) (err error) {
		var body string
		switch fromFile := command.Flags().Changed("file"); {
		case *show && (fromFile || len(args) > 0):
			return errors.New("--show writes nothing, so it takes neither TEXT nor --file")
		case *show:
			return a.showRecord("checkpoint", (*task.Context).Checkpoint)
		case fromFile && len(args) > 0:
			return errors.New("give TEXT or --file, not both")
		case fromFile:
			body, err = a.readText("--file", *file)
		case len(args) > 0:
			body = args[0]
		}
		if err != nil {
			return err
		}
		return a.actOnTask(task.CheckpointAction(), checks.Values{checks.BodyInput: body})
	}
	return command
}

func (a *app) taskHandoverCommand() *cobra.Command {
	command := a.writes(&cobra.Command{
		Use: "handover", Short: "Leave the next worker what they need, or show what was left", Args: takes(0, 0),
	})
	flags := command.Flags()
	file := flags.String("file", "", "the `FILE` with the policy's required sections, or - for stdin")
	closes := flags.Bool("close", false, "also end the active task, as handed_over")
	show := flags.Bool("show", false, "print the handover to continue from, and write nothing")
	taskID := flags.String("task", "", "with --show, keep to the task with this `ID`")
	command.RunE = func(*cobra.Command, []string) error {
		switch {
		case *show && (flags.Changed("file") || *closes):
			return errors.New("--show writes nothing, so it takes neither --file nor --close")
		case *show:
			return a.showRecord("handover", func(c *task.Context) *task.Resolved { return c.Handover(*taskID) })
		case flags.Changed("task"):
			return errors.New("--task goes with --show; a new handover is always the active task's")
		case *file == "":
			return errors.New("give --file FILE to write a handover (- reads stdin), or --show to read one")
		}
		body, err := a.readText("--file", *file)
		if err != nil {
			return err
		}
		return a.actOnTask(task.HandoverAction(), task.HandoverValues(body, *closes))
	}
	return command
}

func (a *app) showRecord(kind string, resolve func(*task.Context) *task.Resolved) error {
	_, current, err := a.askTask()
	if err != nil {
		return err
	}
	shown := views.NewShownRecord(kind, resolve(current))
	return answer(a, shown, shown.Human)
}

func (a *app) taskDecideCommand() *cobra.Command {
	command := a.writes(&cobra.Command{
		Use:               "decide TITLE --why WHY",
		Short:             "Record a decision, with its reason",
		Args:              takes(1, 1),
		ValidArgsFunction: cobra.NoFileCompletions,
	})
	flags := command.Flags()
	why := flags.String("why", "", "the reason, which every decision needs")
	rejected := flags.String("rejected", "", "what else was considered")
	evidence := flags.String("evidence", "", "what shows that it is right")
	supersedes := flags.String("supersedes", "", "a `TEXT` in the title of the one decision that it replaces")
	command.RunE = func(_ *cobra.Command, args []string) error {
		if !flags.Changed("why") {
			return errors.New("a decision needs its reason; give --why")
		}
		return a.actOnTask(task.DecideAction(), checks.Values{
			checks.TitleInput: args[0], task.WhyInput: *why, task.RejectedInput: *rejected,
			task.GroundsInput: *evidence, task.SupersedesInput: *supersedes,
		})
	}
	return command
}

func (a *app) taskDecisionsCommand() *cobra.Command {
	command := &cobra.Command{Use: "decisions", Short: "List what tasks decided, newest first", Args: takes(0, 0)}
	taskID := command.Flags().String("task", "", "keep to the task with this `ID`")
	command.RunE = func(*cobra.Command, []string) error {
		_, current, err := a.askTask()
		if err == nil {
			err = current.Readable(current.DecisionsPath())
		}
		if err != nil {
			return err
		}
		listed := views.NewTaskDecisions(current.Decisions(*taskID))
		return answer(a, listed, listed.Human)
	}
	return a.formats(command)
}

func (a *app) taskAskCommand() *cobra.Command {
	return a.writes(&cobra.Command{
		Use:               "ask QUESTION",
		Short:             "Open a question for a person; no task is completed until it is answered",
		Args:              takes(1, 1),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(_ *cobra.Command, args []string) error {
			return a.actOnTask(task.AskAction(), checks.Values{task.QuestionInput: args[0]})
		},
	})
}

func (a *app) taskAnswerCommand() *cobra.Command {
	return a.writes(&cobra.Command{
		Use:               "answer N|TEXT ANSWER",
		Short:             "Resolve a question, named by its number or by a part of it",
		Args:              takes(2, 2),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(_ *cobra.Command, args []string) error {
			values := checks.Values{task.QuestionInput: args[0], task.AnswerInput: args[1]}
			return a.actOnTask(task.AnswerAction(), values)
		},
	})
}

func (a *app) taskQuestionsCommand() *cobra.Command {
	command := &cobra.Command{Use: "questions", Short: "List the unresolved questions of all tasks", Args: takes(0, 0)}
	all := command.Flags().Bool("all", false, "add the resolved ones")
	command.RunE = func(*cobra.Command, []string) error {
		_, current, err := a.askTask()
		if err == nil {
			err = current.Readable(current.QuestionsPath())
		}
		if err != nil {
			return err
		}
		if lines := current.MalformedQuestions(); len(lines) > 0 {
			a.remark("%s: left out, because they are malformed (L-20): lines %v", current.QuestionsPath(), lines)
		}
		questions := current.OpenQuestions()
		if *all {
			questions = current.Questions()
		}
		listed := views.NewTaskQuestions(questions)
		return answer(a, listed, listed.Human)
	}
	return a.formats(command)
}
