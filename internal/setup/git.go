package setup

import (
	"cmp"
	"errors"
	"os"
	"regexp"
	"runtime"

	"brainwatch/model"
	"brainwatch/model/git"
)

// A manager is a program that installs git's hooks, and would overwrite or displace ours.
type manager struct {
	name  string
	signs []string
	file  string // where the line goes, if not in the sign
	line  string
}

var managers = []manager{
	{name: "husky", signs: []string{".husky"}, file: ".husky/pre-commit", line: git.StagedCheck},
	{
		name: "pre-commit", signs: []string{".pre-commit-config.yaml", ".pre-commit-config.yml"},
		line: "- {repo: local, hooks: [{id: brainwatch-staged, name: brainwatch, entry: " + git.StagedCheck +
			", language: system, pass_filenames: false, always_run: true, stages: [pre-commit]}]}",
	},
	{
		name: "lefthook", signs: []string{"lefthook.yml", "lefthook.yaml", ".lefthook.yml", ".lefthook.yaml"},
		line: "pre-commit: {commands: {brainwatch: {run: " + git.StagedCheck + "}}}",
	},
	{
		name: "lefthook", signs: []string{"lefthook.toml", ".lefthook.toml"},
		line: `pre-commit.commands.brainwatch.run = "` + git.StagedCheck + `"`,
	},
}

// checksStaged finds the check, or pre-commit's id for it, outside comments.
var checksStaged = regexp.MustCompile(`(?m)^[^#\n]*(?:brainwatch\b[^#\n]*--staged|\bbrainwatch-staged\b)`)

func (e *editor) gitHook() error {
	repo, found := git.Find(e.dir)
	if !found {
		return errors.New("`setup git` needs a git repository; run `git init` first")
	}
	hooks, err := repo.Hooks()
	if err != nil {
		return err
	}
	hook := hooks.PreCommit()
	shown := model.Relative(e.dir, hook)
	if checksStaged.Match(e.text(hook)) {
		info, err := os.Stat(hook)
		if err == nil && info.Mode()&0o100 == 0 && runtime.GOOS != "windows" {
			e.remarkf("%s is not executable, so git skips it; `chmod +x` it.", shown)
		}
		return nil
	}
	if e.leaveToManager() {
		return nil
	}
	const line = git.StagedCheck + " || exit"
	switch {
	case e.exists(hooks.Dir) && !e.files.Stat(hooks.Dir).IsDir():
		e.remarkf("%s is no directory, so git runs no hook. Where it does, the line is: %s", hooks.Dir, line)
	case hooks.Shared:
		e.remarkf("%s serves all your repositories, so it is left alone. The line to add is: %s", hook, line)
	case e.exists(hook):
		e.remarkf("%s is another hook, so it is left alone. Add this line near its top: %s", shown, line)
	default:
		if repo.Dir != repo.CommonDir && !model.Within(repo.Top, hook) {
			e.remarkf("All worktrees of this repository share %s.", shown)
		}
		return e.edit(hook, func([]byte) ([]byte, error) { return []byte(git.PreCommitScript), nil })
	}
	return nil
}

// leaveToManager reports whether a manager is in use, and says what to tell it.
func (e *editor) leaveToManager() bool {
	for _, manager := range managers {
		for _, sign := range manager.signs {
			if !e.exists(sign) {
				continue
			}
			if file := cmp.Or(manager.file, sign); !checksStaged.Match(e.text(file)) {
				e.remarkf("%s manages the hooks here. Add this to %s: %s", manager.name, file, manager.line)
			}
			return true
		}
	}
	return false
}
