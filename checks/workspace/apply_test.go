package workspace_test

import (
	"errors"
	"os"
	"strings"
	"testing"

	"brainwatch/checks"
	"brainwatch/checks/brain"
	"brainwatch/checks/workspace"
	"brainwatch/internal/sandbox"
	"brainwatch/model"
)

const keysThread = "project-brain/threads/signing-keys/thread.md"

func fixing(code string) workspace.Job {
	return workspace.Fix(func(finding checks.Finding) bool { return finding.Code == code })
}

func TestAShownPlanIsNotAppliedOnceItsFileHasChanged(t *testing.T) {
	t.Parallel()
	b := sandbox.Demo(t)
	w := b.Watch(false)
	shown, err := w.Preview(fixing("V-07"))
	b.Must(err)
	b.Edit(keysThread + " | for a day | for a week")
	before := b.Files()
	if _, err := w.ApplyShown(fixing("V-07"), shown); !errors.Is(err, workspace.ErrNotAsShown) {
		t.Fatalf("got %v, want ErrNotAsShown", err)
	}
	b.WantFiles(before)
}

func TestACommandPlansAgainOnTheFilesAsTheyAre(t *testing.T) {
	t.Parallel()
	b := sandbox.Demo(t)
	w := b.Open()
	b.Edit(keysThread + " | for a day | for a week")
	_, err := w.Apply(fixing("V-07"))
	b.Must(err)
	b.WantText(keysThread, "for a week", "maturity: locking   # since the spike")
}

func TestLookingAndRefusalsLeaveNoTrace(t *testing.T) {
	t.Parallel()
	b := sandbox.Demo(t)
	_, _ = b.Open().Preview(fixing("V-07"))
	_, _ = b.Move("no-lost-events", "closed")
	b.Do(fixing("V-22"))
	wantNoLocalState(b)
}

func TestRepairingAValueMayUncoverAnError(t *testing.T) {
	t.Parallel()
	b := sandbox.Demo(t)
	b.Edit(keysThread + " | title: Rotating | title: Keys: rotating")
	b.Do(fixing("V-06"))
	if found := sandbox.Brief(b.Open().State().Findings()); !strings.Contains(found, "V-01 thread.md") {
		t.Errorf("found %s, want the V-01 that the broken title hid", found)
	}
}

func TestAFixThatRemovesTextWaitsForTheEndOfAMerge(t *testing.T) {
	t.Parallel()
	b := sandbox.Demo(t)
	b.Write(".git/MERGE_HEAD", b.Git("rev-parse", "HEAD"))
	if _, err := b.Open().Apply(fixing("V-05")); err == nil || !strings.Contains(err.Error(), "merge") {
		t.Errorf("got %v, want a refusal that names the merge", err)
	}
}

func TestAnAgentCannotMakeAPersonsDecision(t *testing.T) {
	t.Parallel()
	b := sandbox.Demo(t)
	w := b.Open()
	for _, c := range []struct {
		id, to  string
		allowed bool
	}{
		{"fixed-retries", "superseded", true},
		{"retry-three-days", "accepted", false},
		{"lost-in-outage", "obsolete", false},
		{"console-refresh", "abandoned", false},
	} {
		artifact, err := w.State().Resolve(c.id)
		b.Must(err)
		job := workspace.AgentTransition(artifact.Ref, checks.Request{To: c.to})
		if _, err := w.Apply(job); (err == nil) != c.allowed {
			t.Errorf("%s → %s gave %v, want allowed: %v", c.id, c.to, err, c.allowed)
		}
	}
}

func TestTheWorkspaceIsFoundFromInsideWithoutGit(t *testing.T) {
	t.Parallel()
	b := sandbox.Demo(t)
	b.Edit("rm .git")
	options := b.Options()
	options.Workspace, options.Dir = "", b.Abs("project-brain/threads/ordering")
	w, err := workspace.Open(options)
	b.Must(err)
	if w.Dir() != b.Dir {
		t.Errorf("the workspace is %s, want %s", w.Dir(), b.Dir)
	}
}

func TestASaveWhileAWriteIsPlannedIsKept(t *testing.T) {
	t.Parallel()
	const path = "threads/signing-keys/thread.md"
	appendOurs := func(data []byte) ([]byte, error) { return append(data, "ours\n"...), nil }
	for name, plan := range map[string]func(draft *checks.Draft, save func()) error{
		"before the edit": func(draft *checks.Draft, save func()) error {
			save()
			return draft.Edit(path, appendOurs)
		},
		"during the edit": func(draft *checks.Draft, save func()) error {
			return draft.Edit(path, func(data []byte) ([]byte, error) { save(); return appendOurs(data) })
		},
		"after the edit": func(draft *checks.Draft, save func()) error {
			defer save()
			return draft.Edit(path, appendOurs)
		},
		"between a read and its replacement": func(draft *checks.Draft, save func()) error {
			data, err := draft.View().Read(path)
			save()
			seen := model.Content{Exists: true, Data: data}
			return errors.Join(err, draft.Replace(path, seen, []byte(string(data)+"ours\n")))
		},
		"between a read and a write": func(draft *checks.Draft, save func()) error {
			data, err := draft.View().Read(path)
			save()
			return errors.Join(err, draft.Write(path, []byte(string(data)+"ours\n")))
		},
	} {
		t.Run(name, func(t *testing.T) {
			b := sandbox.Demo(t)
			before, plans := b.Read(keysThread), 0
			action := checks.Action{Plan: func(draft *checks.Draft, _ checks.Values) error {
				return plan(draft, func() {
					// The second plan is the one made under the lock.
					plans++
					if plans == 2 {
						b.Write(keysThread, before+"theirs\n")
					}
				})
			}}
			b.Do(workspace.Act(brain.Name, b.Abs("project-brain"), action, nil))
			if got := b.Read(keysThread); got != before+"theirs\nours\n" {
				t.Errorf("the file ends in %q, want both lines", strings.TrimPrefix(got, before))
			}
		})
	}
}

func TestAFileThatAppearsWhileItsCreationIsPlannedIsKept(t *testing.T) {
	t.Parallel()
	b := sandbox.Demo(t)
	plans := 0
	action := checks.Action{Plan: func(draft *checks.Draft, _ checks.Values) error {
		err := draft.Create("notes.txt", []byte("ours"))
		plans++
		if plans == 2 {
			b.Write("project-brain/notes.txt", "theirs")
		}
		return err
	}}
	_, err := b.Open().Apply(workspace.Act(brain.Name, b.Abs("project-brain"), action, nil))
	if err == nil || !strings.Contains(err.Error(), "exists already") {
		t.Errorf("got %v, want a refusal", err)
	}
	b.WantText("project-brain/notes.txt", "theirs")
}

// wantNoLocalState fails if .brainwatch holds more than the demo's configuration.
func wantNoLocalState(b *sandbox.Box) {
	b.Helper()
	entries, err := os.ReadDir(b.Abs(".brainwatch"))
	b.Must(err)
	if len(entries) != 1 {
		b.Fatalf(".brainwatch holds %v, want the configuration alone", entries)
	}
}
