// Package task holds one piece of work in an .ai/ layer to its scope and its contract, and drafts its records.
// Paths are from the layer's root, which is the workspace wherever .ai/ lies at the top.
package task

import (
	"errors"
	"fmt"
	"path"
	"sync"

	"brainwatch/checks"
	"brainwatch/model/dates"
	"brainwatch/model/front"
	"brainwatch/model/git"
	"brainwatch/model/layer"
	"brainwatch/model/layer/state"
)

// errNoRepository means that the layer lies outside git, from which a task takes its identity.
var errNoRepository = errors.New("a task needs git, and this is no repository; run `git init`")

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
		return nil, errNoRepository
	}
	c := &Context{View: view, Repo: repo}
	manifest, _ := checks.Get[*layer.Document](view, layer.ManifestPath)
	c.Layout = layer.LayoutOf(keysOf(manifest))
	c.Policy, _ = checks.Get[*layer.Document](view, c.Layout.Sections["policy"])
	c.readRecord()
	if c.Task != nil {
		c.Profile = c.profileNamed(c.Task.Profile)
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

// profileNamed returns the profile whose file has that name, or nil.
func (c *Context) profileNamed(name string) *layer.Document {
	profile, ok := checks.Get[*layer.Document](c.View, c.Layout.Sections["profiles"]+"/"+name+".yaml")
	if !ok || profile.Kind != layer.Profile {
		return nil
	}
	return profile
}

// Active reports whether this checkout is working on a task.
func (c *Context) Active() bool {
	return c.Task != nil && c.Task.Outcome == state.Active && !c.Foreign()
}

// activeID is the id of the active task, or "".
func (c *Context) activeID() string {
	if !c.Active() {
		return ""
	}
	return c.Task.ID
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
