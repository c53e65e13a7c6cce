package workspace_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/internal/sandbox"
)

// deadLink is harmless in a brain or a vault, and an error of the contracts.
const deadLink = "See [it](gone.invariants.md#it)"

var (
	drawnKeys   = strings.Fields("maturity soft_links owner title created created_at depends_on arc note")
	drawnValues = []string{"", "exploring", "ripe", "/nowhere.md", "2026-05-01", deadLink}
)

func drawWrite(t *rapid.T, state *workspace.State) workspace.Job {
	artifact := rapid.SampledFrom(state.Artifacts()).Draw(t, "artifact")
	value := rapid.SampledFrom(append(slices.Clone(drawnValues), artifact.ID))
	values := checks.Values(rapid.MapOfN(rapid.SampledFrom(drawnKeys), value, 0, 2).Draw(t, "values"))
	switch rapid.SampledFrom([]string{"set", "new", "transition", "accept", "fix"}).Draw(t, "write") {
	case "set":
		return workspace.Set(artifact.Ref, values)
	case "new":
		title := rapid.SampledFrom([]string{deadLink, "A plain title"}).Draw(t, "title")
		return workspace.New(rapid.SampledFrom(workspace.Arguments(checks.NewKind)).Draw(t, "kind"), title, values)
	case "transition":
		moves := append(state.Moves(artifact), checks.Move{To: "nowhere"})
		values[checks.ReasonInput] = value.Draw(t, "reason")
		move := rapid.SampledFrom(moves).Draw(t, "move")
		return workspace.Transition(artifact.Ref, checks.Request{To: move.To, Values: values})
	case "accept":
		return workspace.Accept(state.Proposals(nil)...)
	}
	return workspace.Fix(func(checks.Finding) bool { return true })
}

// wantNoNewError compares two cold runs, code by code. It lets be a write that repairs a masking error.
func wantNoNewError(t *rapid.T, before, after *workspace.State, plan workspace.Plan) {
	balance, masks := map[string]int{}, map[string]bool{}
	for state, by := range map[*workspace.State]int{before: -1, after: 1} {
		for _, finding := range state.Findings() {
			if finding.Severity == checks.Error {
				balance[finding.Code] += by
				masks[finding.Code] = finding.Masks()
			}
		}
	}
	added := false
	repaired := slices.ContainsFunc(plan.Fixed, func(repair workspace.Repair) bool { return repair.Masks() })
	for code, count := range balance {
		added = added || count > 0
		repaired = repaired || count < 0 && masks[code]
	}
	if added && !repaired {
		t.Fatalf("%q turned\n%s\ninto\n%s", plan.Entry.Summary, sandbox.Verdict(before), sandbox.Verdict(after))
	}
}

// invariant: No write adds an error (project.invariants.md)
func TestNoWriteAddsAnErrorAndEachIsUndone(t *testing.T) {
	sandbox.Property(t, 5, func(t *rapid.T) {
		b := sandbox.Demo(t)
		for range rapid.IntRange(0, 8).Draw(t, "faults") {
			mutate(t, b)
		}
		w, files := b.Open(), b.Files()
		for range 40 {
			before := w.State()
			if plan, _ := w.Apply(drawWrite(t, before)); plan.Applied() {
				wantNoNewError(t, before, b.Open().State(), plan)
			}
		}
		for range w.State().Ledger {
			_, err := w.Apply(workspace.Undo(0))
			b.Must(err)
		}
		b.WantFiles(files)
	})
}

func TestASetIsForgivenOnlyWhatItsRepairUncovers(t *testing.T) {
	t.Parallel()
	const thread = "project-brain/threads/ordering/thread.md"
	for _, c := range []struct {
		name    string
		edits   []string
		values  checks.Values
		refused string
	}{
		{"a repair", []string{thread + " | locking | ripe"}, checks.Values{"maturity": "exploring"}, ""},
		{
			"a repair and a dangling link", []string{thread + " | locking | ripe"},
			checks.Values{"maturity": "exploring", "soft_links": "/nowhere.md"}, "V-03",
		},
		{
			"a repair and a required key less", []string{thread + " | locking | ripe"},
			checks.Values{"maturity": "exploring", "owner": ""}, "V-06",
		},
		{
			"a warning raised to an error", []string{".brainwatch/config.yaml = severity: {N-01: error}\n"},
			checks.Values{"id": "Not A Slug"}, "N-01",
		},
		{
			"an error lowered to a warning", []string{".brainwatch/config.yaml = severity: {V-03: warning}\n"},
			checks.Values{"soft_links": "/nowhere.md"}, "",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			b := sandbox.Demo(t)
			b.Edit(c.edits...)
			w := b.Open()
			artifact, err := w.State().Resolve(thread)
			b.Must(err)
			plan, err := w.Apply(workspace.Set(artifact.Ref, c.values))
			var codes []string
			if refusal, ok := errors.AsType[*checks.Refusal](err); ok {
				for _, finding := range refusal.Findings {
					codes = append(codes, finding.Code)
				}
			}
			if got := strings.Join(codes, " "); got != c.refused || plan.Applied() != (c.refused == "") {
				t.Errorf("refused for %q (%v), want %q", got, err, c.refused)
			}
		})
	}
}

func TestSettingAMistypedTypeMayUncoverWhatItRequires(t *testing.T) {
	t.Parallel()
	const decision = "vault/decisions/retry-three-days.md"
	b := sandbox.Demo(t)
	b.Edit(decision+" | derived_from: | note:", decision+" | decision | ruling")
	artifact, err := b.Open().State().Resolve(decision)
	b.Must(err)
	b.Do(workspace.Set(artifact.Ref, checks.Values{"type": "decision"}))
	if found := sandbox.Brief(b.Open().State().Findings()); !strings.Contains(found, "K-02 retry-three-days.md") {
		t.Errorf("found %s, want the K-02 that the unknown type hid", found)
	}
}
