//go:build linux

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

// now is the clock of every process that is measured. By then most threads are idle.
const now = "2027-12-01T00:00:00Z"

// A kind is a valid repository that can be written at any size.
type kind struct {
	name  string
	write func(t tree, artifacts int)
	// edited is an artifact with few dependants, which every size has.
	// It is no idle thread: a save of one asks git for its last commit, and that would hide all other cost.
	edited string
	// refers is a key of that artifact which may name almost any other.
	refers string
	// indexed is set for a kind with generated files, which every check compares with their sources.
	indexed bool
}

var kinds = []kind{
	{
		name: "brain", write: writeBrain, edited: "project-brain/threads/thread-1/thread.md", refers: "soft_links",
		indexed: true,
	},
	{name: "vault", write: writeVault, edited: "vault/decisions/decision-1.md", refers: "relates_to"},
}

// corpora are the repositories of one run. Each is written when it is first asked for.
type corpora struct{ dir string }

func (c *corpora) of(k kind, size int) tree {
	return c.written(k.name, size, func(t tree, size int) {
		k.write(t, size)
		if k.indexed {
			brainwatch(t, "--once --rebuild-index").run()
		}
	})
}

func (c *corpora) written(name string, size int, write func(tree, int)) tree {
	dir := filepath.Join(c.dir, fmt.Sprintf("%s-%d", strings.ReplaceAll(name, " ", "-"), size))
	if _, err := os.Stat(dir); err != nil {
		write(tree(dir), size)
		if !*quick {
			syscall.Sync() // or the kernel would write it out during a measurement
		}
	}
	return tree(dir)
}

// A tree writes files below a directory.
type tree string

func (t tree) abs(path string) string { return filepath.Join(string(t), path) }

func (t tree) write(path, format string, args ...any) {
	must(os.MkdirAll(filepath.Dir(t.abs(path)), 0o777))
	must(os.WriteFile(t.abs(path), fmt.Appendf(nil, format, args...), 0o666))
}

// document writes a Markdown file with these lines of frontmatter.
func (t tree) document(path string, keys []string, title, body string) {
	t.write(path, "---\n%s\n---\n\n# %s\n%s", strings.Join(keys, "\n"), title, body)
}

// moment is the time at which the ith artifact was made.
func moment(i int) time.Time {
	return time.Date(2025, time.March, 3, 9, 0, 0, 0, time.UTC).Add(time.Duration(i) * 7 * time.Minute)
}

func person(i int) string { return fmt.Sprintf("team%d@example.com", i%7) }
