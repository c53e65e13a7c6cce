package ignore

import (
	"os"
	"path/filepath"
	"strings"
)

// Base gives the rules that hold in the working tree at top before any
// .gitignore: the user's global ignore file, then the repository's
// info/exclude. Outside a repository git ignores nothing, and neither does Base.
func Base(top string) Rules {
	dotGit := filepath.Join(top, ".git")
	if _, err := os.Stat(dotGit); err != nil {
		return Rules{}
	}
	own := followPointer(dotGit, top, "gitdir:", dotGit)
	common := followPointer(filepath.Join(own, "commondir"), own, "", own)

	core := coreSettings{gitDir: own, excludesFile: userFile("ignore")}
	for _, path := range append(sharedConfigFiles(), filepath.Join(common, "config"), filepath.Join(own, "config.worktree")) {
		core.read(path, 0)
	}
	rules := Rules{foldCase: core.ignoreCase}
	if core.excludesFile != "" {
		rules = rules.With("", readRegular(expand(core.excludesFile, top)))
	}
	return rules.With("", readRegular(filepath.Join(common, "info", "exclude")))
}

// followPointer gives the directory that a one-line file of git's names, or fallback.
func followPointer(path, base, label, fallback string) string {
	target := strings.TrimSpace(strings.TrimPrefix(string(readRegular(path)), label))
	if target == "" {
		return fallback
	}
	return expand(target, base)
}

// sharedConfigFiles lists the system's and the user's files, weakest first.
func sharedConfigFiles() []string {
	var files []string
	if !isTrue(os.Getenv("GIT_CONFIG_NOSYSTEM")) {
		system, named := os.LookupEnv("GIT_CONFIG_SYSTEM")
		if !named {
			system = "/etc/gitconfig"
		}
		files = append(files, system)
	}
	if global, named := os.LookupEnv("GIT_CONFIG_GLOBAL"); named {
		return append(files, global)
	}
	return append(files, userFile("config"), filepath.Join(homeDir(), ".gitconfig"))
}

func userFile(name string) string {
	if dir := os.Getenv("XDG_CONFIG_HOME"); dir != "" {
		return filepath.Join(dir, "git", name)
	}
	return filepath.Join(homeDir(), ".config", "git", name)
}

// homeDir prefers HOME on every system, as git does.
func homeDir() string {
	if home := os.Getenv("HOME"); home != "" {
		return home
	}
	home, _ := os.UserHomeDir()
	return home
}

// expand makes a path from a config file absolute.
func expand(path, base string) string {
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		return filepath.Join(homeDir(), rest)
	}
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(base, path)
}

// readRegular gives nothing for what is absent, unreadable, huge or not a plain file.
func readRegular(path string) []byte {
	const limit = 16 << 20
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > limit {
		return nil
	}
	data, _ := os.ReadFile(path)
	return data
}
