package workspace_test

import (
	"errors"
	"os"
	"path"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"pgregory.net/rapid"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/internal/sandbox"
	"brainwatch/model"
	"brainwatch/model/markdown"
)

// savedAs are the ways in which people save a file.
var savedAs = map[string]func(string) string{
	"plain": func(text string) string { return text },
	"CRLF":  func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
	"BOM":   func(text string) string { return markdown.BOM + text },
	"CJK":   func(text string) string { return strings.ReplaceAll(text, " the ", " 日本語 ") },
}

// linkedDemo is the demo with a page that links to every artifact, and with its Markdown saved in a drawn way.
func linkedDemo(t *rapid.T) *sandbox.Box {
	b := sandbox.Demo(t)
	var page strings.Builder
	for _, artifact := range b.Open().State().Artifacts() {
		page.WriteString("- 見て [the file](../" + model.Relative(b.Dir, artifact.Abs()) + ")\n")
	}
	b.Write("docs/all.md", page.String())
	ways := rapid.SliceOfNDistinct(rapid.SampledFrom([]string{"plain", "CRLF", "BOM", "CJK"}), 1, 3, rapid.ID)
	for _, way := range ways.Draw(t, "saved as") {
		for file, text := range b.Files() {
			if path.Ext(file) == ".md" {
				b.Must(os.WriteFile(b.Abs(file), []byte(savedAs[way](text)), 0o666))
			}
		}
	}
	b.Do(workspace.Fix(func(checks.Finding) bool { return true })) // an index is rebuilt only where there is no error
	b.Do(workspace.Rebuild(""))
	return b
}

func TestEachReferenceStandsWhereItSays(t *testing.T) {
	sandbox.Property(t, 6, func(t *rapid.T) {
		b := linkedDemo(t)
		kinds := map[string]bool{}
		for _, reference := range b.Open().State().References().In(b.Dir) {
			kinds[reference.Kind] = true
			data, err := os.ReadFile(reference.File)
			b.Must(err)
			text, line := textAt(data, reference)
			if text != reference.Text || line != reference.Line {
				t.Fatalf("line %d of %s has %q, want %+v", line, reference.File, text, reference)
			}
		}
		for _, kind := range []string{"link", "annotation", "source_thread", "frames", "soft_link"} {
			if !kinds[kind] {
				t.Fatalf("no reference is of the kind %s, only of %v", kind, kinds)
			}
		}
	})
}

func textAt(data []byte, reference checks.Reference) (text string, line int) {
	if reference.InField() {
		value := reference.Dialect.Parse(data).Find(reference.Field).WithWikiLinks()
		return value.Text, value.Line
	}
	before := string(data[:reference.Span.Start])
	return string(data[reference.Span.Start:reference.Span.End]), 1 + strings.Count(before, "\n")
}

func countByCode(state *workspace.State) map[string]int {
	counts := map[string]int{}
	for _, finding := range state.Findings() {
		counts[finding.Code]++
	}
	return counts
}

// A mover keeps the cold run that judged one move as the start of the next.
type mover struct {
	*sandbox.Box
	w *workspace.Workspace
}

func newMover(t *rapid.T) *mover {
	b := linkedDemo(t)
	return &mover{b, b.Open()}
}

// try returns nil for a move that is refused. One that is made must add no finding, and leave no link dead.
func (b *mover) try(ref checks.Ref, to string) *workspace.Moved {
	before := countByCode(b.w.State())
	plan, err := b.w.Apply(workspace.Move(ref, to))
	if _, refused := errors.AsType[*checks.Refusal](err); refused {
		return nil
	}
	b.Must(err)
	b.w = b.Open()
	after := b.w.State()
	for code, count := range countByCode(after) {
		if count > before[code] {
			b.Fatalf("moving %s to %s added %s:\n%s", ref.Path, to, code, sandbox.Verdict(after))
		}
	}
	for _, link := range after.References().In(b.Abs("docs/all.md")) {
		if _, err := os.Stat(link.Target.Path); err != nil {
			b.Fatalf("moving %s to %s left the link %s dead", ref.Path, to, link.Text)
		}
	}
	return plan.Moved
}

// nameOf is what `move` takes to bring an artifact back.
func nameOf(artifact checks.Artifact) string {
	switch {
	case artifact.Anchor != "":
		return artifact.Title
	case path.Base(artifact.Path) == "SKILL.md":
		return path.Base(path.Dir(artifact.Path))
	case strings.Contains(artifact.ID, "/") || strings.HasSuffix(artifact.ID, ".md"):
		return strings.TrimSuffix(path.Base(artifact.Path), ".md")
	}
	return artifact.ID
}

func TestRenamingEachKindOfArtifactAndBackRestoresEveryByte(t *testing.T) {
	sandbox.Property(t, 1, func(t *rapid.T) {
		b := newMover(t)
		files, renamed, tried := b.Files(), map[string]bool{}, map[string]int{}
		for _, artifact := range b.w.State().Artifacts() {
			kind := artifact.Source + " " + artifact.Type
			tried[kind]++
			if tried[kind] > sandbox.Sized(3, 1) {
				continue
			}
			moved := b.try(artifact.Ref, "another-name")
			if moved != nil && b.try(moved.Artifact.Ref, nameOf(artifact)) == nil {
				t.Fatalf("%s cannot be renamed back to %s", moved.Artifact.Path, nameOf(artifact))
			}
			b.WantFiles(files)
			renamed[artifact.Source] = renamed[artifact.Source] || moved != nil
		}
		for _, source := range []string{"brain", "vault", "contracts"} {
			if !renamed[source] {
				t.Fatalf("no artifact of %s was renamed", source)
			}
		}
	})
}

func TestMovingAnyArtifactAddsNoFinding(t *testing.T) {
	var made atomic.Int64
	sandbox.Property(t, 3, func(t *rapid.T) {
		b := newMover(t)
		for range 16 {
			artifacts := slices.DeleteFunc(slices.Clone(b.w.State().Artifacts()), func(a checks.Artifact) bool {
				return a.Incidental
			})
			artifact := rapid.SampledFrom(artifacts).Draw(t, "artifact")
			beside := path.Dir(model.Relative(b.Dir, artifact.Abs()))
			elsewhere := path.Dir(model.Relative(b.Dir, rapid.SampledFrom(artifacts).Draw(t, "neighbour").Abs()))
			places := []string{beside + "/deeper/", path.Dir(beside) + "/sibling/", elsewhere + "/", "new-name"}
			if b.try(artifact.Ref, rapid.SampledFrom(places).Draw(t, "to")) != nil {
				made.Add(1)
			}
		}
	})
	if made.Load() < int64(sandbox.Sized(10, 2)) {
		t.Fatalf("only %d moves were made", made.Load())
	}
}

func TestAColdCheckComputesNoReference(t *testing.T) {
	t.Parallel()
	b := sandbox.Demo(t)
	b.Write("docs/notes.md", "[a thread](../project-brain/CONVENTIONS.md)\n")
	w := b.Open()
	for _, result := range w.State().Results {
		source := *result.Source()
		source.References = func(checks.View, model.Document) []checks.Reference {
			t.Errorf("%s was asked for references", source.Name)
			return nil
		}
		checks.RunOnce(&source, result.View().Site(), result.Snapshot(), sandbox.Epoch).Findings()
	}
	state := w.Settle()
	state.Findings()
	b.Edit("rm docs/notes.md")
	if early := state.References().In(b.Abs("docs/notes.md")); len(early) > 0 {
		t.Fatalf("the index was built before it was asked for: %v", early)
	}
}
