package task

import (
	"fmt"
	"path"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/layer"
	"brainwatch/model/layer/state"
)

// CloseInput is "yes" for a handover that also ends the task.
const CloseInput = "close"

// CheckpointAction says where the active task stands. Its one input is checks.BodyInput, which may be blank.
func CheckpointAction() checks.Action {
	return recordAction("checkpoint", "took a checkpoint", writeCheckpoint, bodyInput("Where does the work stand?"))
}

// HandoverAction leaves the next worker what they need. Its inputs are checks.BodyInput and CloseInput.
func HandoverAction() checks.Action {
	closes := checks.Input{Name: CloseInput, Prompt: "Does it end the task?", Default: "no", Choices: []checks.Choice{
		{Value: "no", Label: "the task stays active"},
		{Value: "yes", Label: "the task is handed over", Confirm: true},
	}}
	body := bodyInput("What does the next worker need? Start each section with # NAME")
	return recordAction("handover", "wrote a handover", writeHandover, body, closes)
}

// HandoverValues fills in the inputs of HandoverAction.
func HandoverValues(body string, closes bool) checks.Values {
	values := checks.Values{checks.BodyInput: body}
	if closes {
		values[CloseInput] = "yes"
	}
	return values
}

// handoverOutline is a body to start from: each required section, with a placeholder.
func (c *Context) handoverOutline() string {
	var outline []string
	for _, section := range c.Settings.RequiredSections {
		outline = append(outline, "# "+section+"\n<to write>")
	}
	return strings.Join(outline, "\n\n")
}

func bodyInput(prompt string) checks.Input {
	vet := func(_ checks.View, body string) error {
		if err := checks.VetText([]byte(body)); err != nil {
			return fmt.Errorf("the body, line %w", err)
		}
		return nil
	}
	return checks.Input{Name: checks.BodyInput, Prompt: prompt, Type: checks.AsText, Check: vet}
}

func writeCheckpoint(c *Context, draft *checks.Draft, values checks.Values) error {
	if err := c.needActive(); err != nil {
		return err
	}
	event := state.TaskCheckpoint{TaskID: c.Task.ID}
	if body := values.Body(); body != "" {
		if lines, most := strings.Count(body, "\n")+1, c.Settings.CheckpointMaxLines; lines > most {
			return checks.Refuse("the checkpoint has %s, and checkpoint.max_body_lines allows %d; "+
				"shorten it, or write a handover", checks.Count(lines, "line"), most)
		}
		file, err := c.createRecord(draft, layer.Checkpoints, body)
		if err != nil {
			return err
		}
		event.Path = file
	}
	if err := c.Update(draft, state.Active); err != nil {
		return err
	}
	return layer.AppendEvent(draft, event)
}

func writeHandover(c *Context, draft *checks.Draft, values checks.Values) error {
	event, outcome := state.TaskHandedOver{TaskID: c.activeID()}, state.Active
	if values[CloseInput] == "yes" {
		if err := c.needActive(); err != nil {
			return err
		}
		event.Closed, outcome = 1, state.HandedOver
	}
	body := values.Body()
	if missing := state.MissingSections(body, c.Settings.RequiredSections); len(missing) > 0 {
		return checks.Refuse("the handover lacks %s: %s; each is a line `# NAME` with more than a <placeholder> below",
			checks.Count(len(missing), "section"), strings.Join(missing, ", "))
	} else if body == "" {
		return checks.Refuse("the handover is empty")
	}
	file, err := c.createRecord(draft, layer.Handovers, body)
	if err != nil {
		return err
	}
	event.Path = file
	if c.Active() {
		if err := c.Update(draft, outcome); err != nil {
			return err
		}
	}
	return layer.AppendEvent(draft, event)
}

// createRecord drafts a new checkpoint or handover, and returns its path.
func (c *Context) createRecord(draft *checks.Draft, kind layer.RecordKind, body string) (string, error) {
	if line, key := state.ComputedKeyIn(body); line > 0 {
		return "", checks.Refuse("line %d of the body starts with %q, which other tools would take for the "+
			"record's own key; indent or reword it", line, key+":")
	}
	identity, err := c.Identity()
	if err != nil {
		return "", err
	}
	record := state.Record{
		CreatedAt: draft.Now(), TaskID: withoutTask, Profile: withoutTask, Owner: draft.Actor(),
		Identity: identity, Body: body,
	}
	record.ChangedFiles, _ = c.Status() // Identity has returned the error
	if c.Active() {
		record.TaskID, record.Profile, record.Owner = c.Task.ID, c.Task.Profile, c.Task.Owner
	}
	ledger, _ := c.View.Read(layer.LedgerPath(c.View)) // there may be none yet
	file := path.Join(kind.Dir(c.View), record.FileName(len(ledger)))
	return file, draft.CreatePrivate(file, record.Render())
}
