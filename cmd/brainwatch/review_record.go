package main

import (
	"io"
	"os"

	"github.com/spf13/cobra"

	"brainwatch/checks/review"
	"brainwatch/checks/workspace"
	"brainwatch/model"
	"brainwatch/views"
)

func (a *app) reviewRecord() *cobra.Command {
	return a.writes(&cobra.Command{
		Use: "record UNIT STAGE [FILE]", Short: "Check a seat's result, from stdin by default, and store it",
		Args: takes(2, 3), ValidArgsFunction: a.completeRecord,
		RunE: func(command *cobra.Command, args []string) error {
			// A seat may take long to write its result, so the workspace is opened only afterwards.
			input := append(args, "-")[2]
			data, err := a.readInput(input)
			if err != nil {
				return err
			}
			return a.onReview(func(w *workspace.Workspace, _ []string) error {
				state := w.State()
				file := state.Show(state.Abs(input))
				record := &review.Record{Unit: args[0], Stage: args[1], Data: data, Dir: state.WorkDir, File: file}
				plan, err := w.Record(record, a.dryRun)
				if err != nil {
					return err
				}
				status := views.NewRecorded(w.State(), record)
				return answer(a, status, func() string { return status.Human() + a.unwritten(w, plan) })
			})(command, args)
		},
	})
}

func (a *app) readInput(name string) ([]byte, error) {
	input := a.stdin
	if name != "-" {
		file, err := os.Open(a.abs(name))
		if err != nil {
			return nil, err
		}
		defer func() { _ = file.Close() }()
		input = file
	}
	data, err := io.ReadAll(io.LimitReader(input, model.MaxFileSize+1))
	if len(data) > model.MaxFileSize {
		return nil, &os.PathError{Op: "read", Path: name, Err: model.ErrTooLarge}
	}
	return data, err
}
