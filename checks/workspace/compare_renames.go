package workspace

import (
	"cmp"
	"path/filepath"
	"slices"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/likeness"
)

// Git sees a rename only once the new name is added, and an agent moves files without telling it. So deleted and
// added files of the working tree are paired here, nearly as git will pair them: when they share half their text.

// mostPairs bounds the pairs that are measured. Beyond it, only files of one name are.
const mostPairs = 250_000

func weighLines(disk model.Disk, path string) likeness.Text {
	data, _ := model.ReadFile(disk, path) // what cannot be read is like nothing
	return likeness.Of(string(data))
}

// withRenames replaces each pair of a deleted and an added file by one change.
func (c *Comparison) withRenames(files []checks.FileChange) []checks.FileChange {
	var deleted, added []string
	for _, file := range files {
		if file.To == "" {
			deleted = append(deleted, file.From)
		} else if file.From == "" {
			added = append(added, file.To)
		}
	}
	if len(deleted) == 0 || len(added) == 0 {
		return files
	}
	paired := map[checks.FileChange]bool{}
	for _, pair := range c.likelyRenames(deleted, added) {
		gone, come := checks.FileChange{From: pair.From}, checks.FileChange{To: pair.To}
		if !paired[gone] && !paired[come] {
			paired[gone], paired[come] = true, true
			files = append(files, pair)
		}
	}
	return sortedFiles(slices.DeleteFunc(files, func(file checks.FileChange) bool { return paired[file] }))
}

// likelyRenames lists the likeliest first.
func (c *Comparison) likelyRenames(deleted, added []string) []checks.FileChange {
	crowded := len(deleted)*len(added) > mostPairs
	group := func(path string) string {
		if crowded {
			return filepath.Base(path)
		}
		return ""
	}
	before, groups := map[string]likeness.Text{}, map[string][]string{}
	for _, from := range deleted {
		before[from] = weighLines(c.Before.Disk, from)
		groups[group(from)] = append(groups[group(from)], from)
	}
	scores := map[checks.FileChange]float64{}
	var pairs []checks.FileChange
	for _, to := range added {
		candidates := groups[group(to)]
		if len(candidates) == 0 {
			continue
		}
		after := weighLines(c.After.Disk, to)
		for _, from := range candidates {
			pair := checks.FileChange{From: from, To: to}
			if score := renameScore(pair, before[from].Share(after)); score > 0 {
				scores[pair] = score
				pairs = append(pairs, pair)
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b checks.FileChange) int { return cmp.Compare(scores[b], scores[a]) })
	return pairs
}

// renameScore is 0 for no rename. The name decides between files that are equally alike.
func renameScore(pair checks.FileChange, share float64) float64 {
	const sameName, samePath = 0.001, 2
	switch {
	case pair.From == pair.To: // it has only left the index
		return samePath
	case share < likeness.Least:
		return 0
	case filepath.Base(pair.From) == filepath.Base(pair.To):
		return share + sameName
	}
	return share
}
