package workspace_test

import (
	"os"
	"strings"
	"testing"

	"brainwatch/internal/sandbox"
)

func TestARootOutsideIsWrittenOnlyThroughAnUntrackedLink(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		tracked string
		written bool
	}{"untracked": {"", true}, "tracked": {"project-brain", false}, "tracked further on": {"hop", false}} {
		t.Run(name, func(t *testing.T) {
			b := sandbox.Demo(t)
			outside := sandbox.New(t, "").Abs("brain")
			b.Must(os.Rename(b.Abs("project-brain"), outside))
			b.Commit()
			b.Must(os.Symlink(outside, b.Abs("hop")))
			b.Must(os.Symlink("hop", b.Abs("project-brain")))
			if c.tracked != "" {
				b.Git("add", c.tracked)
			}
			before := b.Read(keysThread)
			_, err := b.Open().Apply(fixing("V-07"))
			if written := b.Read(keysThread) != before; written != c.written {
				t.Errorf("written: %v, with %v; want %v", written, err, c.written)
			}
			if !c.written && (err == nil || !strings.Contains(err.Error(), c.tracked+" is a link that git tracks")) {
				t.Errorf("got %v, want a refusal that names the link", err)
			}
		})
	}
}
