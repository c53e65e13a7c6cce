package task

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model/git"
)

// inputPathspecs say which tracked files the evidence for an obligation is about. Other tools that read the ledger
// hash the same lists, so they cannot be fitted to the repository: scopeHash makes up for that.
var inputPathspecs = map[string][]string{
	"implementation": {"*"},
	"tests":          {"lib/**", "bin/majordomus", "share/**", "apps/majordomus-cli/src/**", "test/cases/**"},
	"docs":           {"docs/**", "README.md", ".ai/repo/**/README.md"},
	"generated":      {"share/**", ".ai/repo/**", "docs/CLAIMS.yaml"},
	"rules":          {".ai/repo/rules/**", "share/standard/**"},
}

// inputsHash is empty for an obligation that is bound to a commit.
func inputsHash(view checks.View, obligation string) (string, error) {
	pathspecs := inputPathspecs[obligation]
	if pathspecs == nil {
		return "", nil
	}
	listing, err := askGit(view, append([]string{"ls-files", "-z", "--"}, pathspecs...)...)
	return hashFiles(view, git.Names([]byte(listing))), err
}

// scopeHash covers untracked files too, so that staging or committing the work leaves it as it is.
func scopeHash(view checks.View, scope []string) (string, error) {
	args := []string{"ls-files", "-z", "--cached", "--others", "--exclude-standard", "--"}
	for _, entry := range scope {
		args = append(args, ":(literal)"+entry)
	}
	listing, err := askGit(view, args...)
	paths := slices.DeleteFunc(git.Names([]byte(listing)), func(path string) bool { return !view.Stat(path).Exists() })
	slices.Sort(paths)
	return hashFiles(view, slices.Compact(paths)), err
}

func hashFiles(view checks.View, paths []string) string {
	if len(paths) == 0 {
		return ""
	}
	var lines []byte
	for _, path := range paths {
		if data, err := view.Read(path); err == nil {
			lines = fmt.Appendf(lines, "%s %x\n", path, sha256.Sum256(data))
		}
	}
	sum := sha256.Sum256(lines)
	return hex.EncodeToString(sum[:])
}

// askGit runs git at the layer's root, and drops the last newline of its answer.
func askGit(view checks.View, args ...string) (string, error) {
	view.FollowGit()
	output, err := git.Run(view.Dir(), args...)
	return strings.TrimSuffix(string(output), "\n"), err
}
