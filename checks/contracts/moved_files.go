package contracts

import (
	"slices"

	"brainwatch/model/likeness"
)

// followingMoves gives each annotated file that was moved the before side of its old path, which is left with none.
// As for git, a deleted file moved to an added one that has half its content. Git cannot be asked, since it
// knows nothing of a file that was moved by hand and is not added yet.
func followingMoves(files []changedFile) []changedFile {
	files = slices.Clone(files)
	arrivals := map[string][]*changedFile{}
	for at, file := range files {
		for _, annotation := range file.after.annotations() {
			key := annotation.Key().Name
			if file.before == nil && !file.named && !slices.Contains(arrivals[key], &files[at]) {
				arrivals[key] = append(arrivals[key], &files[at])
			}
		}
	}
	// Exact moves go first, so that no mere likeness takes their place.
	for _, measure := range []func(a, b string) float64{sameness, similarity} {
		for at, file := range files {
			if !file.deleted {
				continue
			}
			if to := likeliest(file.before, arrivals, measure); to != nil {
				to.before, files[at].before = file.before, nil
			}
		}
	}
	return files
}

// likeliest looks among the added files that share an annotation with a deleted one, and are not taken yet.
func likeliest(gone *version, arrivals map[string][]*changedFile, measure func(a, b string) float64) *changedFile {
	var best *changedFile
	least, seen := likeness.Least, map[*changedFile]bool{}
	for _, annotation := range gone.annotations() {
		for _, file := range arrivals[annotation.Key().Name] {
			if file.before != nil || seen[file] {
				continue
			}
			seen[file] = true
			if share := measure(gone.text, file.after.text); share > least || share == least && best == nil {
				best, least = file, share
			}
		}
	}
	return best
}

func sameness(a, b string) float64 {
	if a == b {
		return 1
	}
	return 0
}

func similarity(a, b string) float64 { return likeness.Of(a).Share(likeness.Of(b)) }
