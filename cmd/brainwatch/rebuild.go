package main

import (
	"fmt"
	"slices"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/model"
	"brainwatch/views"
)

func (a *app) rebuild(w *workspace.Workspace, check, terse bool) error {
	a.dryRun = a.dryRun || check
	plan, err := a.perform(w, workspace.Rebuild(""))
	switch {
	case err == nil && check:
		return a.checkGenerated(w.State())
	case err == nil && a.dryRun:
		a.previewGenerated(w.State(), plan.Change)
		terse = true
	}
	if err == nil && terse && a.format != formatJSON {
		return nil
	}
	return a.tell(w.State(), plan, err)
}

func (a *app) previewGenerated(state *workspace.State, change model.Change) {
	for _, file := range state.Generated() {
		i := slices.IndexFunc(change.Edits, func(edit model.Edit) bool { return edit.Path == file.Abs() })
		if i < 0 {
			fmt.Fprintf(a.stderr, "%s: no changes\n", file.Path)
			continue
		}
		edit := change.Edits[i]
		edit.Before.Exists = true // scripts look for "--- a/" even when the file is new
		diff := views.Diff(model.Change{Edits: []model.Edit{edit}}, func(string) string { return file.Path })
		fmt.Fprint(a.stderr, views.CleanLines(diff))
	}
}

func (a *app) checkGenerated(state *workspace.State) error {
	type file struct {
		Path  string           `json:"path"`
		State checks.Freshness `json:"state"`
	}
	verdict := struct {
		OK    bool   `json:"ok"`
		Files []file `json:"files"`
	}{OK: true}
	for _, generated := range state.Generated() {
		verdict.Files = append(verdict.Files, file{state.Show(generated.Abs()), generated.State})
		if generated.State != checks.Fresh {
			verdict.OK = false
			a.remark("%s is %s; run `brainwatch --rebuild-index`", state.Show(generated.Abs()), generated.State)
		}
	}
	if err := answer(a, verdict, func() string { return "" }); err != nil || verdict.OK {
		return err
	}
	return errSaid
}
