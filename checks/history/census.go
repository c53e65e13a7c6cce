package history

// Every search of the history reads all of its commits, so one search for all paths costs little more than one for a
// few. The census is that search. It spares a blame for each path that git never had, and a search for each removal.

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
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
	held := repo.sharedCensus().held
	return held != nil && !held[name]
}

// Prepare reads the history ahead of any question, so that a later save need not wait for it.
func Prepare(view checks.View) {
	if repo, hasHistory := open(view); hasHistory {
		repo.sharedCensus()
	}
}

// WasRead reports whether git has listed the site's history, and so does not refuse the repository.
func WasRead(site checks.Site) bool {
	if site.Commits == nil {
		return false
	}
	latest, ok := site.Commits.Load(latestCensus{})
	return ok && latest.(*census).taken.Load()
}

func (r repository) sharedCensus() *census {
	return checks.Memo(r.view, "history: census", func(checks.View) *census { return r.census() })
}

// A census is all that the history of one commit has ever held.
type census struct {
	head string
	// boundary lists the commits at which a shallow clone ends.
	boundary string
	// once lets several roots wait for one reading, and taken is set when that has succeeded.
	once  sync.Once
	taken atomic.Bool
	// held has each file and directory. It is nil if no census was taken.
	held map[string]bool
	// deleted has the newest commit that deleted a file, or one in a directory.
	deleted map[string]string
}

// latestCensus is the key of the one that is remembered.
type latestCensus struct{}

func (r repository) census() *census {
	found, _ := git.Find(r.top)
	boundary, _ := os.ReadFile(filepath.Join(found.CommonDir, "shallow")) // a whole clone has none
	known, next := r.remembered(), &census{head: r.head, boundary: string(boundary)}
	stored, _ := known.LoadOrStore(latestCensus{}, next)
	latest := stored.(*census)
	if latest.head != next.head || latest.boundary != next.boundary {
		latest = next
		known.Store(latestCensus{}, next)
	}
	latest.once.Do(func() {
		if r.objectCount() <= mostObjects {
			latest.held, latest.deleted = r.takeCensus()
		}
		latest.taken.Store(latest.held != nil)
	})
	return latest
}

// mostObjects is the size of a repository whose census takes a second or two. Beyond it, blames cost less.
const mostObjects = 300_000

var objectCounts = regexp.MustCompile(`(?m)^(?:count|in-pack): (\d+)`)

func (r repository) objectCount() int {
	output, _ := r.view.Git(nil, "count-objects", "-v") // if git fails, so will the census
	total := 0
	for _, match := range objectCounts.FindAllSubmatch(output, -1) {
		count, _ := strconv.Atoi(string(match[1]))
		total += count
	}
	return total
}

// takeCensus finds the same last deletion of each name as lastDeletions would.
func (r repository) takeCensus() (held map[string]bool, deleted map[string]string) {
	const commitMark = "/" // no status starts with it
	output, err := r.view.Git(nil, "log", "-z", "--format="+commitMark+"%H", "--name-status", "--diff-filter=AD",
		"-c", "--root", "--no-renames", "--no-follow", "--no-relative", r.head, "--")
	if err != nil {
		return nil, nil
	}
	held, deleted = map[string]bool{}, map[string]string{}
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
	return held, deleted
}
