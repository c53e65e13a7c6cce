package task

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"brainwatch/model"
	"brainwatch/model/front"
	"brainwatch/model/git"
	"brainwatch/model/layer"
	"brainwatch/model/layer/state"
)

// A Peer is the active task of another worktree.
type Peer struct {
	Worktree string
	Task     *state.Task
}

// An Overlap is a scope entry of another worktree's task that contains one of ours, or lies in it.
type Overlap struct {
	Worktree string `json:"worktree"`
	ID       string `json:"id"`
	Theirs   string `json:"theirs"`
	Ours     string `json:"ours"`
}

// Peers lists the active tasks of the repository's other worktrees, by directory.
func (c *Context) Peers() []Peer { return c.peers() }

// OtherRoots lists, sorted, where this layer's root lies in each other worktree, by the worktree's top.
func (c *Context) OtherRoots() (tops, roots []string) {
	below := model.Relative(c.Repo.Top, c.View.Dir())
	for _, top := range worktreesOf(c.Repo) {
		if !sameDirectory(top, c.Repo.Top) {
			tops = append(tops, top)
			roots = append(roots, filepath.Join(top, below))
		}
	}
	return tops, roots
}

func (c *Context) readPeers() []Peer {
	var peers []Peer
	tops, roots := c.OtherRoots()
	for i, root := range roots {
		manifest, _ := c.View.Read(filepath.Join(root, layer.ManifestPath)) // without one, the usual places
		local := layer.LayoutOf(front.ParseLenientYAML(manifest).Value).Local
		data, err := c.View.Read(filepath.Join(root, local, "state", state.TaskFile))
		if err != nil {
			continue
		}
		theirs, fault := state.ParseTask(data)
		if fault == nil && theirs.Outcome == state.Active && !isForeign(theirs, tops[i]) {
			peers = append(peers, Peer{Worktree: resolved(tops[i]), Task: theirs})
		}
	}
	return peers
}

// worktreesOf gives the tops that `git worktree list` would, from git's files.
func worktreesOf(repo git.Repo) []string {
	tops := []string{repo.MainTop()}
	linked := filepath.Join(repo.CommonDir, "worktrees")
	entries, _ := os.ReadDir(linked) // absent until there is a second worktree
	for _, entry := range entries {
		data, err := model.ReadFile(model.RealDisk{}, filepath.Join(linked, entry.Name(), "gitdir"))
		if err != nil {
			continue
		}
		pointer := filepath.FromSlash(strings.TrimSpace(string(data)))
		if !filepath.IsAbs(pointer) {
			pointer = filepath.Join(linked, entry.Name(), pointer)
		}
		tops = append(tops, filepath.Dir(pointer))
	}
	slices.Sort(tops)
	return slices.Compact(tops)
}

// Overlaps lists those of the active task.
func (c *Context) Overlaps() []Overlap {
	if !c.Active() {
		return nil
	}
	return c.overlapsWith(c.Task.Scope)
}

func (c *Context) overlapsWith(scope []string) []Overlap {
	var overlaps []Overlap
	for _, peer := range c.Peers() {
		for _, ours := range scope {
			for _, theirs := range peer.Task.Scope {
				if state.Contains(ours, theirs) || state.Contains(theirs, ours) {
					overlaps = append(overlaps, Overlap{peer.Worktree, peer.Task.ID, theirs, ours})
				}
			}
		}
	}
	return overlaps
}
