package git

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
)

// StagedCheck is the command that judges what a commit would add.
const StagedCheck = "brainwatch --once --staged --since HEAD"

// PreCommitScript is the only hook that brainwatch writes. The store knows it by its hash, so a
// change to this text must keep the old one known, or its ledger entries can no longer be undone.
const PreCommitScript = "#!/bin/sh\n" +
	"# Stops a commit that adds an error. `git commit --no-verify` skips it.\n" +
	"exec " + StagedCheck + "\n"

// Hooks is where git looks for a working tree's hooks.
type Hooks struct {
	Dir string
	// Shared is set when the user's or the system's configuration names one directory for all repositories.
	Shared bool
}

// PreCommit is the path of that hook.
func (h Hooks) PreCommit() string { return filepath.Join(h.Dir, "pre-commit") }

// Hooks follows core.hooksPath. `rev-parse --git-path` cannot tell, since Run turns hooks off by that setting.
func (r Repo) Hooks() (Hooks, error) {
	if err := Refusal(r.Top); err != nil {
		return Hooks{}, err
	}
	output, err := Run(r.Top, HooksQuery()...)
	if failure, ran := errors.AsType[*Error](err); err != nil && (!ran || failure.Status != 1) {
		return Hooks{}, err
	}
	return r.HooksFrom(output), nil
}

// HooksQuery is the arguments of git whose output HooksFrom reads.
func HooksQuery() []string {
	return []string{"config", "-z", "--show-scope", "--type=path", "--get-all", "core.hooksPath"}
}

// HooksFrom is Hooks for a caller that runs HooksQuery itself.
func (r Repo) HooksFrom(output []byte) Hooks {
	hooks := Hooks{Dir: filepath.Join(r.CommonDir, "hooks")}
	for settings := strings.Split(string(output), "\x00"); len(settings) >= 2; settings = settings[2:] {
		scope, dir := settings[0], settings[1]
		switch {
		case scope == "command": // our own, which keeps hooks from running
		case dir == "":
			hooks = Hooks{Dir: os.DevNull}
		case filepath.IsAbs(dir):
			hooks = Hooks{Dir: filepath.Clean(dir), Shared: scope != "local" && scope != "worktree"}
		default:
			hooks = Hooks{Dir: filepath.Join(r.Top, dir)}
		}
	}
	return hooks
}
