package workspace

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"
	"time"

	"brainwatch/checks"
)

func TestOffersThatDoNotAllPassLeaveOnlyTheEarlierSteps(t *testing.T) {
	problem := func(id, keys string) *fstest.MapFile {
		head := "id: " + id + "\ntype: problem-brief\nstatus: accepted\ncreated: 2026-05-25\n"
		return &fstest.MapFile{Data: []byte("---\n" + head + keys + "---\n")}
	}
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	dir := t.TempDir()
	must(os.CopyFS(dir, fstest.MapFS{
		"SCHEMA.md":     {Data: []byte("---\nversion: 1\n---\n")},
		"briefs/old.md": problem("old", ""),
		"briefs/new.md": problem("new", "supersedes: old\n"),
	}))
	noVariables := func(string) string { return "" }
	w, err := Open(Options{Dir: dir, Workspace: dir, Actor: "test", Clock: time.Now, Getenv: noVariables})
	must(err)
	clean := w.State().Proposals(nil)[0]
	illegal := clean
	illegal.To = "draft"

	plan, err := w.Preview(Job{func(p *planner) error {
		vault := work{p, w.roots[0].place}
		create := func(draft *checks.Draft) error { return draft.Create("briefs/more.md", problem("more", "").Data) }
		must(vault.Draft(create))
		applied, err := p.acceptAllOrNone([]Offer{clean, illegal})
		if applied || vault.View().Document("briefs/more.md") == nil {
			t.Errorf("applied is %v, or the earlier step is out of sight", applied)
		}
		return err
	}})
	must(err)
	if edits := plan.Change.Edits; len(edits) != 1 || filepath.Base(edits[0].Path) != "more.md" {
		t.Errorf("the plan writes %v, want more.md alone", plan.Change.Paths())
	}
	if len(plan.Accepted)+len(plan.Checks)+len(plan.Remarks) > 0 {
		t.Errorf("the plan keeps traces of the offers: %v %v %v", plan.Accepted, plan.Checks, plan.Remarks)
	}
}
