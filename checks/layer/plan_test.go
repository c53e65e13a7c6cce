package layer_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"brainwatch/checks"
	"brainwatch/checks/layer"
	"brainwatch/checks/workspace"
	"brainwatch/internal/sandbox"
)

func planOf(b *sandbox.Box) *layer.Plan { return layer.PlanOf(b.Open().View(layer.Name, b.Dir)) }

func TestStatusFollowsStampsAndEvidence(t *testing.T) {
	b := sandbox.New(t, cleanFiles)
	b.Edit(".ai/project/milestones/M1.yaml | title | evidence_required: [tests]\ntitle")
	b.Edit(second + " | title | unsealed_stamps: []\ntitle")
	evidence := func(id string) checks.Action {
		evidence := layer.Evidence{Covers: "tests", Type: "test", Command: `grep "\d" x`, Result: "ok: 3 # all"}
		action, err := evidence.Record(id)
		b.Must(err)
		return action
	}
	for _, step := range []struct {
		action checks.Action
		want   string
	}{
		{layer.Stamp("start", "B"), "refused"}, {layer.Stamp("verify", "A"), "refused"},
		{layer.Stamp("start", "A"), "ACTIVE BLOCKED ACTIVE"},
		{layer.Stamp("start", "A"), "refused"}, {layer.Stamp("done", "A"), "refused"},
		{layer.Stamp("verify", "A"), "VERIFY BLOCKED ACTIVE"}, {evidence("A"), "VERIFY BLOCKED ACTIVE"},
		{layer.Stamp("done", "A"), "DONE READY ACTIVE"}, {evidence("B"), "DONE READY ACTIVE"},
		{layer.Stamp("done", "B"), "DONE DONE VERIFY"}, {evidence("M1"), "DONE DONE DONE"},
	} {
		got := "refused"
		if _, err := b.Open().Apply(workspace.Act(layer.Name, b.Dir, step.action, nil)); err == nil {
			plan := planOf(b)
			got = fmt.Sprint(plan.Issues[0].Status, " ", plan.Issues[1].Status, " ", plan.Milestones[0].Status)
		}
		if got != step.want {
			t.Fatalf("after %q: %s, want %s", step.action.Title, got, step.want)
		}
	}
	seal := hash("majordomus.plan-event/v1\nplan_done\nA\n2026-06-01T12:00:00Z\n")
	b.WantText(first, "completed_event: sha256:"+seal, "updated_at: 2026-06-01")
}

func TestNoIssueComesBeforeItsDependenciesAndNextIsNeverBlocked(t *testing.T) {
	sandbox.Property(t, 100, func(t *rapid.T) {
		b := sandbox.New(t, "-- .ai/manifest.yaml --\nschema: ai-repository/v1\nsections:\n  project: p\n")
		b.Edit(".ai/p/milestones/M0.yaml = id: M0", ".ai/p/milestones/M1.yaml = id: M1\ndepends_on: [M0]")
		count := rapid.IntRange(1, 10).Draw(t, "issues")
		needs, done := map[string][]string{}, map[string]bool{}
		anyIssue := rapid.Map(rapid.IntRange(0, count-1), func(n int) string { return fmt.Sprint("I", n) })
		states := []string{"", "", "started_at: 2026-01-01", "completed_at: 2026-01-01", "cancelled: true"}
		for i := range count {
			id := fmt.Sprint("I", i)
			needs[id] = rapid.SliceOfN(anyIssue, 0, 2).Draw(t, "needs")
			state := rapid.SampledFrom(states).Draw(t, "state")
			done[id] = strings.HasPrefix(state, "completed")
			milestone, listed := rapid.IntRange(0, 1).Draw(t, "milestone"), strings.Join(needs[id], ", ")
			text := fmt.Sprintf("id: %s\nmilestone: M%d\ndepends_on: [%s]\n%s\n", id, milestone, listed, state)
			b.Write(".ai/p/issues/"+id+".yaml", text)
		}
		plan, waves := planOf(b), map[string]*int{}
		for _, issue := range plan.Issues {
			waves[issue.ID] = issue.Wave
		}
		for id, wave := range waves {
			behindCycle := slices.ContainsFunc(needs[id], func(need string) bool { return waves[need] == nil })
			notEarlier := func(need string) bool { return *waves[need] >= *wave }
			if (wave == nil) != behindCycle || wave != nil && slices.ContainsFunc(needs[id], notEarlier) {
				t.Fatalf("%s is out of order in %v", id, needs)
			}
		}
		if next := plan.Next(); next != nil {
			gated := next.Milestone == "M1" && plan.Milestones[0].Status != layer.Done
			if gated || slices.ContainsFunc(needs[next.ID], func(need string) bool { return !done[need] }) {
				t.Fatalf("next is %+v, which is blocked", *next)
			}
		}
	})
}

func TestAMapOrAListInThePlaceOfANameOpensNoGate(t *testing.T) {
	for _, edit := range []string{
		second + " | [A] | \n  - A: first", second + " | [A] | \n  - id: A\n    why: first",
		second + " | [A] | [A: first]", second + " | [A] | [[A]]", second + " | [A] | {A: first}",
		second + " = id: B\ntitle: Two\nmilestone: [M1]\n",
		second + " = id: B\ntitle: Two\nmilestone: M2\n",
	} {
		b := sandbox.New(t, cleanFiles)
		b.Edit(edit, ".ai/project/milestones/M2.yaml = id: M2\ntitle: Later\ndepends_on: [{M1: first}]\n")
		_, err := b.Open().Apply(workspace.Act(layer.Name, b.Dir, layer.Stamp("start", "B"), nil))
		if got := planOf(b).Issues[1].Status; err == nil || got != layer.Blocked {
			t.Errorf("after %q, B is %s and starting it gives %v", edit, got, err)
		}
	}
	b := sandbox.New(t, cleanFiles)
	b.Edit(first + " | [tests] | [{tests: all}]\ncompleted_at: 2026-05-01")
	if got := planOf(b).Issues[0].Status; got != layer.Verify {
		t.Errorf("A is %s without its evidence", got)
	}
}

func TestANewLayerChecksEverySection(t *testing.T) {
	b := sandbox.New(t, "")
	b.Do(workspace.Init(layer.Name))
	b.Edit(".ai/repo/rules/r.md = ---\n", ".ai/repo/prompts/p.md = p", ".ai/repo/skills/s/SKILL.md = s",
		".ai/repo/adrs/0001-a.md = a", "rm .ai/repo/workflows", "rm .ai/repo/knowledge")
	const want = "L-01 0001-a.md:1, L-01 SKILL.md:1, L-01 p.md:1, L-01 r.md:1, " +
		"L-03 manifest.yaml:12, L-03 manifest.yaml:13"
	if got := sandbox.Brief(b.Open().State().Findings()); got != want {
		t.Errorf("found %s, want %s", got, want)
	}
}
