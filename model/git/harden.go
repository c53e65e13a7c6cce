package git

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// A setting overrides git's configuration for one run.
type setting struct{ key, value string }

func safeSettings() []setting {
	return []setting{
		{"core.fsmonitor", "false"},
		{"core.hooksPath", os.DevNull},
		{"core.quotePath", "false"},
		{"color.ui", "false"},
		{"log.showSignature", "false"},
		{"gc.auto", "0"},
		{"maintenance.auto", "false"},
	}
}

// safeFlags turns off the programs that a command would call, those that the
// configuration of a submodule names included.
func safeFlags(command string) []string {
	switch command {
	case "diff", "diff-index", "diff-files", "diff-tree", "log", "show":
		return []string{"--no-ext-diff", "--no-textconv", "--ignore-submodules=dirty"}
	case "status":
		return []string{"--ignore-submodules=dirty"}
	case "blame":
		return []string{"--no-textconv"}
	}
	return nil
}

// mayFilter is false for commands that never read a file of the working tree,
// which saves them a second run of git.
func mayFilter(command string) bool {
	return !slices.Contains([]string{
		"cat-file", "check-ignore", "config", "diff-tree", "ls-files", "for-each-ref", "log", "ls-tree",
		"merge-base", "rev-list", "rev-parse", "show-ref", "symbolic-ref", "version",
	}, command)
}

// disabledFilters empties the content filters that the repository's own
// configuration defines. The user's global ones, such as LFS, stay.
func disabledFilters(dir string) []setting {
	if repo, ok := Find(dir); ok && !repo.mayDefineFilter() {
		return nil
	}
	args := []string{"config", "-z", "--show-scope", "--name-only", "--get-regexp", `^filter\.`}
	listing, _ := execute(dir, environment(nil), nil, args)
	fields := strings.Split(string(listing), "\x00")
	var settings []setting
	for i := 0; i+1 < len(fields); i += 2 {
		if scope, key := fields[i], fields[i+1]; scope == "local" || scope == "worktree" {
			driver := key[:strings.LastIndexByte(key, '.')]
			settings = append(settings, setting{key, ""}, setting{driver + ".required", "false"})
		}
	}
	return settings
}

// outsideCheckout gives a directory and an environment in which git finds no
// .gitattributes, on disk or in the index. Two commits then compare the same,
// whatever is checked out.
func outsideCheckout(dir string, env []string) (string, []string) {
	repo, ok := Find(dir)
	if !ok {
		return dir, env
	}
	return repo.Dir, slices.Concat(env, []string{
		"GIT_DIR=" + repo.Dir,
		"GIT_WORK_TREE=" + repo.Dir,
		"GIT_INDEX_FILE=" + filepath.Join(repo.Dir, "no-index"),
		"GIT_ATTR_NOSYSTEM=1",
	})
}

// redirectsGit reports whether a variable, as a hook inherits it, would point git
// at another repository or change the meaning of our arguments.
func redirectsGit(name string) bool {
	return slices.Contains([]string{
		"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR",
		"GIT_PREFIX", "GIT_IMPLICIT_WORK_TREE", "GIT_NAMESPACE",
		"GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_QUARANTINE_PATH", "GIT_CONFIG",
		"GIT_EXTERNAL_DIFF", "GIT_DIFF_OPTS", "GIT_ATTR_SOURCE",
		"GIT_LITERAL_PATHSPECS", "GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS", "GIT_ICASE_PATHSPECS",
	}, name)
}

// inheritedSettings counts the settings that the environment already passes.
func inheritedSettings() int {
	count, _ := strconv.Atoi(os.Getenv("GIT_CONFIG_COUNT"))
	return max(count, 0)
}
