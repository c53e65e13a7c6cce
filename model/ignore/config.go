package ignore

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"brainwatch/model/git"
)

// A config answers questions about git's configuration. Only git interprets it, but most
// configurations cannot hold the setting that is asked for, and then no process is started.
type config struct {
	top string
	// text is all that git starts from, in lower case: its files and its variables.
	text string
}

func configOf(repo git.Repo) config {
	own := []string{filepath.Join(repo.CommonDir, "config"), filepath.Join(repo.Dir, "config.worktree")}
	var text strings.Builder
	for _, path := range slices.Concat(sharedConfigFiles(), own) {
		text.Write(readRegular(path))
	}
	for _, variable := range os.Environ() {
		if strings.HasPrefix(variable, "GIT_CONFIG_") {
			text.WriteString(variable)
		}
	}
	return config{top: repo.Top, text: strings.ToLower(text.String())}
}

// core gives a setting of the core section, as one of git's types. Without git nothing is set.
func (c config) core(name, valueType string) (value string, set bool) {
	if !strings.Contains(c.text, strings.ToLower(name)) && !strings.Contains(c.text, "include") {
		return "", false
	}
	output, err := git.Run(c.top, "config", "-z", "--type="+valueType, "--get", "core."+name)
	return strings.TrimSuffix(string(output), "\x00"), err == nil
}

// sharedConfigFiles lists the system's and the user's files.
func sharedConfigFiles() []string {
	system, named := os.LookupEnv("GIT_CONFIG_SYSTEM")
	if !named {
		system = "/etc/gitconfig"
	}
	if global, named := os.LookupEnv("GIT_CONFIG_GLOBAL"); named {
		return []string{system, global}
	}
	return []string{system, userFile("config"), filepath.Join(homeDir(), ".gitconfig")}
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
