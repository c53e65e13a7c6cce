package history

import (
	"path"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model/git"
)

// A Fate is what became of a path that is not there.
type Fate uint8

// The fates.
const (
	Unknown Fate = iota // there is no git, or the history is cut short
	NeverDeleted
	Deleted // or moved away
)

// A Removal is the last time that git lost a file, or the last file of a directory.
type Removal struct {
	Fate Fate
	// Commit is a full hash. It is "" for a deletion that is not committed yet.
	Commit string
}

// Removals says what became of paths that do not exist now. It walks the history once for all of them.
func Removals(view checks.View, paths []string) map[string]Removal {
	if len(paths) == 0 {
		return nil
	}
	repo, ok := open(view)
	if !ok {
		return nil
	}
	var names []string
	for _, path := range paths {
		if name, ok := repo.name(path); ok {
			names = append(names, name)
		}
	}
	byName, byPath := repo.removals(names...), map[string]Removal{}
	for _, path := range paths {
		name, _ := repo.name(path)
		byPath[path] = byName[name]
	}
	return byPath
}

// A deletion is the question which commit, at or before head, last deleted a name.
type deletion struct{ head, name string }

// namesPerRun keeps a command line within the limit of every system.
const namesPerRun = 100

func (r repository) removals(names ...string) map[string]Removal {
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	atHead := make([]object, len(names))
	for i, name := range names {
		atHead[i] = object{r.head, name}
	}
	held, known, removals := r.holds(atHead...), r.remembered(), map[string]Removal{}
	var unknown []string
	for _, name := range names {
		if held[object{r.head, name}] {
			removals[name] = Removal{Fate: Deleted}
		} else if commit, ok := known.Load(deletion{r.head, name}); ok {
			removals[name] = r.removalIn(commit.(string))
		} else if found := r.known(name); found != nil {
			removals[name] = r.removalIn(found.deleted[name])
		} else {
			unknown = append(unknown, name)
		}
	}
	if len(unknown) > 0 && r.prefersCensus() {
		for _, name := range unknown {
			removals[name] = r.removalIn(r.wholeCensus().deleted[name])
		}
		return removals
	}
	for batch := range slices.Chunk(unknown, namesPerRun) {
		commits, err := r.lastDeletions(batch)
		if err != nil {
			continue
		}
		for _, name := range batch {
			removals[name] = r.removalIn(commits[name])
			if removals[name].Fate != Unknown { // the clone may yet be deepened
				known.Store(deletion{r.head, name}, commits[name])
			}
		}
	}
	return removals
}

// searched is the key that says that the history of head was searched for some names.
type searched struct{ head string }

// prefersCensus reports whether a census stands in for a search. It costs about two, so the first search is made.
func (r repository) prefersCensus() bool {
	_, again := r.remembered().LoadOrStore(searched{r.head}, true)
	return again && r.wholeCensus() != nil
}

func (r repository) removalIn(commit string) Removal {
	switch {
	case commit != "":
		return Removal{Fate: Deleted, Commit: commit}
	case git.IsShallow(r.top):
		return Removal{}
	}
	return Removal{Fate: NeverDeleted}
}

// lastDeletions maps deleted files, and the directories above them, to the newest commit that deleted one.
// It follows every parent of a merge, so that the answer for one name does not depend on the others.
func (r repository) lastDeletions(names []string) (map[string]string, error) {
	const commitMark = "/" // no name starts with it
	args := []string{
		"log", "-z", "--format=" + commitMark + "%H", "--name-only", "--diff-filter=D", "-c",
		"--full-history", "--no-renames", "--no-follow", "--no-relative", r.head, "--",
	}
	for _, name := range names {
		args = append(args, pathspec(name))
	}
	output, err := r.view.Git(nil, args...)
	commits, commit := map[string]string{}, ""
	for _, field := range git.Names(output) {
		field = strings.TrimPrefix(field, "\n")
		if hash, ok := strings.CutPrefix(field, commitMark); ok {
			commit = hash
			continue
		}
		for name := path.Clean(field); name != "." && commits[name] == ""; name = path.Dir(name) {
			commits[name] = commit
		}
	}
	return commits, err
}
