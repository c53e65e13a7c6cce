package history

import (
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/git"
)

// MovedTo follows a path that does not exist through git's renames, committed or not, to one in the workspace that
// does. It gives "" for none. A directory has moved when all of its files went, under their names, to one new
// directory. Ask it in a Remedy: it may compare whole commits.
func MovedTo(view checks.View, lost string) string {
	repo, hasHistory := open(view)
	name, inside := repo.name(lost)
	if !hasHistory || !inside {
		return ""
	}
	for seen := map[string]bool{}; name != "" && !seen[name]; {
		seen[name] = true
		name = repo.nextName(name)
		if at := repo.path(name); name != "" && view.Exists(at) {
			if !model.Within(view.Site().Workspace, view.Abs(at)) {
				return ""
			}
			return at
		}
	}
	return ""
}

func (r repository) nextName(name string) string {
	if atHead := (object{r.head, name}); !r.clean && (r.holds(atHead)[atHead] || r.isIndexed(name)) {
		for _, uncommitted := range []func() departures{r.staged, r.unstaged} {
			if next, isDir := uncommitted().destination(name); next != "" {
				return r.unlessMerged(next, isDir, r.head)
			}
		}
	}
	commit := r.removals(name)[name].Commit
	if commit == "" {
		return ""
	}
	output, _ := r.view.AskCommits(nil, slices.Concat([]string{"diff-tree", "-r"}, departureFlags,
		[]string{commit + "^", commit})...) // what git cannot compare has not moved
	next, isDir := parseDepartures(output).destination(name)
	return r.unlessMerged(next, isDir, commit+"^")
}

// isIndexed reports whether git's index has a file at or below a name. To list it costs far less than to compare it.
func (r repository) isIndexed(name string) bool {
	r.view.FollowGit()
	tracked, _ := git.Tracked(r.top) // what git cannot list is not indexed
	_, isFile := slices.BinarySearch(tracked, name)
	i, _ := slices.BinarySearch(tracked, name+"/")
	return isFile || i < len(tracked) && strings.HasPrefix(tracked[i], name+"/")
}

// unlessMerged gives "" for a directory that was there before: files joined it, but it is not theirs by a new name.
func (r repository) unlessMerged(name string, isDir bool, before string) string {
	if earlier := (object{before, name}); isDir && r.holds(earlier)[earlier] {
		return ""
	}
	return name
}

// departures maps each file that a change took away to its new name, or to "" if it was deleted.
type departures map[string]string

var departureFlags = []string{"-z", "--name-status", "--find-renames", "--diff-filter=DR", "--no-relative"}

func parseDepartures(output []byte) departures {
	gone := departures{}
	for fields := git.Names(output); len(fields) >= 2; {
		if fields[0] == "D" || len(fields) == 2 {
			gone[fields[1]] = ""
			fields = fields[2:]
			continue
		}
		gone[fields[1]] = fields[2]
		fields = fields[3:]
	}
	return gone
}

// destination is the new name of a file or a directory, or "".
func (d departures) destination(name string) (next string, isDir bool) {
	if next, ok := d[name]; ok {
		return next, false
	}
	for from, to := range d {
		rest, inside := below(name, from)
		if !inside {
			continue
		}
		dir, keptName := strings.CutSuffix(to, rest)
		if !keptName || next != "" && dir != next {
			return "", false
		}
		next = dir
	}
	return next, next != ""
}

func (r repository) staged() departures {
	return checks.Memo(r.view, "history: staged", func(view checks.View) departures {
		output, _ := view.Git(nil, slices.Concat([]string{"diff", "--cached"}, departureFlags)...) // as above
		return parseDepartures(output)
	})
}

// unstaged adds to git's own list the files that were moved without telling it: those whose very content is now in
// exactly one untracked file. Git would call that a rename once it is added.
func (r repository) unstaged() departures {
	return checks.Memo(r.view, "history: unstaged", func(view checks.View) departures {
		output, _ := view.Git(nil, slices.Concat([]string{"diff"}, departureFlags)...) // as above
		gone := parseDepartures(output)
		var deleted, indexed []string
		for from, to := range gone {
			if to == "" && !strings.ContainsAny(from, "\r\n") {
				deleted, indexed = append(deleted, from), append(indexed, ":0:"+from)
			}
		}
		if len(deleted) == 0 {
			return gone
		}
		before := byHash(view, deleted, indexed, "cat-file", "--batch-check=%(objectname)")
		untracked := r.untracked(view)
		after := byHash(view, untracked, untracked, "hash-object", "--stdin-paths")
		for hash, names := range before {
			if len(names) == 1 && len(after[hash]) == 1 {
				gone[names[0]] = after[hash][0]
			}
		}
		return gone
	})
}

// untracked names the workspace's plain files that git neither tracks nor ignores.
func (r repository) untracked(view checks.View) []string {
	output, _ := view.Git(nil, "ls-files", "-z", "--others", "--exclude-standard", "--full-name") // as above
	return slices.DeleteFunc(git.Names(output), func(name string) bool {
		entry := view.Stat(r.path(name))
		return entry.Kind != model.Regular || entry.Link || strings.ContainsAny(name, "\r\n\"")
	})
}

// byHash groups names by the line that a command prints for each one's line of input.
func byHash(view checks.View, names, input []string, args ...string) map[string][]string {
	if len(names) == 0 {
		return nil
	}
	output, err := view.Git([]byte(strings.Join(input, "\n")+"\n"), args...)
	hashes := strings.Split(strings.TrimSpace(string(output)), "\n")
	if err != nil || len(hashes) != len(names) {
		return nil
	}
	groups := map[string][]string{}
	for i, hash := range hashes {
		groups[hash] = append(groups[hash], names[i])
	}
	return groups
}
