package review_test

import (
	_ "embed"
	"strings"
	"testing"

	"brainwatch/checks"
	"brainwatch/checks/review"
	"brainwatch/checks/workspace"
	"brainwatch/internal/sandbox"
)

//go:embed testdata/accepted.txtar
var acceptedUnit string

// commitsOfTheUnit makes the commits, and returns what puts their hashes in the place of the runs of one digit.
func commitsOfTheUnit(b *sandbox.Box) *strings.Replacer {
	var pairs []string
	name := func(digit, hash string) { pairs = append(pairs, strings.Repeat(digit, 40), hash) }
	b.Edit("spec.md = It works.\n", "app.go = package app\n", ".gitignore = bin/\ndirectives.md\n")
	b.Write("directives.md", "Keep it short.\n")
	name("1", b.Commit())
	name("6", b.Git("rev-parse", "HEAD:spec.md"))
	b.Write("wait.go", "package app\n")
	name("2", b.Commit())
	b.Write("jitter.go", "package app\n")
	name("5", b.Commit())
	b.Write("spec.md", "It walks.\n")
	name("3", b.Commit())
	return strings.NewReplacer(pairs...)
}

func TestExamples(t *testing.T) {
	repository := sandbox.New(t, "")
	hashes := commitsOfTheUnit(repository)
	source := review.Source()
	for i, rule := range source.Rules {
		source.Rules[i].Example.Wrong = hashes.Replace(rule.Example.Wrong)
		source.Rules[i].Example.Right = hashes.Replace(rule.Example.Right)
	}
	sandbox.Examples(t, source, func(b *sandbox.Box, _ checks.Rule) {
		b.Git("clone", "--quiet", repository.Dir, ".")
		b.Write("directives.md", "Keep it short.\n")
		b.Unpack(hashes.Replace(acceptedUnit))
	})
}

func TestAUnitDoesNotMoveAndNoMoveEditsIt(t *testing.T) {
	t.Parallel()
	b := sandbox.New(t, "")
	b.Unpack(commitsOfTheUnit(b).Replace(acceptedUnit))
	w := b.Open()
	want(t, "findings", sandbox.Brief(w.State().Findings()), "")
	unit, err := w.State().Resolve("retry")
	b.Must(err)
	want(t, "the state", unit.Status, string(review.Accepted))
	if _, err := w.Apply(workspace.Move(unit.Ref, "other")); err == nil {
		t.Error("the unit was moved")
	}
	b.Edit("rm .review/.gitignore", ".review/retry/notes.md = [the spec](../../spec.md)\n")
	want(t, "references", len(b.Open().State().References().Into(b.Abs("spec.md"))), 0)
}
