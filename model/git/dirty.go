package git

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Dirty lists what `git status` shows within some pathspecs, submodules with changes included.
func Dirty(dir string, pathspecs ...string) ([]string, error) {
	filters := filtersWithin(dir, map[string]bool{})
	args := []string{"status", "--porcelain=v2", "-z", "--no-renames", "--untracked-files=normal", "--"}
	args = append(args, pathspecs...)
	output, err := execute(dir, environment(append(safeSettings(), filters...)), nil, args)
	fieldCounts := map[byte]int{'1': 9, 'u': 11, '?': 2}
	var dirty []string
	for _, entry := range Names(output) {
		fields := strings.SplitN(entry, " ", fieldCounts[entry[0]])
		if len(fields) == 0 {
			continue // a header, which status.showStash adds
		}
		path := fields[len(fields)-1]
		onlyContent := entry[0] == '1' && fields[1] == ".M" && fields[2] == "N..." && fields[4] == fields[5]
		if !onlyContent || len(filters) == 0 || !isAsIndexed(dir, path) {
			dirty = append(dirty, path)
		}
	}
	return dirty, withRefusal(dir, err)
}

// filtersWithin also empties the filters of submodules, since status looks into those.
func filtersWithin(dir string, seen map[string]bool) []setting {
	resolved, err := filepath.EvalSymlinks(dir)
	if err != nil || seen[resolved] {
		return nil
	}
	seen[resolved] = true
	settings := disabledFilters(dir)
	listing, _ := Run(dir, "ls-files", "-z", "--stage") // status reports an index that cannot be read
	for _, entry := range Names(listing) {
		about, path, _ := strings.Cut(entry, "\t")
		isSubmodule := strings.HasPrefix(about, "160000 ")
		if isSubmodule && exists(filepath.Join(dir, path, ".git")) {
			settings = append(settings, filtersWithin(filepath.Join(dir, path), seen)...)
		}
	}
	return settings
}

// isAsIndexed reports whether a file has the size and time with which it was added. Git reads a file again
// that is as young as the index, and without its filter the content seems to differ.
func isAsIndexed(dir, path string) bool {
	info, err := os.Lstat(filepath.Join(dir, path))
	if err != nil {
		return false
	}
	cached, _ := Run(dir, "--literal-pathspecs", "ls-files", "--debug", "--", path)
	modified := fmt.Sprintf("mtime: %d:%d\n", info.ModTime().Unix(), info.ModTime().Nanosecond())
	size := fmt.Sprintf("size: %d\t", info.Size())
	return strings.Contains(string(cached), modified) && strings.Contains(string(cached), size)
}
