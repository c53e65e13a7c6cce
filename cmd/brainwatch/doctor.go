package main

import (
	"errors"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"brainwatch/checks/workspace"
	"brainwatch/model/git"
	"brainwatch/model/version"
	"brainwatch/model/watch"
	"brainwatch/tui"
	"brainwatch/views"
)

func (a *app) doctorCommand() *cobra.Command {
	var settle bool
	command := a.formats(&cobra.Command{
		Use:   "doctor",
		Short: "Show what was found, skipped, watched and configured",
		Args:  takes(0, 0),
		RunE: func(*cobra.Command, []string) error {
			diagnosis, err := a.diagnose(settle)
			if err == nil {
				err = answer(a, diagnosis, diagnosis.Human)
			}
			if err == nil && !diagnosis.OK {
				return errSaid
			}
			return err
		},
	})
	command.Flags().BoolVar(&settle, "recover", false, "first finish or take back a write that was interrupted")
	return command
}

func (a *app) diagnose(settle bool) (views.Diagnosis, error) {
	options, err := a.options(workspace.Options{AllowEmpty: true, AllowBadConfig: true})
	if err != nil {
		return views.Diagnosis{}, err
	}
	w, err := workspace.Watch(options, false)
	if err != nil {
		return views.Diagnosis{}, err
	}
	defer w.Close()
	var recovery workspace.Plan
	if settle {
		recovery, err = w.Apply(workspace.Recover())
		if err != nil {
			return views.Diagnosis{}, err
		}
	}
	d := views.NewDiagnosis(w.State(), w.Skipped())
	d.Recovery = append(d.Recovery, recovery.Remarks...)
	for _, omission := range w.State().Omissions() {
		if omission.Source == "" && !omission.Ordinary {
			d.Problems = append(d.Problems, omission.Reason)
		} else {
			skipped := views.SkippedPath{Path: w.State().Show(omission.Path), Reason: omission.Reason}
			d.Skipped = append(d.Skipped, skipped)
		}
	}
	d.Version, d.Actor, d.Editor = version.String(), w.Actor(), tui.Editor()
	d.Watch.Limits = append([]string{}, watch.Limits()...)
	if version, err := git.Run(w.Dir(), "version"); err == nil {
		d.Git = new(strings.TrimSpace(string(version)))
	}
	configs := []string{workspace.ConfigPath(w.Dir()), tui.SettingsPath()}
	d.Configs = views.Each(configs, func(path string) views.ConfigFileNote {
		_, err := os.Stat(path)
		return views.ConfigFileNote{Path: path, Exists: err == nil}
	})
	_, badSettings := tui.LoadSettings()
	_, badBaseline := w.State().Baseline()
	if problems := errors.Join(w.State().Trouble, w.State().Usable(), badBaseline, badSettings); problems != nil {
		d.Problems = append(d.Problems, strings.Split(problems.Error(), "\n")...)
	}
	d.OK = len(d.Problems) == 0
	return d, nil
}
