package workspace_test

import (
	"os"
	"slices"
	"testing"

	"brainwatch/checks/workspace"
	"brainwatch/internal/sandbox"
	"brainwatch/model"
)

func TestEachReferenceOfEachSourceIsANameThatItsTargetLists(t *testing.T) {
	t.Parallel()
	b := sandbox.Demo(t)
	state := b.Open().State()
	sources := map[string]bool{}
	for _, reference := range state.References().In(b.Dir) {
		if reference.Target.Path == "" || state.Sealed(reference.File) {
			continue
		}
		data, err := os.ReadFile(reference.File)
		b.Must(err)
		referrers := state.Referrers(reference.Target)
		i := slices.IndexFunc(referrers, func(at workspace.Stretch) bool {
			return at.Path == reference.File && string(data[at.Span.Start:at.Span.End]) == reference.Text
		})
		if i < 0 {
			t.Errorf("%q in %s is not among %v", reference.Text, reference.File, referrers)
			continue
		}
		if name, _ := state.NameAt(reference.File, referrers[i].Span.Start); name.Target.Path != reference.Target.Path {
			t.Errorf("%q in %s names %v, want %v", reference.Text, reference.File, name.Target, reference.Target)
		}
		for _, artifact := range state.ArtifactsAt(reference.File) {
			sources[artifact.Source] = true
		}
	}
	for _, source := range []string{"brain", "vault", "contracts", "layer", "instructions", "decisions", "kinds"} {
		if !sources[source] {
			t.Errorf("no reference of %s was tried", source)
		}
	}
}

func TestEachArtifactIsNamedWhereItIsDeclared(t *testing.T) {
	t.Parallel()
	state := sandbox.Demo(t).Open().State()
	for _, artifact := range state.Artifacts() {
		if artifact.Incidental || artifact.Sealed {
			continue
		}
		declared, _ := state.Definition(artifact.Target())
		if name, _ := state.NameAt(declared.Path, declared.Span.Start); name.Target != artifact.Target() {
			t.Errorf("%s is declared at %v, which names %v", artifact.ID, declared, name.Target)
		}
	}
}

func TestGoingToADefinitionBuildsNoIndex(t *testing.T) {
	t.Parallel()
	b := sandbox.Demo(t)
	b.Write("docs/one.md", "[two](two.md)\n")
	b.Write("docs/two.md", "[one](one.md)\n")
	state := b.Open().State()
	name, _ := state.NameAt(b.Abs("docs/one.md"), 1)
	declared, _ := state.Definition(name.Target)
	if got := model.Relative(b.Dir, declared.Path); got != "docs/two.md" {
		t.Fatalf("the link leads to %q", got)
	}
	b.Edit("rm docs/two.md")
	if early := state.References().In(b.Abs("docs/two.md")); len(early) > 0 {
		t.Fatalf("the index was built before it was needed: %v", early)
	}
}
