package git

import (
	"path/filepath"
	"slices"
	"strings"
)

// Sparse reports whether the working tree is a sparse checkout.
func (r Repo) Sparse() bool {
	return r.coreFlag("sparseCheckout")
}

func (r Repo) coreFlag(name string) bool {
	value, set := r.setting("core", name)
	return set && !slices.Contains([]string{"false", "no", "off", "0", ""}, strings.ToLower(value))
}

// configuredWorktree is core.worktree. A path may be quoted and escaped, so git reads it.
func (r Repo) configuredWorktree() (string, bool) {
	if _, set := r.setting("core", "worktree"); !set {
		return "", false
	}
	output, err := Run(r.Top, "config", "-z", "--get", "core.worktree")
	return strings.TrimSuffix(string(output), "\x00"), err == nil
}

// mayNameUser reports whether the repository's own configuration has a user.email, or includes a file that may.
func (r Repo) mayNameUser() bool {
	_, named := r.setting("user", "email")
	return named || strings.Contains(strings.ToLower(r.configText()), "[include")
}

// mayDefineFilter is false only if the repository's own configuration was read whole, and can hold no filter.
func (r Repo) mayDefineFilter() bool {
	shared := readText(filepath.Join(r.CommonDir, "config"))
	if shared == "" || exists(filepath.Join(r.Dir, "config.worktree")) {
		return true
	}
	shared = strings.ToLower(shared)
	return strings.Contains(shared, "filter") || strings.Contains(shared, "include")
}

func (r Repo) configText() string {
	return readText(filepath.Join(r.CommonDir, "config")) + "\n" + readText(filepath.Join(r.Dir, "config.worktree"))
}

// setting reads a plain setting that git itself writes into the repository's config, without the cost of a process.
// It follows no include and knows no escape: anything that a person sets is asked of git.
func (r Repo) setting(wantedSection, name string) (value string, set bool) {
	section := ""
	for line := range strings.Lines(r.configText()) {
		if comment := strings.IndexAny(line, "#;"); comment >= 0 {
			line = line[:comment]
		}
		if header, ok := strings.CutPrefix(strings.TrimSpace(line), "["); ok {
			section, line, _ = strings.Cut(header, "]")
		}
		key, text, hasValue := strings.Cut(line, "=")
		if !hasValue {
			text = "true"
		}
		if strings.EqualFold(section, wantedSection) && strings.EqualFold(strings.TrimSpace(key), name) {
			value, set = strings.Trim(strings.TrimSpace(text), `"`), true
		}
	}
	return value, set
}
