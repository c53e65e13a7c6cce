package task

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/front"
	"brainwatch/model/layer/state"
	"brainwatch/model/markdown"
)

// withoutTask stands for the id and the profile in what is written while no task is active.
const withoutTask = "none"

type recordWrite func(c *Context, draft *checks.Draft, values checks.Values) error

// recordAction loads the task anew for each plan, since a write is planned again under the lock.
func recordAction(name, title string, write recordWrite, inputs ...checks.Input) checks.Action {
	plan := func(draft *checks.Draft, values checks.Values) error {
		c, err := Load(draft.View())
		if err != nil {
			return err
		}
		if err := c.writable(); err != nil {
			return err
		}
		return write(c, draft, values)
	}
	return checks.Action{Kind: "task", Argument: name, Verb: "record", Title: title, Inputs: inputs, Plan: plan}
}

// entryInput is one line of a decision or a question.
func entryInput(name, prompt string, required bool) checks.Input {
	vet := func(_ checks.View, text string) error { return vetEntryText(strings.ToLower(name), text) }
	return checks.Input{Name: name, Prompt: prompt, Required: required, Check: vet}
}

func vetEntryText(what, text string) error {
	switch {
	case !utf8.ValidString(text):
		return fmt.Errorf("%s is not UTF-8 text", what)
	case strings.ContainsFunc(text, unicode.IsControl):
		return fmt.Errorf("%s must be one line without control characters, not %.80q", what, text)
	case state.HasCommentMark(text):
		return fmt.Errorf("%s holds <!-- or -->, which would hide entries of the file; reword it", what)
	}
	return nil
}

// entryText is an input without the spaces around it, which reading would drop.
func entryText(values checks.Values, name string) string { return strings.TrimSpace(values[name]) }

// readEntries returns the decisions or the questions as they are stored. An absent file is empty.
func (c *Context) readEntries(file string) ([]byte, error) {
	data, err := c.View.Read(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return data, err
}

// Readable says why the decisions or the questions cannot be read, so that no list passes for an empty one.
func (c *Context) Readable(file string) error {
	data, err := c.readEntries(file)
	if fault := front.TextFault(data); err == nil && fault != nil {
		return checks.Refuse("%s:%d: %s", file, fault.Line, fault.Message)
	}
	return err
}

// appendEntry adds lines to the decisions or the questions. A new file starts with opening.
func (c *Context) appendEntry(draft *checks.Draft, file, opening string, lines ...string) error {
	if err := c.Readable(file); err != nil {
		return err
	}
	data, _ := c.readEntries(file) // it is readable
	if line := state.UnclosedComment(data); line > 0 {
		return checks.Refuse("%s:%d: this comment is never closed, and would hide the new entry; end it with -->",
			file, line)
	}
	seen := model.Content{Exists: c.View.Exists(file), Data: data}
	ending := markdown.LineEnding(data)
	text := strings.Join(lines, ending) + ending
	if len(data) == 0 {
		text = opening + ending + text
	} else if data[len(data)-1] != '\n' {
		text = ending + text
	}
	return draft.Replace(file, seen, slices.Concat(data, []byte(text)))
}
