// Package task holds one piece of work in an .ai/ layer to its scope and its contract, and drafts its records.
// Paths are from the layer's root, which is the workspace wherever .ai/ lies at the top.
package task

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"sync"

	"brainwatch/checks"
	"brainwatch/model/dates"
	"brainwatch/model/front"
	"brainwatch/model/git"
	"brainwatch/model/layer"
	"brainwatch/model/layer/state"
)

// ErrNoRepository means that the layer lies outside git, from which a task takes its identity.
var ErrNoRepository = errors.New("a task needs git, and this is no repository; run `git init`")

// A Context is a layer's task at one moment. It asks git each question at most once, so load another to see a change.
type Context struct {
	View   checks.View
	Repo   git.Repo
	Layout layer.Layout
	// Task is nil without a record, and for one that does not parse.
	Task *state.Task
	// Policy and Profile, which is the task's, are nil where there is none.
	Policy, Profile *layer.Document
	Settings        state.Settings

	// fault is why the record does not parse.
	fault       *front.Fault
	position    func() state.Identity
	status      func() ([]string, error)
	touched     func() ([]string, error)
	peers       func() []Peer
	obligations func() []Obligation
	ancestors   sync.Map
}

// Load reads the task of a layer. It starts git for nothing that its files answer.
func Load(view checks.View) (*Context, error) {
	repo, found := git.Find(view.Dir())
	switch {
	case !git.Installed():
		return nil, fmt.Errorf("a task needs git: %w", git.ErrMissing)
	case !found:
		return nil, ErrNoRepository
	}
	c := &Context{View: view, Repo: repo}
	manifest, _ := checks.Get[*layer.Document](view, layer.ManifestPath)
	c.Layout = layer.LayoutOf(keysOf(manifest))
	c.Policy, _ = checks.Get[*layer.Document](view, c.Layout.Sections["policy"])
	c.readRecord()
	if c.Task != nil {
		c.Profile = c.ProfileNamed(c.Task.Profile)
	}
	c.Settings = state.SettingsOf(keysOf(c.Policy), keysOf(c.Profile))
	c.position = sync.OnceValue(c.readPosition)
	c.status = sync.OnceValues(c.readStatus)
	c.touched = sync.OnceValues(c.readTouched)
	c.peers = sync.OnceValue(c.readPeers)
	c.obligations = sync.OnceValue(c.judgeObligations)
	return c, nil
}

func keysOf(document *layer.Document) front.Value {
	if document == nil {
		return front.Value{}
	}
	return document.Front
}

func (c *Context) readRecord() {
	if !c.View.Exists(c.RecordPath()) {
		return
	}
	data, err := c.View.Read(c.RecordPath())
	if err != nil {
		c.fault = front.Unreadable(err)
		return
	}
	c.Task, c.fault = state.ParseTask(data)
}

// Path is that of a file in the state directory, from the root.
func (c *Context) Path(names ...string) string {
	return path.Join(c.Layout.Local, "state", path.Join(names...))
}

// RecordPath is that of current.yaml.
func (c *Context) RecordPath() string { return c.Path(state.TaskFile) }

// ProfileNamed returns the profile whose file has that name, or nil.
func (c *Context) ProfileNamed(name string) *layer.Document {
	profile, ok := checks.Get[*layer.Document](c.View, c.Layout.Sections["profiles"]+"/"+name+".yaml")
	if !ok || profile.Kind != layer.Profile {
		return nil
	}
	return profile
}

// Foreign reports whether the record belongs to another worktree.
func (c *Context) Foreign() bool { return c.Task != nil && isForeign(c.Task, c.Repo.Top) }

func isForeign(task *state.Task, top string) bool {
	return task.Worktree != "" && !SameDirectory(task.Worktree, top)
}

