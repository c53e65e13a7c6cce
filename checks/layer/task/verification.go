package task

import (
	"crypto/sha256"
	"slices"

	"brainwatch/checks"
	"brainwatch/model/layer/state"
)

// A verification is one run of the verify command, with the task and the files that it began on.
type verification struct {
	shellRun
	taskID string
	before map[string]fingerprint
}

// A fingerprint is zero for a file that is deleted or cannot be read.
type fingerprint [sha256.Size]byte

// needsVerifyCommand reports whether the active task cannot be given an outcome without a verify command.
func (c *Context) needsVerifyCommand(outcome state.Outcome) bool {
	if outcome != state.Completed || !slices.Contains(c.Settings.FinishRequires, verificationKey) {
		return false
	}
	if c.Settings.VerifyCommand == state.IfFilesChanged {
		inside, err := c.Inside()
		return err != nil || len(inside) > 0
	}
	return c.Settings.VerifyCommand == state.Always
}

// Verify runs the verify command if the contract wants it, and reports whether it did. Call it before the
// action, and without the lock: the command may take long, and may call brainwatch.
func (f *Finish) Verify(c *Context) bool {
	if f.DryRun || isHollow(f.VerifyCommand) || c.mayFinish() != nil || !c.needsVerifyCommand(f.Outcome) {
		return false
	}
	f.run = &verification{taskID: c.Task.ID, before: c.fingerprints()}
	f.run.shellRun = runShell(c.View.Dir(), f.VerifyCommand)
	return true
}

// FailedOutput is the end of what the verify command printed, if it failed.
func (f *Finish) FailedOutput() string {
	if f.run == nil || f.run.failure == nil {
		return ""
	}
	return f.run.output
}

func (c *Context) fingerprints() map[string]fingerprint {
	touched, _ := c.Touched() // mayFinish has returned the error
	prints := make(map[string]fingerprint, len(touched))
	for _, file := range touched {
		prints[file] = fingerprint{}
		if data, err := c.View.Read(file); err == nil {
			prints[file] = sha256.Sum256(data)
		}
	}
	return prints
}

// changedSince lists the files that were touched then or are now, and are not as they were.
func (c *Context) changedSince(before map[string]fingerprint) []string {
	var changed []string
	now := c.fingerprints()
	for file, then := range before {
		if present, touched := now[file]; !touched || present != then {
			changed = append(changed, file)
		}
	}
	for file := range now {
		if _, touched := before[file]; !touched {
			changed = append(changed, file)
		}
	}
	slices.Sort(changed)
	return changed
}

// judgeRun is called again under the lock, so an edit between the run and the write counts as one during the run.
func judgeRun(c *Context, finish *Finish) ContractLine {
	command, run := finish.VerifyCommand, finish.run
	switch {
	case run == nil:
		return judgeUnrun(c, finish)
	case run.failure != nil:
		return verdictf(Failed, "`%s` failed: %v", command, run.failure)
	}
	if changed := c.changedSince(run.before); len(changed) > 0 {
		return verdictf(Failed, "files changed while `%s` ran, so it did not see them as they are: %s",
			command, checks.Some(changed))
	}
	return verdictf(Passed, "`%s` passed in %ds", command, run.seconds)
}

func judgeUnrun(c *Context, finish *Finish) ContractLine {
	switch command := finish.VerifyCommand; {
	case !c.needsVerifyCommand(finish.Outcome):
		return verdictf(Skipped, "the profile %s requires no verify command for this work", c.Task.Profile)
	case command == "":
		return verdictf(Failed, "the profile %s requires --verify-command", c.Task.Profile)
	case isHollow(command):
		return verdictf(Failed, "`%s` checks nothing; give the command that tests the work", command)
	case finish.DryRun:
		return verdictf(Skipped, "a dry run does not run `%s`", command)
	}
	return verdictf(Failed, "the verify command became necessary only after this finish began; finish again")
}
