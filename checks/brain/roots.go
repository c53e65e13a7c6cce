package brain

import (
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/brain"
)

func isMark(name string) bool {
	return isConventions(name) || strings.EqualFold(name, "threads") || strings.EqualFold(name, "tree")
}

func isConventions(name string) bool { return strings.EqualFold(name, brain.ConventionsFile) }

func find(survey *model.Survey, _ checks.Site) []string {
	var roots []string
	for _, mark := range survey.Marks(isConventions) {
		if dir := survey.Abs(path.Dir(mark)); isRoot(survey.Disk, dir) {
			roots = append(roots, dir)
		}
	}
	return roots
}

func isArtifact(document model.Document) bool {
	file, isMarkdown := document.(*brain.Document)
	return isMarkdown && file.Kind != brain.Exempt
}

func isRoot(disk model.Disk, dir string) bool {
	name, _ := brain.Reserved(filepath.Base(dir))
	has := func(wanted string) bool { return hasEntry(disk, dir, wanted) }
	return has(brain.ConventionsFile) && (name == usualName || name == oldName || has("threads") || has("tree"))
}

func hasEntry(disk model.Disk, dir, wanted string) bool {
	entries, _ := disk.List(dir)
	for _, entry := range entries {
		if strings.EqualFold(entry.Name, wanted) && entry.IsDir() != brain.IsMarkdown(wanted) {
			return true
		}
	}
	return false
}

// Locate finds the brain as verify-tree does: the given one, else the nearest at
// or above dir, or directly in one of those. The remark, if any, is for stderr.
func Locate(given, dir string) (root, remark string, err error) {
	disk := model.RealDisk{}
	if given != "" {
		if !hasEntry(disk, given, brain.ConventionsFile) {
			return "", "", fmt.Errorf("%s is no brain: it has no %s that can be read", given, brain.ConventionsFile)
		}
		return given, "", nil
	}
	for at := dir; ; at = filepath.Dir(at) {
		usual, old := filepath.Join(at, usualName), filepath.Join(at, oldName)
		candidates := []string{at, usual, old}
		entries, _ := disk.List(at)
		for _, entry := range entries {
			if entry.IsDir() && !strings.HasPrefix(entry.Name, ".") {
				candidates = append(candidates, filepath.Join(at, entry.Name))
			}
		}
		for _, candidate := range candidates {
			if isRoot(disk, candidate) {
				if candidate == usual && isRoot(disk, old) {
					remark = fmt.Sprintf("both %s/ and %s/ are brains; checking %[1]s/", usualName, oldName)
				}
				return candidate, remark, nil
			}
		}
		if at == filepath.Dir(at) {
			const why = "no brain at or above %s: looked for a %s/ directory with %s; name one with --brain"
			return "", "", fmt.Errorf(why, dir, usualName, brain.ConventionsFile)
		}
	}
}
