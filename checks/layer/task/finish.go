package task

import (
	"fmt"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/layer"
	"brainwatch/model"
	"brainwatch/model/git"
	"brainwatch/model/layer/state"
	"brainwatch/model/markdown"
)

// A Finish is one attempt to end the active task.
type Finish struct {
	Outcome state.Outcome
	// Note is nil where the task's newest handover stands in for it.
	Note *Note
	// VerifyCommand is run by Verify alone, never by the action.
	VerifyCommand string
	DryRun        bool
	// Contract is what the action last found. It is empty if the action was refused before that.
	Contract Contract

	run *verification
}

// A Note says how a task ended.
type Note struct {
	// Name is what messages call it.
	Name, Text string
	// Absent is set for a file that was named and does not exist.
	Absent bool
}

// NewNote takes the text of a file, with any line ends.
func NewNote(name string, data []byte) (*Note, error) {
	if err := checks.VetText(data); err != nil {
		return nil, fmt.Errorf("%s:%w", name, err)
	}
	text := strings.TrimPrefix(string(data), markdown.BOM)
	return &Note{Name: name, Text: strings.ReplaceAll(text, "\r\n", "\n")}, nil
}

// Action gives the task its outcome, if no line of the contract fails.
func (f *Finish) Action() checks.Action {
	// A step that refuses loses its remarks, so the judging is a step of its own.
	conclude := func(work checks.Work, _ checks.Values) error { return work.Draft(f.conclude) }
	return checks.Action{
		Kind: "task", Argument: "finish", Verb: "finish", Title: "finished the task as " + string(f.Outcome),
		Plan:  func(draft *checks.Draft, _ checks.Values) error { return f.judge(draft) },
		Steps: []checks.Step{conclude},
	}
}

func (f *Finish) judge(draft *checks.Draft) error {
	if !f.Outcome.Finished() {
		return fmt.Errorf("--outcome is %s, not %q", checks.OneOf(state.FinishedOutcomes), f.Outcome)
	}
	c, err := Load(draft.View())
	if err != nil {
		return err
	}
	if f.run != nil && f.run.taskID != c.activeID() {
		return checks.Refuse("the task %s stopped being active while the verify command ran", f.run.taskID)
	}
	f.Contract, err = c.judgeContract(f)
	if err != nil {
		return err
	}
	f.remark(c, draft)
	return nil
}

func (f *Finish) conclude(draft *checks.Draft) error {
	if failures := f.Contract.Failures(); len(failures) > 0 {
		return f.refusal(failures)
	}
	c, err := Load(draft.View())
	if err != nil {
		return err
	}
	if err := f.keepNote(c, draft); err != nil {
		return err
	}
	event := f.event(c)
	if err := c.Update(draft, f.Outcome); err != nil {
		return err
	}
	return layer.AppendEvent(draft, event)
}

func (f *Finish) refusal(failures Contract) error {
	lines := []string{fmt.Sprintf("the task cannot be finished as %s, and nothing was written:", f.Outcome)}
	for _, line := range failures {
		lines = append(lines, "  "+line.Name+": "+line.Message)
	}
	return checks.Refuse("%s", strings.Join(lines, "\n"))
}

func (f *Finish) remark(c *Context, draft *checks.Draft) {
	for _, line := range f.Contract {
		if line.remark != "" {
			draft.Remarkf("%s", line.remark)
		}
	}
	if f.VerifyCommand != "" && f.run == nil {
		draft.Remarkf("the verify command was not run")
	}
	if changed := c.changedTerms(); len(changed) > 0 {
		draft.Remarkf("what the task is held to has changed since its first commit: %s", checks.Some(changed))
	}
}

// changedTerms lists the files of the contract that differ from the task's head. No scope protects them.
func (c *Context) changedTerms() []string {
	if !state.IsHash(c.Task.Head) {
		return nil
	}
	changed, _ := git.Changed(c.View.Dir(), c.Task.Head) // a head that git does not know is L-28
	for i, abs := range changed {
		changed[i] = model.Relative(c.View.Dir(), abs)
	}
	sections := c.Layout.Sections
	return slices.DeleteFunc(changed, func(file string) bool {
		isRule := sections["rules"] != "" && state.Contains(sections["rules"], file)
		return !isRule && file != sections["policy"] && (c.Profile == nil || file != c.Profile.Path)
	})
}

func (f *Finish) keepNote(c *Context, draft *checks.Draft) error {
	if f.Note == nil {
		return nil
	} else if f.Note.Absent {
		return fmt.Errorf("--note: %s does not exist", f.Note.Name)
	}
	return draft.Create(c.Path("completed", c.Task.ID+".md"), []byte(f.Note.Text))
}

func (f *Finish) event(c *Context) state.TaskFinished {
	event := state.TaskFinished{
		TaskID: c.Task.ID, Outcome: string(f.Outcome), Checkpoints: len(layer.RecordFiles(c.View, layer.Checkpoints)),
	}
	for _, line := range f.Contract {
		if line.rule != "" {
			event.Contract = append(event.Contract, state.RuleResult{Rule: line.rule, Result: string(line.Result)})
		}
	}
	if f.run != nil {
		event.Verify = &state.VerifyRun{Command: f.VerifyCommand, Exit: f.run.exit, Seconds: f.run.seconds}
	}
	return event
}
