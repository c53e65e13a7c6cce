package ignore

import (
	"os"
	"path/filepath"

	"brainwatch/model/git"
)

// Base gives the rules that hold in the working tree at top before any
// .gitignore: the user's global ignore file, then the repository's
// info/exclude. Outside a repository git ignores nothing, and neither does Base.
func Base(top string) Rules {
	repo, ok := git.Find(top)
	if dir, _ := filepath.Abs(top); !ok || repo.Top != dir {
		return Rules{}
	}
	config := configOf(repo)
	ignoreCase, _ := config.core("ignoreCase", "bool")
	global, set := config.core("excludesFile", "path")
	if !set {
		global = userFile("ignore")
	}
	if !filepath.IsAbs(global) {
		global = filepath.Join(repo.Top, global)
	}
	rules := Rules{foldCase: ignoreCase == "true"}.With("", readRegular(global))
	return rules.With("", readRegular(filepath.Join(repo.CommonDir, "info", "exclude")))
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
