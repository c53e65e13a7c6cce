// Package workspace is what commands, the dashboard and the MCP server all
// call: open, ask, and plan, validate and commit. It holds the one list of
// sources, and renders nothing.
package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"brainwatch/checks"
	"brainwatch/checks/review"
	"brainwatch/model"
	"brainwatch/model/git"
	"brainwatch/model/store"
	"brainwatch/model/watch"
)

// Options say what to open, and how.
type Options struct {
	// Dir is the absolute working directory, from which the workspace is looked for and paths are shown.
	Dir string
	// Workspace, if set, names the workspace outright.
	Workspace string
	// Sources limits the workspace to these names.
	Sources []string
	// Root, if set, is the only root, of the only source. No other is looked for, and no configuration is read.
	Root string
	// AllowEmpty opens a workspace without any source.
	AllowEmpty bool
	// AllowBadConfig opens it without a configuration that cannot be read, and says so in State.Trouble.
	AllowBadConfig bool
	// Once spares all bookkeeping; such a workspace has no proposals and validates nothing.
	Once            bool
	TrustExtensions bool
	// Actor defaults to git's user.email, and then to $USER.
	Actor    string
	Clock    func() time.Time
	Getenv   func(name string) string
	Progress *model.Progress
	// Disk is what is read, and nil the real one. On any other, jobs can be previewed and not applied.
	// Git and the ledger belong to the checkout, and are read there whatever the disk.
	Disk model.Disk
}

// A Workspace is the sources of one repository. It is safe for concurrent use.
type Workspace struct {
	options Options
	sources []*checks.Source
	site    checks.Site
	repo    git.Repo
	disk    currentDisk
	state   atomic.Pointer[State]

	mu      sync.Mutex
	survey  *model.Survey
	roots   []*root
	config  Config
	trouble error
	ledger  store.Ledger
	recent  []Touch
	live    *live // nil unless watching
}

// A root is one occurrence of a source.
type root struct {
	place
	engine *checks.Engine // nil under Options.Once
	result *checks.Result
	// edits counts the events that reached the root, and settled is that count when its later rules last ran.
	edits, settled int
}

type place struct {
	source *checks.Source
	dir    string
}

// Open finds the workspace and its sources, and checks them.
func Open(options Options) (*Workspace, error) {
	w, err := prepare(options)
	if err != nil {
		return nil, err
	}
	return w, w.load()
}

func prepare(options Options) (*Workspace, error) {
	if options.Clock == nil {
		options.Clock = time.Now
	}
	if options.Getenv == nil {
		options.Getenv = os.Getenv
	}
	w := &Workspace{options: options}
	w.disk.set(options.Disk)
	if _, err := w.disk.List(cmp.Or(options.Workspace, options.Dir)); err != nil {
		return nil, err
	}
	sources, err := selectSources(options.Sources)
	if err != nil {
		return nil, err
	}
	w.sources = sources
	w.site = checks.Site{Clock: options.Clock, Getenv: options.Getenv, TrustExtensions: options.TrustExtensions, Commits: new(sync.Map)}
	w.site.Actor = sync.OnceValue(w.findActor)
	w.site.Workspace = w.locate()
	w.repo, _ = git.Find(w.Dir())
	w.survey = w.newSurvey(w.Dir(), w.sources)
	return w, nil
}

func (w *Workspace) load() error {
	began := time.Now()
	var listings model.Listings
	if w.options.Root == "" {
		if w.rereadConfig(); w.trouble != nil && !w.options.AllowBadConfig {
			return w.trouble
		}
		w.follow(nil)
		listings = w.survey.Walk(0)
	}
	w.discover(listings)
	if len(w.roots) == 0 && !w.options.AllowEmpty {
		w.publish(time.Since(began))
		return w.noSource()
	}
	if !w.options.Once {
		w.readLedger()
	}
	w.publish(time.Since(began))
	return nil
}

// Dir is the absolute directory of the workspace.
func (w *Workspace) Dir() string { return w.site.Workspace }

// State is the latest finished state.
func (w *Workspace) State() *State { return w.state.Load() }

// Actor is who writes.
func (w *Workspace) Actor() string { return w.site.Actor() }

// View shows a root of a source, also one that was not found or does not exist yet.
func (w *Workspace) View(source, dir string) checks.View {
	if result := w.State().Result(source, dir); result != nil {
		return result.View()
	}
	at := w.place(source, dir)
	return checks.RunOnce(at.source, w.site, model.Load(w.origin(at), nil, nil), w.site.Clock()).View()
}

// Skipped lists the directories in which no source was looked for, but for those that a root reads all the same.
func (w *Workspace) Skipped() []model.Skipped {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.DeleteFunc(w.survey.Skipped(), func(skipped model.Skipped) bool {
		abs := filepath.Join(w.Dir(), skipped.Path)
		return slices.ContainsFunc(w.roots, func(root *root) bool {
			return root.engine != nil && root.engine.Result().View().Entered(model.Relative(root.dir, abs))
		})
	})
}

func (w *Workspace) findActor() string {
	if w.options.Actor != "" {
		return w.options.Actor
	}
	for _, name := range []string{git.UserEmail(w.Dir()), w.options.Getenv("USER"), w.options.Getenv("USERNAME")} {
		if name != "" {
			return name
		}
	}
	return "unknown"
}

