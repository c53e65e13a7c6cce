package vault_test

import (
	"strings"
	"testing"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
)

func TestWhatIsMadeFromARowIsLinkedAndInherits(t *testing.T) {
	t.Parallel()
	for id, want := range map[string][]string{
		"loss":    {" design-brief\n", " loss\n", " outage\n", " [net]\n", "## Alternatives"},
		"backoff": {" decision\n", " [backoff]\n", "## Consequences"},
		"outage":  {" problem-brief\n", " outage\n", " [net]\n"},
		"letters": {" exploration\n", " letters\n", " outage\n"},
	} {
		b := clean(t)
		w := b.Open()
		row, err := w.State().Resolve(id)
		b.Must(err)
		for _, action := range w.State().ActionsOn(row) {
			if action.Kind != checks.NewKind {
				continue
			}
			values := checks.Values{}
			for _, input := range action.Inputs {
				values[input.Name] = input.Default
			}
			values[checks.TitleInput] = "Next step"
			made := w.State().Show(b.Do(workspace.Act(row.Source, row.Root, action, values)).Change.Edits[0].Path)
			b.WantText(made, want...)
			want = nil
			break
		}
		if want != nil {
			t.Errorf("nothing can be made from %s", id)
		}
	}
}

func TestAnEarlySynthesisCitesAndGetsARemark(t *testing.T) {
	t.Parallel()
	b := clean(t)
	plan := b.Do(workspace.New("synthesis", "Keep them", checks.Values{"inquiry": "letters"}))
	b.WantText(synthesis, " [keep]\n")
	if !strings.Contains(strings.Join(plan.Remarks, "\n"), "letters is still open") {
		t.Errorf("remarks are %q, want one on the open inquiry", plan.Remarks)
	}
}

func TestAnEdgeMayBeGivenWithoutItsDate(t *testing.T) {
	t.Parallel()
	b := clean(t)
	b.Do(workspace.New("problem-brief", "Slow", nil))
	b.Do(workspace.New("design-brief", "Cache", checks.Values{"frames": "slow"}))
	b.WantText("v/briefs/2026-06-01-cache.md", " 2026-06-01-slow\n")
}

func TestAReasonStaysInTheFile(t *testing.T) {
	t.Parallel()
	for _, ending := range []string{"\n", "\r\n"} {
		b := clean(t)
		b.Write(design, strings.ReplaceAll(b.Read(design), "\n", ending))
		_, err := b.Move("backoff", "rejected", checks.ReasonInput, "Too slow\n# by far")
		b.Must(err)
		const want = "# About backoff\n\n## 2026-06-01: proposed → rejected\n\nToo slow\n\\# by far\n"
		if got := b.Files()[design]; !strings.HasSuffix(got, strings.ReplaceAll(want, "\n", ending)) {
			t.Errorf("the file is %q, want it to end in %q", got, want)
		}
	}
	b := clean(t)
	b.Write(design, b.Read(design)+"```\n")
	if _, err := b.Move("backoff", "rejected", checks.ReasonInput, "Too slow"); err == nil {
		t.Error("a reason was written into an open fence")
	}
}
