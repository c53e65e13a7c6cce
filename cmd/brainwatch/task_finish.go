package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"brainwatch/checks"
	"brainwatch/checks/layer"
	"brainwatch/checks/layer/task"
	"brainwatch/checks/workspace"
	"brainwatch/model/layer/state"
	"brainwatch/views"
)

func (a *app) taskEvidenceCommand() *cobra.Command {
	var evidence task.Evidence
	command := &cobra.Command{
		Use:   "evidence",
		Short: "Record evidence for an obligation of the task; nothing is run",
		Args:  takes(0, 0),
		RunE:  func(*cobra.Command, []string) error { return a.actOnTask(evidence.Action(), nil) },
	}
	flags := command.Flags()
	flags.StringVar(&evidence.Covers, "covers", "", "the `NAME` in the task's requires that it covers")
	flags.StringVar(&evidence.Type, "type", "manual", strings.Join(layer.EvidenceTypes, ", "))
	flags.StringVar(&evidence.Command, "command", "", "the command that was run")
	flags.StringVar(&evidence.Artifact, "artifact", "", "the file or address that shows it, instead of a command")
	flags.StringVar(&evidence.Result, "result", "", "what came of it")
	completeFlag(command, "covers", state.ObligationNames...)
	completeFlag(command, "type", layer.EvidenceTypes...)
	return a.writes(command)
}

func (a *app) taskFinishCommand() *cobra.Command {
	var outcome, verifyCommand, noteFile string
	command := &cobra.Command{
		Use:   "finish",
		Short: "End the task with an outcome, if its contract allows",
		Args:  takes(0, 0),
		RunE: func(*cobra.Command, []string) error {
			note, err := a.readNote(noteFile)
			if err != nil {
				return fmt.Errorf("--note: %w", err)
			}
			return a.finishTask(&task.Finish{
				Outcome: state.Outcome(outcome), Note: note, VerifyCommand: verifyCommand, DryRun: a.dryRun,
			})
		},
	}
	outcomes := views.Each(state.FinishedOutcomes, func(outcome state.Outcome) string { return string(outcome) })
	flags := command.Flags()
	flags.StringVar(&outcome, "outcome", "", checks.OneOf(outcomes))
	flags.StringVar(&verifyCommand, "verify-command", "", "the shell `COMMAND` that tests the work, if one is required")
	flags.StringVar(&noteFile, "note", "", "the `FILE` that says how it ended, or - for stdin (default: its handover)")
	completeFlag(command, "outcome", outcomes...)
	return a.writes(command)
}

// readNote leaves a file that does not exist to the contract, so that the other lines are judged too.
func (a *app) readNote(file string) (*task.Note, error) {
	if file == "" {
		return nil, nil
	}
	read := func() ([]byte, error) { return os.ReadFile(a.abs(file)) }
	if file == stdinName {
		file, read = "stdin", func() ([]byte, error) { return io.ReadAll(a.stdin) }
	}
	data, err := read()
	if errors.Is(err, fs.ErrNotExist) {
		return &task.Note{Name: file, Absent: true}, nil
	} else if err != nil {
		return nil, err
	}
	return task.NewNote(file, data)
}

func (a *app) finishTask(finish *task.Finish) error {
	w, current, err := a.openTask()
	if err != nil {
		return err
	}
	if finish.Verify(current) {
		w.Sync()
	}
	if output := finish.FailedOutput(); output != "" {
		fmt.Fprintln(a.stderr, views.CleanLines(output))
	}
	plan, err := a.perform(w, workspace.Act(layer.Name, current.View.Dir(), finish.Action(), nil))
	refusal, refused := errors.AsType[*checks.Refusal](err)
	if a.format == formatJSON && (err == nil || refused) {
		write := views.NewTaskFinish(views.NewWrite(w.State(), plan, refusal), finish.Contract)
		return errors.Join(err, views.JSON(a.stdout, write))
	}
	if err == nil {
		err = a.print(views.FinishContract(finish.Contract))
	}
	return a.tell(w.State(), plan, err)
}
