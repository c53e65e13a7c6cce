package review

import (
	"errors"
	"fmt"
	"strings"

	"brainwatch/checks"
	"brainwatch/model/git"
	"brainwatch/model/review"
)

// commits answers questions about the commits of a unit. A check that needs one that is absent is skipped.
type commits struct {
	view    checks.View
	named   []string
	present map[string]bool
	// refusal is set when git refuses the repository, so that no commit seems present.
	refusal error
}

func newCommits(view checks.View, files []*review.Document) *commits {
	c := &commits{view: view, present: map[string]bool{}}
	for _, file := range files {
		for _, member := range file.Items {
			if strings.HasSuffix(member.Key, "Sha") && review.ShaPattern.MatchString(member.Text) {
				c.named = append(c.named, member.Text)
			}
		}
	}
	c.named = sorted(c.named)
	if len(c.named) > 0 {
		input := []byte(strings.Join(c.named, "\n") + "\n")
		// Without git, all are absent.
		output, err := view.Git(input, "cat-file", "--batch-check=%(objectname) %(objecttype)")
		if errors.Is(err, git.ErrRefused) {
			c.refusal = err
		}
		for line := range strings.Lines(string(output)) {
			if hash, isCommit := strings.CutSuffix(strings.TrimSpace(line), " commit"); isCommit {
				c.present[hash] = true
			}
		}
	}
	return c
}

func (c *commits) has(hashes ...string) bool {
	for _, hash := range hashes {
		if !c.present[hash] {
			return false
		}
	}
	return true
}

func (c *commits) absent() []string {
	var absent []string
	for _, hash := range c.named {
		if !c.present[hash] {
			absent = append(absent, hash[:12])
		}
	}
	return absent
}

// explain words why some commits are absent.
func (c *commits) explain(absent []string) string {
	switch {
	case c.refusal != nil:
		return fmt.Sprintf("%s cannot be looked up: %v", checks.Some(absent), c.refusal)
	case c.isShallow():
		return fmt.Sprintf("this clone lacks %s; %v", checks.Some(absent), git.ErrShallow)
	}
	return "this clone lacks " + checks.Some(absent)
}

func (c *commits) isShallow() bool { return git.IsShallow(c.view.Site().Workspace) }

// files reads files as COMMIT:PATH.
func (c *commits) files(names ...string) map[string][]byte {
	blobs, _ := git.Blobs(c.view.AskCommits, sorted(names)) // what git cannot read is absent
	return blobs
}

func (c *commits) file(commit, path string) ([]byte, bool) {
	data, ok := c.files(commit + ":" + path)[commit+":"+path]
	return data, ok
}

// changed lists the paths that differ between two commits, by git's letters for how.
func (c *commits) changed(from, to, how string) []string {
	filter := "--diff-filter=" + how
	output, _ := c.view.AskCommits(nil, "diff-tree", "-r", "-z", "--no-renames", "--name-only", filter, from, to)
	return git.Names(output)
}

// isPlainDescendant reports whether a chain of commits with one parent each leads from start to end.
// A chain that runs into the edge of a shallow clone is taken to, since nobody can tell.
func (c *commits) isPlainDescendant(start, end string) bool {
	ask, shallow := c.view.AskCommits, c.isShallow()
	if shallow {
		ask = c.view.Git // the answer changes when the clone is deepened
	}
	output, _ := ask(nil, "rev-list", "--parents", "--topo-order", start+".."+end)
	reached := end
	for line := range strings.Lines(string(output)) {
		hashes := strings.Fields(line)
		if shallow && len(hashes) == 1 && hashes[0] == reached {
			return true
		}
		if len(hashes) != 2 || hashes[0] != reached {
			return false
		}
		reached = hashes[1]
	}
	return reached == start
}
