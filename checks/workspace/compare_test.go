package workspace_test

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/internal/sandbox"
	"brainwatch/model"
)

func compared(b *sandbox.Box, w *workspace.Workspace, span workspace.Span) *workspace.Comparison {
	b.Helper()
	comparison, err := w.Compare(span)
	b.Must(err)
	return comparison
}

func spelled(findings []checks.Finding) string {
	var text strings.Builder
	for _, finding := range findings {
		text.WriteString(finding.Abs() + " " + sandbox.Brief([]checks.Finding{finding}) + " " + finding.Message + "\n")
	}
	return text.String()
}

// relink puts a symbolic link to another file, or to a directory, in the place of a file.
func relink(t *rapid.T, b *sandbox.Box) {
	paths := rapid.SampledFrom(slices.Sorted(maps.Keys(b.Files())))
	link, target := b.Abs(paths.Draw(t, "link")), b.Abs(paths.Draw(t, "target"))
	if rapid.Bool().Draw(t, "to a directory") {
		target = filepath.Dir(target)
	}
	b.Must(os.Remove(link))
	b.Must(os.Symlink(model.Relative(filepath.Dir(link), target), link))
}

func TestACommitFromGitGivesTheFindingsOfItsCheckout(t *testing.T) {
	t.Parallel()
	sandbox.Property(t, 5, func(t *rapid.T) {
		b := sandbox.Demo(t)
		b.Commit()
		for range rapid.IntRange(1, 8).Draw(t, "edits") {
			mutate(t, b)
		}
		relink(t, b)
		commit := b.Commit()
		b.Git("clean", "-dffxq")
		want := spelled(compared(b, b.Open(), workspace.Span{}).After.Findings())

		// Whatever is checked out now must not show through.
		b.Git("rm", "-rq", ".")
		b.Git("checkout", "HEAD^", "--", ".")
		b.Commit()
		if got := spelled(compared(b, b.Open(), workspace.Span{Range: commit}).After.Findings()); got != want {
			t.Fatalf("the commit gives\n%s\nand its checkout gave\n%s", got, want)
		}
	})
}

const linkedNotes = "-- AGENTS.md --\n# Notes\n\nRead [the guide](docs/guide.md).\n"

func TestAFindingFollowsItsFileThroughARename(t *testing.T) {
	t.Parallel()
	b := sandbox.New(t, "-- api/AGENTS.md --\n# Notes\n\nRead [the guide](guide.md).\n")
	b.Commit()
	b.Edit("mv api/AGENTS.md web/AGENTS.md", "web/AGENTS.md | # Notes | # Notes\n")
	for _, span := range []workspace.Span{{}, {Staged: true}} {
		c := compared(b, b.Open(), span)
		want := []checks.FileChange{{From: b.Abs("api/AGENTS.md"), To: b.Abs("web/AGENTS.md")}}
		if !slices.Equal(c.Files, want) || len(c.After.Findings()) == 0 || len(c.New())+len(c.Resolved()) > 0 {
			t.Errorf("%+v: files %v, new %v, resolved %v", span, c.Files, c.New(), c.Resolved())
		}
		b.Git("add", "--all")
	}
}

func TestTheIndexHoldsOnlyWhatWasAdded(t *testing.T) {
	t.Parallel()
	b := sandbox.New(t, linkedNotes+"-- docs/guide.md --\n# Guide\n")
	b.Git("init", "--quiet")
	b.Git("add", "AGENTS.md")
	b.Git("add", "--intent-to-add", "docs/guide.md")
	c := compared(b, b.Open(), workspace.Span{Staged: true})
	if c.Base != "" || len(c.Files) != 1 || !strings.Contains(spelled(c.New()), "docs/guide.md") {
		t.Errorf("before the first commit: base %q, files %v, new %v", c.Base, c.Files, c.New())
	}
	if found := compared(b, b.Open(), workspace.Span{}).New(); len(found) > 0 {
		t.Errorf("the working tree has the file, and yet %v", found)
	}
}

func TestAnIgnoredRootIsOnNeitherSide(t *testing.T) {
	t.Parallel()
	b := sandbox.Demo(t)
	b.Write(".gitignore", "project-brain/\n.ai/\n")
	b.Commit()
	b.Git("rm", "-rq", "--cached", "--ignore-unmatch", "project-brain", ".ai")
	b.Commit()
	w := b.Open()
	c := compared(b, w, workspace.Span{})
	for _, source := range []string{"brain", "layer", "review"} {
		if len(w.State().Views(source)) == 0 || len(c.Diff(source).Before)+len(c.Diff(source).After) > 0 {
			t.Errorf("the %s must be on the disk and on neither side", source)
		}
	}
	if len(c.New())+len(c.Resolved())+len(c.Files) > 0 {
		t.Errorf("nothing changed, and yet new %v, resolved %v, files %v", c.New(), c.Resolved(), c.Files)
	}
}

func TestAWorkspaceKeepsItsBaseUntilTheCommitMoves(t *testing.T) {
	t.Parallel()
	b := sandbox.New(t, linkedNotes)
	b.Commit()
	w := b.Watch(false)
	first := compared(b, w, workspace.Span{})
	b.Write("docs/guide.md", "# Guide\n")
	w.Sync()
	if second := compared(b, w, workspace.Span{}); second.Before != first.Before || len(second.Resolved()) != 1 {
		t.Errorf("after a save: base kept %t, resolved %v", second.Before == first.Before, second.Resolved())
	}
	b.Commit()
	w.Sync()
	if resolved := compared(b, w, workspace.Span{}).Resolved(); len(resolved) > 0 {
		t.Errorf("after a commit the old base still answers: %v", resolved)
	}
}

func TestAComparisonThatCannotBeMadeSaysWhy(t *testing.T) {
	t.Parallel()
	b := sandbox.New(t, linkedNotes)
	wantError := func(span workspace.Span, text string) {
		t.Helper()
		if _, err := b.Open().Compare(span); err == nil || !strings.Contains(err.Error(), text) {
			t.Errorf("%+v: got %v, want %q", span, err, text)
		}
	}
	wantError(workspace.Span{}, "not in a git repository")
	b.Commit()
	wantError(workspace.Span{Since: "nowhere"}, `"nowhere" names no commit`)
	wantError(workspace.Span{Range: "HEAD", Staged: true}, "--range")
	b.Edit("rm AGENTS.md")
	b.Write(".git/shallow", b.Commit()+"\n")
	wantError(workspace.Span{Since: "HEAD^"}, "git fetch --unshallow")
	wantError(workspace.Span{}, "no source found")
}
