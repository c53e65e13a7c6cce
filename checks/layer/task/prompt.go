package task

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model/dates"
	"brainwatch/model/front"
	"brainwatch/model/layer"
	"brainwatch/model/layer/state"
	"brainwatch/model/nearest"
)

// absent is what a token without a value reads.
const absent = "(none)"

// A Prompt is one of the layer's prompts, with its tokens replaced.
type Prompt struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// Prompt renders a prompt. It refuses one that has L-01 or L-19.
func (c *Context) Prompt(name string) (Prompt, error) {
	body, err := c.promptBody(name)
	if err != nil {
		return Prompt{}, err
	}
	text, err := c.fillPrompt(body)
	return Prompt{Name: name, Text: text}, err
}

func (c *Context) promptBody(name string) (string, error) {
	var names []string
	for _, document := range checks.All[*layer.Document](c.View) {
		if document.Kind != layer.Prompt {
			continue
		}
		if document.Name() == name {
			return c.readPrompt(document)
		}
		names = append(names, document.Name())
	}
	return "", fmt.Errorf("there is no prompt %q%s", name, nearest.DidYouMean(name, names))
}

func (c *Context) readPrompt(prompt *layer.Document) (string, error) {
	isOfOtherFile := func(finding checks.Finding) bool { return finding.File != prompt.Path }
	faults := slices.DeleteFunc(checks.RunCodes(c.View, "L-01", "L-19"), isOfOtherFile)
	if len(faults) > 0 {
		message := prompt.Path + " is not rendered while it has " + checks.Count(len(faults), "error")
		return "", &checks.Refusal{Message: message, Findings: faults}
	}
	data, err := c.View.Read(prompt.Path)
	if err != nil {
		return "", err
	}
	body := string(data[front.LenientMarkdown.Parse(data).BodyOffset:])
	return strings.ReplaceAll(body, "\r\n", "\n"), nil
}

// fillPrompt replaces in one pass, so that a token inside a value stays text.
func (c *Context) fillPrompt(body string) (string, error) {
	var pairs []string
	for _, name := range slices.Concat(layer.InlineTokens, layer.BlockTokens) {
		token := "{{" + name + "}}"
		if !strings.Contains(body, token) {
			continue
		}
		value, err := c.tokenValue(name)
		if err != nil {
			return "", err
		}
		pairs = append(pairs, token, cmp.Or(strings.TrimRight(value, "\n"), absent))
	}
	return strings.NewReplacer(pairs...).Replace(body), nil
}

func (c *Context) tokenValue(name string) (string, error) {
	switch name {
	case "WORKING_TREE":
		identity, err := c.Identity()
		return identity.WorkingTree, err
	case "CONTEXT":
		brief, err := c.Brief(BriefQuery{})
		return brief.Text, err
	case "OPEN_QUESTIONS":
		return strings.Join(c.questionLines(), "\n"), nil
	case "DECISIONS":
		return strings.Join(c.decisionLines(false), "\n"), nil
	case "CHECKPOINT":
		return bodyIfAny(c.Checkpoint()), nil
	case "HANDOVER":
		return bodyIfAny(c.briefedHandover()), nil
	}
	task, position := cmp.Or(c.Task, &state.Task{}), c.Position()
	return map[string]string{
		"TASK": task.Title, "TASK_ID": task.ID, "PROFILE": task.Profile, "OWNER": task.Owner,
		"SCOPE":  strings.Join(task.Scope, ", "),
		"BRANCH": position.Branch, "HEAD": position.Head, "REPOSITORY": position.Worktree,
		"NOW": dates.Format(c.View.Now()),
	}[name], nil
}

func bodyIfAny(record *Resolved) string {
	if record == nil {
		return ""
	}
	return record.Body
}
