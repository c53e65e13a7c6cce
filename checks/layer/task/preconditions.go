package task

import (
	"slices"

	"brainwatch/checks"
	"brainwatch/model/layer"
)

// writable is the precondition of every write: the record, if there is one, is sound.
func (c *Context) writable() error {
	if len(c.Flaws()) == 0 {
		return nil
	}
	message := c.RecordPath() + " is not sound; correct it, or move it away"
	return &checks.Refusal{Message: message, Findings: c.run(recordSound)}
}

// needActive is the precondition of a write to the task itself. It includes writable.
func (c *Context) needActive() error {
	switch err := c.writable(); {
	case err != nil:
		return err
	case c.Task == nil:
		return checks.Refuse("there is no task; begin one with `brainwatch task start TITLE --scope PATH`")
	case c.Foreign():
		return checks.Refuse("the task %s belongs to the worktree %s; `brainwatch task start` begins one here",
			c.Task.ID, c.Task.Worktree)
	case !c.Active():
		return checks.Refuse("the task %s is %s, not active; `brainwatch task start` begins another",
			c.Task.ID, c.Task.Outcome)
	}
	return nil
}

// needSettings refuses while the manifest, the policy or the task's profile does not parse.
func (c *Context) needSettings() error { return c.needParsed(c.Profile) }

func (c *Context) needParsed(profile *layer.Document) error {
	findings := c.unparsed(profile)
	if len(findings) == 0 {
		return nil
	}
	message := findings[0].File + " does not parse, so its settings are unknown"
	return &checks.Refusal{Message: message, Findings: findings}
}

// brokenSettings lists the files of settings that do not parse.
func (c *Context) brokenSettings(profile *layer.Document) []string {
	manifest, _ := checks.Get[*layer.Document](c.View, layer.ManifestPath)
	var broken []string
	for _, document := range []*layer.Document{manifest, c.Policy, profile} {
		if document != nil && document.Fault != nil {
			broken = append(broken, document.Path)
		}
	}
	return broken
}

// unparsed gives the L-01 of each of those.
func (c *Context) unparsed(profile *layer.Document) []checks.Finding {
	broken := c.brokenSettings(profile)
	if len(broken) == 0 {
		return nil
	}
	isOfOtherFile := func(finding checks.Finding) bool { return !slices.Contains(broken, finding.File) }
	return slices.DeleteFunc(checks.RunCodes(c.View, "L-01"), isOfOtherFile)
}
