package review

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"brainwatch/checks"
	"brainwatch/model/dates"
	"brainwatch/model/git"
	"brainwatch/model/markdown"
	"brainwatch/model/review"
)

// The inputs of an answer.
const (
	ChoiceInput = "choice"
	NoteInput   = "note"
)

// Answer returns the action that answers an open question, with the inputs ChoiceInput and NoteInput.
func Answer(unit, id string) checks.Action {
	return checks.Action{
		Kind: kindAnswer, Title: fmt.Sprintf("answered %s of %s", id, unit), Unjudged: true,
		Plan: func(draft *checks.Draft, values checks.Values) error { return writeAnswer(draft, unit, id, values) },
	}
}

func writeAnswer(draft *checks.Draft, unit, id string, values checks.Values) error {
	w, err := knownUnit(draft.View(), unit)
	if err != nil {
		return err
	}
	choice := values[ChoiceInput]
	question, err := w.offered(id, choice)
	if err != nil {
		return err
	}
	if stage, isAttempts := strings.CutPrefix(id, attemptsPrefix); isAttempts && choice == carryOn {
		return forgetAttempts(draft, fileOf(unit, w.Round, stage))
	}
	if choice == appendTodo {
		if err := w.appendCleanups(draft, question.about); err != nil {
			return err
		}
	}
	answer := review.Node{Kind: review.Object}.With("question", id).With("choice", choice)
	if note := strings.TrimSpace(values[NoteInput]); note != "" {
		answer = answer.With("note", note)
	}
	at := draft.Now()
	if at.Before(question.since) { // or the answer would not count, as when a clock was set back
		at = question.since.Add(time.Second - 1).Truncate(time.Second)
	}
	answer = answer.With("at", dates.Format(at))
	file := fileOf(unit, 0, review.Answers)
	if !w.answers.Exists() {
		return draft.Write(file, review.Encode(map[string][]review.Node{"answers": {answer}}))
	}
	return draft.Edit(file, func(data []byte) ([]byte, error) { return withAnswer(data, answer), nil })
}

// withAnswer adds to a file of sound shape, in which the last bracket closes the list of answers.
func withAnswer(data []byte, answer review.Node) []byte {
	end := len(bytes.TrimRight(data[:bytes.LastIndexByte(data, ']')], " \t\r\n"))
	text := "\n" + strings.TrimSpace(string(review.Encode(answer)))
	text = strings.ReplaceAll(text, "\n", markdown.LineEnding(data)+"    ")
	if data[end-1] != '[' {
		text = "," + text
	}
	return markdown.Replace(data, markdown.Span{Start: end, End: end}, text)
}

func (w *walk) offered(id, choice string) (*Question, error) {
	at := fileOf(w.Unit, 0, review.Answers)
	refuse := func(format string, args ...any) (*Question, error) {
		return nil, refusal("the answer", w.finding(badAnswer, at, 0, fmt.Sprintf(format, args...)))
	}
	if w.document(at) != nil && !w.answers.Exists() {
		return nil, refusal("the answer", w.errors(at)...) // appending would lose the earlier ones
	}
	if id == unitQuestion {
		if w.State.Terminal() {
			return refuse("%s has ended already: it is %s", w.Unit, w.State)
		} else if choice != stop {
			return refuse("%s offers %s, not %q", id, stop, choice)
		}
		return &Question{ID: id}, nil
	}
	var open []string
	for _, question := range w.Questions {
		open = append(open, question.ID)
		switch {
		case question.ID != id:
		case !slices.Contains(question.Choices, choice):
			return refuse("%s offers %s, not %q", id, listed(question.Choices), choice)
		case choice == appendTodo && isTracked(w.view, todoFile):
			return refuse("%s is tracked, and cleanups are private; note them by hand and answer recorded", todoFile)
		default:
			return question, nil
		}
	}
	return refuse("%s is not an open question (those are: %s)", id, listed(open))
}

func (w *walk) appendCleanups(draft *checks.Draft, cleanups []*decision) error {
	var lines []string
	for _, d := range cleanups {
		correction, evidence := d.Get("correction").Text, d.Get("evidence").Text
		line := fmt.Sprintf("- [ ] %s %s: %s (%s; %s)", w.Unit, d.key, correction, evidence, listed(d.sources()))
		lines = append(lines, collapsed(line))
	}
	top := w.view.Site().Workspace
	err := draft.AppendLines(filepath.Join(top, todoFile), lines...)
	if repo, ok := git.Find(top); ok && !isIgnored(w.view, todoFile) {
		err = errors.Join(err, draft.AppendLines(filepath.Join(repo.CommonDir, "info", "exclude"), "/"+todoFile))
	}
	return err
}
