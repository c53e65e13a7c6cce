package workspace_test

import (
	"os"
	"path/filepath"
	"testing"

	"brainwatch/checks/workspace"
	"brainwatch/internal/sandbox"
)

func TestASaveOfInstructionsRunsNoGit(t *testing.T) {
	const guide = "# Guide\n\nThe solver is in `src/solver.go`.\n"
	b := sandbox.New(t, "-- AGENTS.md --\n"+guide+"-- src/solver.go --\nsolve\n")
	b.Commit()
	b.Git("mv", "src/solver.go", "src/waves.go")
	b.Commit()
	w, err := workspace.Watch(workspace.Options{Dir: b.Dir}, false)
	b.Must(err)
	defer w.Close()
	fixes := func(state *workspace.State) (count int) {
		for _, finding := range state.Findings() {
			if state.Remedy(finding).Fix != nil {
				count++
			}
		}
		return count
	}
	fixes(w.Sync())

	trace := filepath.Join(t.TempDir(), "trace")
	t.Setenv("GIT_TRACE", trace)
	b.Write("AGENTS.md", guide+"Read [the notes](docs/notes.md), and start `src/next.go`.\n")
	state := w.Sync()
	if findings := state.Findings(); len(findings) != 2 || fixes(state) != 1 {
		t.Errorf("got %v, want the moved path with its fix, and the dead link", findings)
	}
	if ran, _ := os.ReadFile(trace); len(ran) > 0 {
		t.Errorf("the save ran git:\n%s", ran)
	}
}
