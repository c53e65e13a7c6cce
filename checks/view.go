package checks

import (
	"strings"
	"sync"
	"time"

	"brainwatch/model"
	"brainwatch/model/git"
)

// A View is one root at one moment. Rules and queries ask it questions; under
// the live engine it notes each one, misses too. Paths are clean, from the
// root, with forward slashes. A View must not be kept past the call that got it.
type View struct {
	world *world
	reads *reads // nil when nobody keeps track
}

// A world is all that a View can see.
type world struct {
	source   *Source
	site     Site
	snapshot *model.Snapshot
	now      time.Time
	memos    sync.Map
}

func (w *world) with(snapshot *model.Snapshot, now time.Time) *world {
	return &world{source: w.source, site: w.site, snapshot: snapshot, now: now}
}

// Dir is the absolute directory of the root.
func (v View) Dir() string { return v.world.snapshot.Origin().Dir }

// Abs turns a path from the root into an absolute one.
func (v View) Abs(path string) string { return v.world.snapshot.Abs(path) }

// Site is the world around the files.
func (v View) Site() Site { return v.world.site }

// Entry describes a path of the snapshot. What the source's Format skips is missing.
func (v View) Entry(path string) model.Entry {
	v.reads.add(onEntry, path, "")
	return v.world.snapshot.Entry(path)
}

// Document returns the document at path, or nil.
func (v View) Document(path string) model.Document {
	v.reads.add(onPath, path, "")
	return v.world.snapshot.Document(path)
}

// Entered reports whether the snapshot holds the entries of a directory.
func (v View) Entered(dir string) bool {
	v.reads.add(onPath, dir, "")
	return v.world.snapshot.Entered(dir)
}

// List returns the entries of a directory of the snapshot, by name.
func (v View) List(dir string) []model.Entry {
	v.reads.add(onListing, dir, "")
	return v.world.snapshot.List(dir)
}

// Lookup returns the sorted paths of the documents that have key.
func (v View) Lookup(key model.Key) []string {
	v.reads.add(onKey, key.Space, key.Name)
	return v.world.snapshot.Lookup(key)
}

// Get returns the document at path, if it is a D.
func Get[D model.Document](view View, path string) (D, bool) {
	document, ok := view.Document(path).(D)
	return document, ok
}

// Find returns the documents of type D that have key, by path.
func Find[D model.Document](view View, key model.Key) []D {
	var found []D
	for _, path := range view.Lookup(key) {
		if document, ok := view.world.snapshot.Document(path).(D); ok {
			found = append(found, document)
		}
	}
	return found
}

// First returns the first document of type D that has key.
func First[D model.Document](view View, key model.Key) (first D, found bool) {
	for _, path := range view.Lookup(key) {
		if document, ok := view.world.snapshot.Document(path).(D); ok {
			return document, true
		}
	}
	return first, false
}

// All returns every document of type D, by path. A rule that asks runs again on every edit.
func All[D model.Document](view View) []D {
	documents := Memo(view, "all documents", func(view View) []model.Document {
		view.reads.addEverything()
		return view.world.snapshot.Documents()
	})
	var found []D
	for _, document := range documents {
		if typed, ok := document.(D); ok {
			found = append(found, typed)
		}
	}
	return found
}

// Stat looks at any path on disk, absolute or from the root. Prefer Entry for the source's own files.
func (v View) Stat(path string) model.Entry {
	return v.disk().Stat(v.probe(path))
}

// Exists asks the disk only about what the snapshot does not list.
func (v View) Exists(path string) bool { return v.Entry(path).Exists() || v.Stat(path).Exists() }

// ReadDir lists any directory on disk. Prefer List for the source's own.
func (v View) ReadDir(dir string) ([]model.Entry, error) {
	return v.disk().List(v.probe(dir))
}

// Read returns the bytes of any file on disk, absolute or from the root.
func (v View) Read(path string) ([]byte, error) {
	if v.world.snapshot.Parsed(path) {
		v.reads.add(onPath, path, "")
		return model.ReadFile(v.disk(), v.Abs(path))
	}
	return model.ReadFile(v.disk(), v.probe(path))
}

// EvalSymlinks returns the absolute path that a path leads to. It fails for what only a draft has.
func (v View) EvalSymlinks(path string) (string, error) {
	return model.EvalSymlinks(v.disk(), v.Abs(path))
}

// FromGit returns the commit or index that the view shows, and nil for the working tree.
func (v View) FromGit() *model.GitDisk { return model.FromGit(v.disk()) }

func (v View) disk() model.Disk { return v.world.snapshot.Origin().Disk }

func (v View) probe(path string) string {
	abs := v.Abs(path)
	v.reads.addProbe(abs)
	return abs
}

// Git runs git in the workspace, with input on its stdin. The rule runs again
// when HEAD, a ref, the index, the configuration or an ignore file changes.
func (v View) Git(input []byte, args ...string) ([]byte, error) {
	v.reads.add(onGit, "", "")
	return git.RunInput(v.world.site.Workspace, input, args...)
}

// FollowGit makes the rule run again as Git does, for one that learns of the repository without running git.
func (v View) FollowGit() { v.reads.add(onGit, "", "") }

// AskCommits is Git for a question that names only commits that are present, by hash. Its answer never changes.
func (v View) AskCommits(input []byte, args ...string) ([]byte, error) {
	known, question := v.world.site.Commits, strings.Join(append(args, string(input)), "\x00")
	if known == nil {
		known = new(sync.Map)
	}
	if answer, ok := known.Load(question); ok {
		return answer.([]byte), nil
	}
	answer, err := git.RunInput(v.world.site.Workspace, input, args...)
	if err == nil {
		known.Store(question, answer)
	}
	return answer, err
}

// Passed reports whether deadline is now or earlier. The rule runs again when that changes.
func (v View) Passed(deadline time.Time) bool {
	if v.world.now.Before(deadline) {
		v.reads.narrow(window{until: deadline})
		return false
	}
	v.reads.narrow(window{from: deadline})
	return true
}

// Today is the start of the present UTC day. The rule runs again at midnight.
func (v View) Today() time.Time {
	today := v.world.now.UTC().Truncate(24 * time.Hour)
	v.reads.narrow(window{from: today, until: today.Add(24 * time.Hour)})
	return today
}

// Now is the moment of the view, for queries and writes. Rules ask Passed or Today.
func (v View) Now() time.Time { return v.world.now }

// Memo computes a value once for each snapshot, however many rules ask for it
// by name. Each of them counts as having read what compute read.
func Memo[T any](view View, name string, compute func(view View) T) T {
	type cell struct {
		once  sync.Once
		value T
		reads reads
	}
	known, ok := view.world.memos.Load(name)
	if !ok {
		known, _ = view.world.memos.LoadOrStore(name, new(cell))
	}
	memo := known.(*cell)
	memo.once.Do(func() {
		memo.value = compute(View{world: view.world, reads: &memo.reads})
		memo.reads.tidy()
	})
	view.reads.include(&memo.reads)
	return memo.value
}
