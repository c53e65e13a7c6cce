package git

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
)

// Tracked lists, sorted, the paths from dir that git's index holds. Outside a repository there are none.
func Tracked(dir string) ([]string, error) {
	if _, ok := Find(dir); !ok {
		return nil, nil
	}
	output, err := Run(dir, "ls-files", "-z", "--cached")
	names := Names(output)
	slices.Sort(names)
	return names, err
}

// Index is the file that lists what the repository tracks.
func (r Repo) Index() string {
	return cmp.Or(r.inheritedIndex(), filepath.Join(r.Dir, "index"))
}

// inheritedIndex is GIT_INDEX_FILE, if that was meant for this repository.
// A hook of `git commit -a` finds what is about to be committed only there.
func (r Repo) inheritedIndex() string {
	given := os.Getenv("GIT_INDEX_FILE")
	if given == "" {
		return ""
	}
	current, _ := Find(".")
	index, owner := absolute(current.Top, given), current.Dir
	if exists(filepath.Join(filepath.Dir(index), "HEAD")) {
		owner = filepath.Dir(index)
	}
	if !exists(index) || !isSameFile(owner, r.Dir) {
		return ""
	}
	return index
}

// indexVariable passes the inherited index on to a run of git in dir.
func indexVariable(dir string) []string {
	if repo, ok := Find(dir); ok && repo.inheritedIndex() != "" {
		return []string{"GIT_INDEX_FILE=" + repo.Index()}
	}
	return nil
}

func isSameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}
