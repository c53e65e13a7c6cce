package review

import (
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/review"
	"brainwatch/model/store"
)

const (
	maxAttempts    = 3
	attemptsPrefix = "attempts/"
)

// attempts counts refusals by the file that the stage would be stored in. It is local state, and no part of the unit.
type attempts struct {
	Version  int            `json:"version"`
	Refusals map[string]int `json:"refusals"`
	// Causes say why a run refused the last try.
	Causes map[string]string `json:"causes,omitempty"`

	seen model.Content
}

func attemptsPath(view checks.View) string { return attemptsIn(filepath.Dir(view.Dir())) }

func attemptsIn(home string) string {
	return filepath.Join(home, store.DirName, "review-attempts.json")
}

func attemptsOf(view checks.View) attempts {
	counted := attempts{Version: 1}
	if data, err := view.Read(attemptsPath(view)); err == nil {
		counted.seen = model.Content{Exists: true, Data: data}
		_ = json.Unmarshal(data, &counted) // damaged counts start again from none
	}
	if counted.Refusals == nil {
		counted.Refusals = map[string]int{}
	}
	if counted.Causes == nil {
		counted.Causes = map[string]string{}
	}
	return counted
}

func (a attempts) write(draft *checks.Draft) error {
	return draft.Replace(attemptsPath(draft.View()), a.seen, review.Encode(a))
}

func (w *walk) refusals(stage string) int {
	return attemptsOf(w.view).Refusals[fileOf(w.Unit, w.Round, stage)]
}

func (w *walk) lastRefusal(stage string) string {
	return attemptsOf(w.view).Causes[fileOf(w.Unit, w.Round, stage)]
}

// LastRefusal is why a run refused the last try of a due stage, or "".
func LastRefusal(view checks.View, unit, stage string) string {
	return walkOf(view, unit).lastRefusal(stage)
}

// askAboutAttempts takes each stage that was refused too often out of next.
func (w *walk) askAboutAttempts() {
	due := len(w.Next)
	w.Next = slices.DeleteFunc(w.Next, func(stage string) bool {
		if w.refusals(stage) < maxAttempts {
			return false
		}
		text := fmt.Sprintf("The result of %s was refused %d times.", stage, maxAttempts)
		if cause := w.lastRefusal(stage); cause != "" {
			text += " The last time: " + collapsed(cause)
		}
		w.raised = append(w.raised, &Question{
			ID: attemptsPrefix + stage, Text: text,
			Choices: []string{carryOn, stop}, labels: []string{"let it try again", "end the unit here"},
			file: fileOf(w.Unit, 0, review.Unit), line: 1,
		})
		return true
	})
	if due > 0 && len(w.Next) == 0 {
		w.State, w.Owed, w.Approved = Waiting, nil, nil
	}
}

// forgetAttempts drops the counts at or below a path of the root.
func forgetAttempts(draft *checks.Draft, below string) error {
	counted := attemptsOf(draft.View())
	known := len(counted.Refusals)
	maps.DeleteFunc(counted.Refusals, func(file string, _ int) bool { return model.Within(below, file) })
	maps.DeleteFunc(counted.Causes, func(file, _ string) bool { return model.Within(below, file) })
	if len(counted.Refusals) == known {
		return nil
	}
	return counted.write(draft)
}

// CountRefusal returns the action that counts a refused result, if its stage is due.
func CountRefusal(unit, stage string) checks.Action { return CountRefusalFor(unit, stage, "") }

// CountRefusalFor is CountRefusal, and keeps the cause for the next try and for the person who is asked.
func CountRefusalFor(unit, stage, cause string) checks.Action {
	return checks.Action{
		Kind: "refusal", Title: fmt.Sprintf("refused %s of %s", stage, unit), Bookkeeping: true, Unjudged: true,
		Plan: func(draft *checks.Draft, _ checks.Values) error {
			w, counted := walkOf(draft.View(), unit), attemptsOf(draft.View())
			if !slices.Contains(w.Next, stage) {
				return nil
			}
			file := fileOf(unit, w.Round, stage)
			counted.Refusals[file]++
			delete(counted.Causes, file)
			if cause != "" {
				counted.Causes[file] = cause
			}
			return counted.write(draft)
		},
	}
}
