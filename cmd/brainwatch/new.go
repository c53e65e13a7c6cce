package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"brainwatch/checks"
	"brainwatch/checks/decisions"
	"brainwatch/checks/layer"
	"brainwatch/checks/workspace"
	"brainwatch/model"
	"brainwatch/views"
)

func (a *app) newCommand() *cobra.Command {
	var assignments, origins, tags []string
	var log, supersedes, body string
	var edit bool
	kinds := workspace.Arguments(checks.NewKind)
	command := &cobra.Command{
		Use:               "new KIND TITLE",
		Short:             "Write a valid artifact, with the right id and place",
		Args:              takes(2, -1),
		ValidArgsFunction: a.completeKind,
		Long: "Write a valid artifact, with the right id and place. KIND is one of:\n  " +
			strings.Join(kinds, ", ") + "\nor a kind that .brainwatch/config.yaml declares.",
		RunE: func(command *cobra.Command, args []string) error {
			values, err := pairs(assignments)
			if err != nil {
				return err
			}
			if (log != "" || supersedes != "") && args[0] != decisions.RecordType {
				return fmt.Errorf("--log and --supersedes are for `new adr`, not for `new %s`", args[0])
			}
			if supersedes != "" {
				values[decisions.SupersedesInput] = supersedes
			}
			if command.Flags().Changed("body") {
				values[checks.BodyInput], err = a.readText("--body", body)
				if err != nil {
					return err
				}
			}
			w, err := a.open(workspace.Options{AllowEmpty: true})
			if err != nil {
				return err
			}
			if args[0] == decisions.RecordType && log == "" {
				if err := needOneLog(w.State()); err != nil {
					return err
				}
			}
			if len(origins)+len(tags) > 0 {
				if err := needLayerLog(w, log, args[0], slices.Concat(origins, tags)); err != nil {
					return err
				}
				values[layer.FromInput] = strings.Join(append(origins, values[layer.FromInput]), "\n")
				values[layer.TagsInput] = strings.Join(append(tags, values[layer.TagsInput]), "\n")
			}
			values[checks.TitleInput] = strings.Join(args[1:], " ")
			file, err := a.createArtifact(w, workspace.RunIn(log, checks.NewKind, args[0], values))
			if err != nil || !edit || file == "" {
				return err
			}
			return a.openEditor(file, body == stdinName)
		},
	}
	command.Flags().StringArrayVar(&assignments, "set", nil, "also set `KEY=VALUE`, such as frames=ID")
	command.Flags().StringVar(&log, "log", "", "the `DIR` of a new adr, where there are several logs")
	command.Flags().StringVar(&supersedes, "supersedes", "", "the `ID` of the record that a new adr is to replace")
	command.Flags().StringArrayVar(&origins, "from", nil, "what a new adr in the layer was drawn from, as `TYPE:VALUE`")
	command.Flags().StringArrayVar(&tags, "tag", nil, "a `TAG` of a new adr in the layer")
	command.Flags().StringVar(&body, "body", "", "take the text after the title from `FILE`; - is stdin")
	command.Flags().BoolVar(&edit, "edit", false, "then open it in $VISUAL or $EDITOR")
	completeFlagWith(command, "set", a.completeSetFlagOfNew)
	completeFlagWith(command, "supersedes", a.completeType(decisions.RecordType))
	return a.writes(command)
}

// needOneLog says what to do, unless there is just one log of decisions or the working directory is one.
func needOneLog(state *workspace.State) error {
	var dirs []string
	for _, log := range state.Dirs(checks.NewKind, decisions.RecordType) {
		if model.Within(log, state.WorkDir) {
			return nil
		}
		dirs = append(dirs, state.Show(log))
	}
	switch len(dirs) {
	case 0:
		return errors.New("there is no log of decisions; start one with `brainwatch init decisions`")
	case 1:
		return nil
	}
	return fmt.Errorf("there is more than one log of decisions; choose %s with --log", checks.OneOf(dirs))
}

// needLayerLog keeps --from and --tag from a record that has no place for them.
func needLayerLog(w *workspace.Workspace, log, kind string, given []string) error {
	asks, err := w.Asks(log, checks.NewKind, kind, layer.FromInput)
	switch {
	case err != nil:
		return err
	case !asks || kind != layer.ProposalType:
		return errors.New("--from and --tag are for `new adr` in the .ai/ layer; elsewhere use --set")
	case slices.Contains(given, ""):
		return errors.New("--from and --tag need a value")
	}
	return nil
}

// create names the new files before it says what was done.
func (a *app) create(w *workspace.Workspace, job workspace.Job) error {
	plan, err := a.perform(w, job)
	for _, edit := range plan.Change.Edits {
		if err == nil && plan.Applied() && a.format == formatHuman && !edit.Before.Exists {
			err = a.print(views.Clean(w.State().Show(edit.Path)) + "\n")
		}
	}
	return a.tell(w.State(), plan, err)
}

// createArtifact is create with the artifact's file first. It returns that file, if it was written.
func (a *app) createArtifact(w *workspace.Workspace, job workspace.Job) (string, error) {
	plan, err := a.perform(w, job)
	if err != nil || !plan.Applied() {
		return "", a.tell(w.State(), plan, err)
	}
	state, files := w.State(), plan.Made
	for _, file := range files {
		if err == nil && a.format == formatHuman {
			err = a.print(views.Clean(state.Show(file)) + "\n")
		}
	}
	return cmp.Or(files...), a.tell(state, plan, err)
}
