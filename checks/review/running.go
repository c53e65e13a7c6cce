package review

import (
	"encoding/json"
	"errors"
	"os"
	"slices"
	"syscall"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/review"
)

const runningFile = ".running.json"

// runs tells the dashboard which seats are at work. No state is derived from it.
type runs struct {
	Version int                  `json:"version"`
	Runs    map[string]activeRun `json:"runs"`

	seen model.Content
}

type activeRun struct {
	PID    int      `json:"pid"`
	Stages []string `json:"stages"`
}

func runsOf(view checks.View) runs {
	known := runs{Version: 1}
	if data, err := view.Read(view.Abs(runningFile)); err == nil {
		known.seen = model.Content{Exists: true, Data: data}
		_ = json.Unmarshal(data, &known) // the next mark replaces a damaged file
	}
	if known.Runs == nil {
		known.Runs = map[string]activeRun{}
	}
	return known
}

// MarkRunning returns the action that notes which stages of a unit a process is running. None ends the note.
func MarkRunning(unit string, pid int, stages []string) checks.Action {
	return checks.Action{
		Kind: "run", Title: "ran seats of " + unit, Bookkeeping: true, Unjudged: true,
		Plan: func(draft *checks.Draft, _ checks.Values) error {
			known := runsOf(draft.View())
			_, isMarked := known.Runs[unit]
			switch {
			case len(stages) > 0:
				known.Runs[unit] = activeRun{PID: pid, Stages: stages}
			case isMarked:
				delete(known.Runs, unit)
			default:
				return nil
			}
			return draft.Replace(draft.View().Abs(runningFile), known.seen, review.Encode(known))
		},
	}
}

// running lists the due stages that are at work. A run that was killed has left its note, so its process is asked.
func (w *walk) running() []string {
	run := runsOf(w.view).Runs[w.Unit]
	if run.PID <= 0 || !isAlive(run.PID) {
		return nil
	}
	return slices.DeleteFunc(run.Stages, func(stage string) bool { return !slices.Contains(w.Next, stage) })
}

func isAlive(pid int) bool {
	process, err := os.FindProcess(pid)
	if err != nil {
		return false
	}
	defer func() { _ = process.Release() }()
	return !errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone)
}

// StagesOf lists the stages that a seat can fill in a unit, with its lenses.
func StagesOf(view checks.View, unit string) []string {
	return slices.Concat(Stages, walkOf(view, unit).seats)
}

// SpecReport is the report of gap-finder or soundness, or "" if that is not in.
func SpecReport(view checks.View, unit, stage string) string {
	if document := walkOf(view, unit).document(fileOf(unit, 0, stage)); document != nil {
		return document.Get("report").Text
	}
	return ""
}
