package history

// Every search of the history reads all of its commits, so one search for all paths costs about two for a few.
// The census is that search. It spares a blame for each path that git never had, and a search for each removal.

import (
	"iter"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"brainwatch/checks"
	"brainwatch/model/git"
)

// NeverHeld reports whether it is certain that no commit up to HEAD has a file or directory at a path.
// It is false wherever the history is too large to be read whole.
func NeverHeld(view checks.View, at string) bool {
	repo, hasHistory := open(view)
	name, inside := repo.name(at)
	if !hasHistory || !inside {
		return false
	}
	found := repo.known(name)
	if found == nil {
		found = repo.wholeCensus()
	}
	return found != nil && !found.held[name]
}

// fewNames is about the most for which a search by name costs less than one for all.
const fewNames = 24

// Foresee names the paths that will be asked about. If they are few, a search for those alone stands in for the
// census until a question goes beyond them. It alters no answer, and reads paths at most once for a commit.
// It reports whether such a question would still cost a census.
func Foresee(view checks.View, paths iter.Seq[string]) (sparesCensus bool) {
	repo, hasHistory := open(view)
	if !hasHistory {
		return false
	}
	latest := repo.sharedCensus()
	latest.foreseen.Do(func() {
		if latest.whole.Load() != nil {
			return
		}
		names := map[string]bool{}
		for at := range paths {
			if name, inside := repo.name(at); inside {
				names[name] = true
			}
			if len(names) > fewNames {
				return
			}
		}
		latest.few = true
		if len(names) > 0 {
			latest.part.Store(repo.takeCensus(slices.Sorted(maps.Keys(names))))
		}
	})
	return latest.few && latest.whole.Load() == nil
}

// Prepare reads the history ahead of any question, so that a later save need not wait for it.
func Prepare(view checks.View) {
	if repo, hasHistory := open(view); hasHistory {
		repo.wholeCensus()
	}
}

// WasRead reports whether git has listed the site's history, and so does not refuse the repository.
func WasRead(site checks.Site) bool {
	if site.Commits == nil {
		return false
	}
	stored, _ := site.Commits.Load(latestCensus{})
	latest, ok := stored.(*census)
	return ok && (latest.whole.Load() != nil || latest.part.Load() != nil)
}

// A census is all that the history of one commit has ever held.
type census struct {
	head string
	// boundary lists the commits at which a shallow clone ends.
	boundary string
	// taken and foreseen let several roots wait for one reading of the whole, or of the part.
	taken, foreseen sync.Once
	// few is set once the paths that were foreseen have proved to be so.
	few bool
	// whole and part are nil until a reading has succeeded.
	whole, part atomic.Pointer[holdings]
}

// holdings are what one reading of the history found.
type holdings struct {
	// only has the names that were searched for, sorted. It is nil for the whole census.
	only []string
	// held has each file and directory.
	held map[string]bool
	// deleted has the newest commit that deleted a file, or one in a directory.
	deleted map[string]string
}

// latestCensus is the key of the one that is remembered.
type latestCensus struct{}

func (r repository) sharedCensus() *census {
	return checks.Memo(r.view, "history: census", func(checks.View) *census {
		found, _ := git.Find(r.top)
		boundary, _ := os.ReadFile(filepath.Join(found.CommonDir, "shallow")) // a whole clone has none
		known, next := r.remembered(), &census{head: r.head, boundary: string(boundary)}
		stored, _ := known.LoadOrStore(latestCensus{}, next)
		if latest := stored.(*census); latest.head == next.head && latest.boundary == next.boundary {
			return latest
		}
		known.Store(latestCensus{}, next)
		return next
	})
}

// wholeCensus is nil where the history cannot be read, or is too large.
func (r repository) wholeCensus() *holdings {
	latest := r.sharedCensus()
	latest.taken.Do(func() { latest.whole.Store(r.takeCensus(nil)) })
	return latest.whole.Load()
}

// known returns a reading that was made already and covers a name, or nil.
func (r repository) known(name string) *holdings {
	latest := r.sharedCensus()
	if part := latest.part.Load(); part != nil && slices.Contains(part.only, name) {
		return part
	}
	return latest.whole.Load()
}

// mostObjects is the size of a repository whose census takes a second or two. Beyond it, blames cost less.
const mostObjects = 300_000

// takeCensus finds the same last deletion of each name as lastDeletions would. Given no names, it reads all.
func (r repository) takeCensus(only []string) *holdings {
	if found, _ := git.Find(r.top); found.RoughObjectCount() > mostObjects {
		return nil
	}
	const commitMark = "/" // no status starts with it
	args := []string{
		"log", "-z", "--format=" + commitMark + "%H", "--name-status", "--diff-filter=AD", "-c", "--root",
		"--full-history", "--no-renames", "--no-follow", "--no-relative", r.head, "--",
	}
	for _, name := range only {
		args = append(args, pathspec(name))
	}
	output, err := r.view.Git(nil, args...)
	if err != nil {
		return nil
	}
	held, deleted := map[string]bool{}, map[string]string{}
	var commit, status string
	for _, field := range git.Names(output) {
		if status == "" {
			status = strings.TrimPrefix(field, "\n")
			if hash, ok := strings.CutPrefix(status, commitMark); ok {
				commit, status = hash, ""
			}
			continue
		}
		for name := field; name != "." && !held[name]; name = path.Dir(name) {
			held[name] = true
		}
		for name := field; strings.Contains(status, "D") && name != "." && deleted[name] == ""; name = path.Dir(name) {
			deleted[name] = commit
		}
		status = ""
	}
	return &holdings{only: only, held: held, deleted: deleted}
}
