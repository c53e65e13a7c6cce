// Package workspace is what commands, the dashboard and the MCP server all
// call: open, ask, and plan, validate and commit. It holds the one list of
// sources, and renders nothing.
package workspace

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/git"
	"brainwatch/model/store"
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
//
// It joins four parts, each in its file: the rootSet finds and checks the roots, the ledgers say what was written,
// the writer commits plans, and a live workspace has a follower that watches the disk. Whatever changes them holds
// mu, and ends by publishing a State, which readers load without a lock.
type Workspace struct {
	repo    git.Repo
	ledgers ledgers
	writer  writer
	live    *follower // nil unless watching
	state   atomic.Pointer[State]
	base    keptBase

	mu sync.Mutex
	rootSet
	trouble error
	ledger  store.Ledger
	recent  []Touch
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
	w := new(Workspace)
	w.finder = finder{options: options, order: SourceNames(), disk: new(currentDisk)}
	w.disk.set(options.Disk)
	_, err := w.disk.List(cmp.Or(options.Workspace, options.Dir))
	if err != nil {
		return nil, err
	}
	w.sources, w.surveyed, err = selectSources(options.Sources)
	if err != nil {
		return nil, err
	}
	w.writer = writer{w}
	w.site = checks.Site{
		Clock: options.Clock, Getenv: options.Getenv, Actor: sync.OnceValue(w.writer.findActor),
		TrustExtensions: options.TrustExtensions, Commits: new(sync.Map),
	}
	w.site.Workspace = w.locate()
	w.repo, _ = git.Find(w.Dir())
	w.survey = w.newSurvey(w.Dir(), w.surveyed)
	w.ledgers = newLedgers(w.Dir())
	return w, nil
}

func (w *Workspace) load() error {
	began := time.Now()
	var listings model.Listings
	if w.options.Root == "" {
		w.trouble = w.rereadConfig()
		if w.trouble != nil && !w.options.AllowBadConfig {
			return w.trouble
		}
		w.live.cover(w.survey, nil)
		listings = w.survey.Walk(0)
	}
	w.discover(listings, w.live.cover)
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
	origin, site := w.origin(at, w.State().found)
	return checks.RunOnce(at.source, site, model.Load(origin, nil, nil), site.Clock()).View()
}

// Skipped lists the directories in which no source was looked for, but for those that a root reads all the same.
func (w *Workspace) Skipped() []model.Skipped {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.skipped()
}

func (w *Workspace) store() store.Store { return w.ledgers.own }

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
