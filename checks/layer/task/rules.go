package task

import (
	"slices"

	"brainwatch/checks"
)

// A Rule judges the task. It is no rule of the source, so that it is not in a report on the files, and blocks no write.
type Rule struct {
	// Rule has no Check.
	checks.Rule
	// Always is set for a rule that is judged without an active task too, and without any record.
	Always bool
	Judge  func(pass *checks.Pass, c *Context)
}

// rules are those that follow L-27, by code.
func rules() []Rule {
	return []Rule{
		stateConsistent,
		scopeKept,
		checkpointFresh,
		questionsAnswered,
		obligationsMet,
		worktreesApart,
		recordsAgree,
	}
}

// Rules describes the task findings, for `explain` and the manual.
func Rules() []checks.Rule {
	described := []checks.Rule{recordSound.Rule}
	for _, rule := range rules() {
		described = append(described, rule.Rule)
	}
	return described
}

// Findings gives the task findings: all, or those with some codes. A record that is not sound has only L-27.
func (c *Context) Findings(codes ...string) ([]checks.Finding, error) {
	if len(c.Flaws()) > 0 {
		return c.run(recordSound), nil
	}
	active := c.Active()
	wanted := func(code string) bool { return len(codes) == 0 || slices.Contains(codes, code) }
	if active && wanted(scopeKept.Code) {
		if _, err := c.Touched(); err != nil {
			return nil, err
		}
	}
	isIdle := func(rule Rule) bool { return !wanted(rule.Code) || !rule.Always && !active }
	return c.run(slices.DeleteFunc(rules(), isIdle)...), nil
}
