package layer_test

import (
	"fmt"
	"strings"
	"testing"

	"brainwatch/checks/layer"
	"brainwatch/checks/workspace"
	"brainwatch/internal/sandbox"
)

func impactOf(b *sandbox.Box, span workspace.Span) string {
	comparison, err := b.Open().Compare(span)
	b.Must(err)
	impact, err := layer.ImpactOf(comparison.Diff(layer.Name), b.Dir)
	if err != nil {
		return err.Error()
	}
	var parts []string
	for _, document := range impact.Documents {
		parts = append(parts, fmt.Sprint(document.Change, " ", document.ID, document.Below))
	}
	for _, review := range impact.Review {
		parts = append(parts, fmt.Sprint("review ", review.ID, review.Files))
	}
	return strings.Join(append(parts, impact.Projections...), ", ")
}

func TestImpactOfAChange(t *testing.T) {
	t.Parallel()
	b := sandbox.New(t, cleanFiles)
	b.Write(policy, original(policy)+"projections:\n  - {provider: a, target: A.md}\n  - {provider: b, target: B.md}\n")
	b.Edit(contextDocument(".ai/store", "store", "order: 10", "order: 10\ntracks: [lib]"))
	b.Git("init", "--quiet")
	b.Commit()
	for _, step := range []struct{ edit, want string }{
		{"main.go = package main\n", ""},
		{"lib/a.go = package lib\n", "review store[lib/a.go]"},
		{top + " | The top | The root", "modified top[store]"},
		{"mv .ai/store .ai/disk", "moved store[]"},
		{".ai/manifest.yaml | sections: | # Ours.\nsections:", "manifest top[store], manifest store[]"},
		{".ai/repo/providers/b.tmpl = Hello\n", "B.md"},
		{".ai/profiles/slow.yaml = name: slow\n", "A.md, B.md"},
		{"rm .ai/disk", "deleted store[]"},
		{top + " = # No contract\n", "nothing is resolved while the context tree has"},
	} {
		b.Edit(step.edit)
		got := impactOf(b, workspace.Span{})
		if got != step.want && (!strings.HasPrefix(step.want, "nothing") || !strings.HasPrefix(got, step.want)) {
			t.Errorf("after %q: got %q, want %q", step.edit, got, step.want)
		}
		b.Commit()
	}
}

func TestImpactIsAgainstTheBaseItselfNotTheMergeBase(t *testing.T) {
	t.Parallel()
	b := sandbox.New(t, cleanFiles)
	b.Git("init", "--quiet")
	b.Commit()
	b.Edit(contextDocument(".ai/store", "store"))
	b.Commit()
	b.Git("branch", "ahead")
	b.Git("reset", "--quiet", "--hard", "HEAD~")
	if got := impactOf(b, workspace.Span{Base: "ahead"}); got != "deleted store[]" {
		t.Errorf("got %q, want the document that only the base has", got)
	}
}
