package layer

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/git"
)

// highestNumber also counts what other worktrees and refs have taken, so that no merge brings two of one number.
func highestNumber(view checks.View, dir string) (int, error) {
	names, err := namesElsewhere(view.Abs(dir))
	if err != nil {
		return 0, fmt.Errorf("cannot tell which numbers other branches have taken: %w", err)
	}
	for _, entry := range view.List(dir) {
		names = append(names, entry.Name)
	}
	highest := 0
	for _, name := range names {
		if match := numberedRecord.FindStringSubmatch(name); match != nil {
			number, _ := strconv.Atoi(match[1]) // four digits
			highest = max(highest, number)
		}
	}
	return highest, nil
}

// namesElsewhere lists the files that a directory holds in any worktree, or ever held on any ref.
func namesElsewhere(abs string) ([]string, error) {
	repo, found := git.Find(abs)
	if !found || !git.Installed() {
		return nil, nil
	}
	dir := model.Relative(repo.Top, abs)
	added, err := git.Run(repo.Top, "log", "--all", "--full-history", "-m", "--root", "--no-renames", "--no-follow",
		"--diff-filter=A", "--name-only", "--format=", "-z", "--", ":(top,literal)"+dir)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, file := range git.Names(added) {
		if path.Dir(strings.TrimLeft(file, "\n")) == dir {
			names = append(names, path.Base(file))
		}
	}
	worktrees, err := git.Run(repo.Top, "worktree", "list", "--porcelain")
	for line := range strings.Lines(string(worktrees)) {
		if top, ok := strings.CutPrefix(strings.TrimSuffix(line, "\n"), "worktree "); ok {
			entries, _ := os.ReadDir(filepath.Join(top, dir)) // the worktree may lack it, or be gone
			for _, entry := range entries {
				names = append(names, entry.Name())
			}
		}
	}
	return names, err
}
