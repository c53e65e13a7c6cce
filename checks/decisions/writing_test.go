package decisions_test

import (
	"fmt"
	"strings"
	"testing"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/internal/sandbox"
)

// A write is a job on some files, and all that it does to them.
type write struct {
	name string
	// before and after are edits of the sandbox. Those of after give by hand the bytes that the job must leave.
	before, after []string
	job           job
	// remark is part of what the plan says, and refusal of the error of a job that must write nothing.
	remark, refusal string
}

type job func(b *sandbox.Box) workspace.Job

func edits(all ...string) []string { return all }

func refOf(b *sandbox.Box, name string) checks.Ref {
	artifact, err := b.Open().State().Resolve(name)
	b.Must(err)
	return artifact.Ref
}

func windows(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") }

// verifyWrites runs each write on plain files and on those with CRLF and a BOM, and then undoes it.
func verifyWrites(t *testing.T, writes []write) {
	t.Parallel()
	for _, w := range writes {
		for _, isWindows := range []bool{false, true} {
			t.Run(fmt.Sprintf("%s/windows=%t", w.name, isWindows), func(t *testing.T) {
				t.Parallel()
				w.verify(t, isWindows)
			})
		}
	}
}

func (w write) verify(t *testing.T, isWindows bool) {
	b, byHand := sandbox.New(t, ""), sandbox.New(t, "")
	if isWindows {
		b.Encode, byHand.Encode = windows, windows
	}
	b.Edit(w.before...)
	byHand.Edit(w.before...)
	byHand.Edit(w.after...)
	before, want := b.Files(), byHand.Files()

	plan, err := b.Open().Apply(w.job(b))
	if w.refusal != "" {
		if err == nil || !strings.Contains(err.Error(), w.refusal) {
			t.Errorf("the error is %v, want %q", err, w.refusal)
		}
		b.WantFiles(before)
		return
	}
	b.Must(err)
	if remarks := strings.Join(plan.Remarks, "\n"); !strings.Contains(remarks, w.remark) {
		t.Errorf("the remarks are %q, want %q", remarks, w.remark)
	}
	got := b.Files()
	for path, text := range want {
		_, existed := before[path]
		isNewWithoutBOM := !existed && got[path] == strings.TrimPrefix(text, "\uFEFF")
		if got[path] != text && !isNewWithoutBOM {
			t.Errorf("%s is\n%q, want\n%q", path, got[path], text)
		}
	}
	if len(got) != len(want) {
		t.Errorf("the files are %q, want %d", got, len(want))
	}
	b.Do(workspace.Undo(0))
	b.WantFiles(before)
}
