//go:build linux

package main

import (
	"os"
	"testing"

	"brainwatch/checks/workspace"
)

// A corpus with findings would measure their report, and not the check.
func TestEveryKindOfCorpusIsClean(t *testing.T) {
	for _, kind := range kinds {
		dir := tree(t.TempDir())
		kind.write(dir, 200)
		w := value(workspace.Open(workspace.Options{Dir: string(dir), Workspace: string(dir), Once: true}))
		report := value(w.Settle().Report(workspace.Selection{}))
		for _, finding := range report.Selected {
			if finding.Code != "IDX-01" { // the indexes are written by the binary
				t.Errorf("the %s has %s: %s", kind.name, finding.Code, finding.Message)
			}
		}
		if _, err := os.Stat(dir.abs(kind.edited)); err != nil {
			t.Error(err)
		}
	}
}
