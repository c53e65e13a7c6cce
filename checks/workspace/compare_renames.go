package workspace

import (
	"bytes"
	"cmp"
	"hash/maphash"
	"path/filepath"
	"slices"

	"brainwatch/checks"
	"brainwatch/model"
)

// Git sees a rename only once the new name is added, and an agent moves files without telling it. So deleted and
// added files of the working tree are paired here, nearly as git will pair them: when they share half their text.

const (
	leastLikeness = 0.5
	// mostPairs bounds the pairs that are measured. Beyond it, only files of one name are.
	mostPairs = 250_000
)

// A lineWeights maps the hash of each line of a file to the bytes that such lines take.
type lineWeights struct {
	byHash map[uint64]int
	total  int
}

func weighLines(seed maphash.Seed, disk model.Disk, path string) lineWeights {
	data, _ := model.ReadFile(disk, path) // what cannot be read is like nothing
	weights := lineWeights{byHash: map[uint64]int{}}
	for line := range bytes.Lines(data) {
		line = bytes.TrimRight(line, "\r\n")
		weights.byHash[maphash.Bytes(seed, line)] += len(line) + 1
		weights.total += len(line) + 1
	}
	return weights
}

func (w lineWeights) likeness(other lineWeights) float64 {
	larger, shared := max(w.total, other.total, 1), 0
	if float64(min(w.total, other.total)) < leastLikeness*float64(larger) {
		return 0
	}
	for hash, weight := range w.byHash {
		shared += min(weight, other.byHash[hash])
	}
	return float64(shared) / float64(larger)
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
	seed, crowded := maphash.MakeSeed(), len(deleted)*len(added) > mostPairs
	group := func(path string) string {
		if crowded {
			return filepath.Base(path)
		}
		return ""
	}
	before, groups := map[string]lineWeights{}, map[string][]string{}
	for _, from := range deleted {
		before[from] = weighLines(seed, c.Before.Disk, from)
		groups[group(from)] = append(groups[group(from)], from)
	}
	scores := map[checks.FileChange]float64{}
	var pairs []checks.FileChange
	for _, to := range added {
		candidates := groups[group(to)]
		if len(candidates) == 0 {
			continue
		}
		after := weighLines(seed, c.After.Disk, to)
		for _, from := range candidates {
			pair := checks.FileChange{From: from, To: to}
			if score := renameScore(pair, before[from].likeness(after)); score > 0 {
				scores[pair] = score
				pairs = append(pairs, pair)
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b checks.FileChange) int { return cmp.Compare(scores[b], scores[a]) })
	return pairs
}

// renameScore is 0 for no rename. The name decides between files that are equally alike.
func renameScore(pair checks.FileChange, likeness float64) float64 {
	const sameName, samePath = 0.001, 2
	switch {
	case pair.From == pair.To: // it has only left the index
		return samePath
	case likeness < leastLikeness:
		return 0
	case filepath.Base(pair.From) == filepath.Base(pair.To):
		return likeness + sameName
	}
	return likeness
}