// knowsActor fails where findActor would pass over the repository's own user.email.
func (w *Workspace) knowsActor() error {
	if w.options.Actor != "" || w.options.Root != "" {
		return nil
	}
	if err := git.UserRefusal(w.Dir()); err != nil {
		return fmt.Errorf("cannot tell who is writing, unless you give --by: %w", err)
	}
	return nil
}

// discover brings the list of roots up to date, and loads the new ones. It returns
// the directories that the survey and the known roots may have read before they were watched.
func (w *Workspace) discover(listings model.Listings) (unwatched []string) {
	known := w.roots
	w.roots = nil
	origins := map[*root]model.Origin{}
	for _, place := range w.places() {
		if i := slices.IndexFunc(known, func(r *root) bool { return r.place == place }); i >= 0 {
			w.roots = append(w.roots, known[i])
			continue
		}
		added := &root{place: place, edits: 1}
		w.roots, origins[added] = append(w.roots, added), w.origin(place)
	}
	unwatched = w.follow(origins)
	for _, dir := range unwatched {
		delete(listings, dir) // it is older than its watch
	}
	for root, origin := range origins {
		snapshot := model.Load(origin, listings, w.options.Progress)
		if w.options.Once {
			root.result = checks.RunOnce(root.source, w.site, snapshot, w.site.Clock())
			continue
		}
		root.engine = checks.NewEngine(root.source, w.site, snapshot, w.site.Clock())
		root.result = root.engine.Result()
	}
	return unwatched
}

func (w *Workspace) origin(at place) model.Origin {
	disk := w.disk.get()
	return model.Origin{Dir: at.dir, Disk: disk, Boundary: w.Dir(), Format: at.source.Format(disk, at.dir, w.site)}
}

// advance takes in what changed on disk. It returns what has to be read again, as discover does.
//
// invariant: Incremental equals cold (project.invariants.md)
func (w *Workspace) advance(batch watch.Batch) (unwatched []string) {
	began := time.Now()
	event := checks.Event{Disk: w.disk.get(), Paths: batch.Paths, Everything: batch.Everything, Now: w.site.Clock()}
	touches := func(path string) bool {
		return batch.Everything || slices.ContainsFunc(batch.Paths, func(changed string) bool { return model.Overlap(changed, path) })
	}
	event.Git = touches(w.repo.Dir) || touches(w.repo.CommonDir) ||
		slices.ContainsFunc(batch.Paths, func(path string) bool { return filepath.Base(path) == ".gitignore" })
	reshaped := batch.Everything
	for _, root := range w.roots {
		if root.engine == nil {
			continue
		}
		before := root.result.Snapshot()
		changed := root.engine.Advance(event)
		root.result = root.engine.Result()
		reshaped = reshaped || !root.result.Snapshot().Follows(before)
		w.remember(before, root.result.Snapshot(), changed, event.Now)
		if touches(root.dir) {
			root.edits++
		}
	}
	if w.options.Root == "" {
		if touches(ConfigPath(w.Dir())) {
			w.rereadConfig()
			reshaped = true
		}
		if batch.Everything {
			w.survey.Walk(0)
		}
		reshaped = w.survey.Refresh(batch.Paths) || reshaped
	}
	if reshaped {
		unwatched = w.discover(nil)
	}
	units := review.Root(w.Dir())
	if touches(w.store().LedgerPath()) || touches(store.Open(filepath.Dir(units)).LedgerPath()) || touches(units) {
		w.readLedger()
	}
	w.publish(time.Since(began))
	return unwatched
}

// rereadConfig keeps the last good configuration while someone is in the middle of editing it.
func (w *Workspace) rereadConfig() {
	config, err := readConfig(w.disk.get(), w.Dir())
	if w.trouble = err; err == nil {
		w.config = config
	}
}

func (w *Workspace) store() store.Store { return store.Open(w.Dir()) }

func (w *Workspace) readLedger() {
	own, ownErr := w.store().Recent()
	shared, sharedErr := w.sharedLedger()
	w.ledger = interleave(own, shared)
	if err := errors.Join(ownErr, sharedErr); err != nil {
		w.trouble = err
	}
}

// Settle runs the rules that stay off the edit path, and returns the state with their findings.
func (w *Workspace) Settle() *State {
	type work struct {
		root   *root
		result *checks.Result
		edits  int
	}
	var due []work
	w.mu.Lock()
	for _, root := range w.roots {
		if root.settled != root.edits {
			due = append(due, work{root, root.result, root.edits})
		}
	}
	w.mu.Unlock()
	for _, work := range due {
		found := work.result.RunLater()
		w.mu.Lock()
		if root := work.root; work.edits > root.settled {
			root.settled, root.result = work.edits, root.result.With(found)
			if root.engine != nil {
				root.engine.Adopt(found)
			}
			w.publish(w.State().Took)
		}
		w.mu.Unlock()
	}
	return w.State()
}

func (w *Workspace) noSource() error {
	var text strings.Builder
	fmt.Fprintf(&text, "no source found in %s; looked for", w.Dir())
	for _, source := range w.sources {
		fmt.Fprintf(&text, "\n  %-10s %s", source.Name, source.LookedFor)
	}
	for _, omission := range w.State().Omissions() {
		fmt.Fprintf(&text, "\n%s: %s", w.State().Show(omission.Path), omission.Reason)
	}
	return fmt.Errorf("%s\nstart one with `brainwatch init`, or look around with `brainwatch demo`", text.String())
}
