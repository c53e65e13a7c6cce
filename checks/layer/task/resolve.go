package task

import (
	"bytes"
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"brainwatch/checks/layer"
	"brainwatch/model/layer/state"
)

// Closeness says how closely a record belongs to this checkout.
type Closeness string

// The matches, the closer first.
const (
	SameWorktree Closeness = "same_worktree_same_branch"
	SameBranch   Closeness = "same_branch"
)

// A Resolved is the checkpoint or handover to continue from.
type Resolved struct {
	// Path is from the root.
	Path string
	state.Record
	Match Closeness
	State state.State
}

// Checkpoints lists the sound checkpoints of every task and checkout, newest first.
func (c *Context) Checkpoints() []layer.RecordFile { return c.records(layer.Checkpoints) }

// Handovers lists the sound handovers of every task and checkout, newest first.
func (c *Context) Handovers() []layer.RecordFile { return c.records(layer.Handovers) }

// Checkpoint returns the current task's checkpoint that resolves, or nil.
func (c *Context) Checkpoint() *Resolved {
	if c.Task == nil {
		return nil
	}
	return c.resolve(c.Checkpoints(), c.Task.ID)
}

// Handover returns the handover that resolves, or nil: of one task, or with "" of any.
func (c *Context) Handover(taskID string) *Resolved { return c.resolve(c.Handovers(), taskID) }

func (c *Context) records(kind layer.RecordKind) []layer.RecordFile {
	isFaulty := func(file layer.RecordFile) bool { return file.Fault != nil }
	files := slices.DeleteFunc(slices.Clone(layer.RecordFiles(c.View, kind)), isFaulty)
	namedAt := c.ledgerPlaces()
	slices.SortFunc(files, func(a, b layer.RecordFile) int {
		if order := b.CreatedAt.Compare(a.CreatedAt); order != 0 {
			return order
		}
		return cmp.Or(cmp.Compare(namedAt(b.Path), namedAt(a.Path)), strings.Compare(b.Path, a.Path))
	})
	return files
}

// ledgerPlaces gives the offset at which the ledger last names a record, or -1. Only records of one second need it.
func (c *Context) ledgerPlaces() func(file string) int {
	var ledger []byte
	known := map[string]int{}
	return func(file string) int {
		if len(known) == 0 {
			ledger, _ = c.View.Read(layer.LedgerPath(c.View)) // without one, the names decide
		}
		if _, asked := known[file]; !asked {
			known[file] = bytes.LastIndex(ledger, []byte("/"+path.Base(file)+`"`))
		}
		return known[file]
	}
}

func (c *Context) resolve(newestFirst []layer.RecordFile, taskID string) *Resolved {
	for _, match := range []Closeness{SameWorktree, SameBranch} {
		for _, file := range newestFirst {
			if (taskID == "" || file.TaskID == taskID) && c.matchOf(file.Identity) == match {
				return &Resolved{Path: file.Path, Record: file.Record, Match: match, State: c.stateOf(file.Identity)}
			}
		}
	}
	return nil
}

// matchOf is "" for a record that does not resolve here.
func (c *Context) matchOf(record state.Identity) Closeness {
	here := c.Position()
	isSame := func(stored, dir string) bool { return filepath.IsAbs(stored) && sameDirectory(stored, dir) }
	switch {
	case record.Branch != here.Branch || !isSame(record.RepositoryID, here.RepositoryID):
		return ""
	case isSame(record.Worktree, here.Worktree):
		return SameWorktree
	case here.Branch == state.Detached:
		return ""
	}
	return SameBranch
}