// SameDirectory reports whether two absolute paths are one, however they are spelled.
func SameDirectory(a, b string) bool {
	if filepath.Clean(a) == filepath.Clean(b) {
		return true
	}
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

// Active reports whether this checkout is working on a task.
func (c *Context) Active() bool {
	return c.Task != nil && c.Task.Outcome == state.Active && !c.Foreign()
}

// ActiveID is the id of the active task, or "".
func (c *Context) ActiveID() string {
	if !c.Active() {
		return ""
	}
	return c.Task.ID
}

// Position is the checkout's identity without WorkingTree, which alone needs `git status`.
func (c *Context) Position() state.Identity { return c.position() }

func (c *Context) readPosition() state.Identity {
	c.View.FollowGit()
	return state.Identity{
		RepositoryID: resolved(c.Repo.CommonDir),
		Worktree:     resolved(c.Repo.Top),
		Branch:       cmp.Or(branchOf(c.Repo), state.Detached),
		Head:         cmp.Or(c.Repo.Head(), state.NoHead),
	}
}

// resolved spells a directory as git prints it.
func resolved(dir string) string {
	if target, err := filepath.EvalSymlinks(dir); err == nil {
		dir = target
	}
	return filepath.ToSlash(dir)
}

// Identity is the checkout's, for a new record.
func (c *Context) Identity() (state.Identity, error) {
	identity := c.Position()
	changed, err := c.Status()
	identity.WorkingTree = state.CleanTree
	if len(changed) > 0 {
		identity.WorkingTree = state.DirtyTree
	}
	return identity, err
}

// StateOf compares any record's identity with the checkout.
func (c *Context) StateOf(record state.Identity) state.State {
	return record.StateAt(c.Position(), c.isAncestor)
}

// State is that of the task, which must exist.
func (c *Context) State() state.State { return c.StateOf(c.Task.Identity) }

func (c *Context) isAncestor(head string) bool {
	if known, ok := c.ancestors.Load(head); ok {
		return known.(bool)
	}
	_, err := c.View.AskCommits(nil, "merge-base", "--is-ancestor", head, c.Position().Head)
	c.ancestors.Store(head, err == nil)
	return err == nil
}

// Writable is the precondition of every write: the record, if there is one, is sound.
func (c *Context) Writable() error {
	if len(c.Flaws()) == 0 {
		return nil
	}
	message := c.RecordPath() + " is not sound; correct it, or move it away"
	return &checks.Refusal{Message: message, Findings: c.run(recordSound)}
}

// NeedActive is the precondition of a write to the task itself. It includes Writable.
func (c *Context) NeedActive() error {
	switch err := c.Writable(); {
	case err != nil:
		return err
	case c.Task == nil:
		return checks.Refuse("there is no task; begin one with `brainwatch task start TITLE --scope PATH`")
	case c.Foreign():
		return checks.Refuse("the task %s belongs to the worktree %s; `brainwatch task start` begins one here",
			c.Task.ID, c.Task.Worktree)
	case !c.Active():
		return checks.Refuse("the task %s is %s, not active; `brainwatch task start` begins another",
			c.Task.ID, c.Task.Outcome)
	}
	return nil
}

// NeedSettings refuses while the manifest, the policy or the task's profile does not parse.
func (c *Context) NeedSettings() error { return c.needParsed(c.Profile) }

func (c *Context) needParsed(profile *layer.Document) error {
	findings := c.unparsed(profile)
	if len(findings) == 0 {
		return nil
	}
	message := findings[0].File + " does not parse, so its settings are unknown"
	return &checks.Refusal{Message: message, Findings: findings}
}

// brokenSettings lists the files of settings that do not parse.
func (c *Context) brokenSettings(profile *layer.Document) []string {
	manifest, _ := checks.Get[*layer.Document](c.View, layer.ManifestPath)
	var broken []string
	for _, document := range []*layer.Document{manifest, c.Policy, profile} {
		if document != nil && document.Fault != nil {
			broken = append(broken, document.Path)
		}
	}
	return broken
}

// unparsed gives the L-01 of each of those.
func (c *Context) unparsed(profile *layer.Document) []checks.Finding {
	broken := c.brokenSettings(profile)
	if len(broken) == 0 {
		return nil
	}
	isOfOtherFile := func(finding checks.Finding) bool { return !slices.Contains(broken, finding.File) }
	return slices.DeleteFunc(checks.RunCodes(c.View, "L-01"), isOfOtherFile)
}

// Update drafts the present time as the task's checkpoint_at, and an outcome, which may be the one that it has.
func (c *Context) Update(draft *checks.Draft, outcome state.Outcome) error {
	return draft.Edit(c.RecordPath(), func(data []byte) ([]byte, error) {
		data, err := front.LenientYAML.SetDate(data, "checkpoint_at", dates.Format(draft.Now()))
		if err != nil {
			return nil, err
		}
		return front.LenientYAML.Set(data, "outcome", string(outcome))
	})
}

// run applies rules that read this Context.
func (c *Context) run(rules ...Rule) []checks.Finding {
	bound := make([]checks.Rule, len(rules))
	for i, rule := range rules {
		bound[i] = rule.Rule
		bound[i].Check = checks.OnRoot(func(pass *checks.Pass) { rule.Judge(pass, c) })
	}
	return checks.Run(c.View, bound...)
}
