package vault_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
)

func TestAnEdgeThatCannotBeFollowedOpensNoGate(t *testing.T) {
	const frames, depends = "design_brief_frames_not_draft", "design_brief_depends_on_inquiry_resolved"
	const derived = "decision_derived_from_accepted"
	unreadable := edits(design+" | frames | depends_on: letters\nframes", inquiry+" | open | @open")
	halfMapped := edits(design+" | proposed | accepted", decision+" | [backoff] | [backoff, {x: y}]")
	for _, c := range []struct {
		edits           []string
		id, to, blocker string
	}{
		{edits(design + " | frames | depends_on:\n  - letters: first\nframes"), "backoff", "accepted", depends},
		{edits(design + " | frames | depends_on: [[a], [b]]\nframes"), "backoff", "accepted", depends},
		{edits(design + " | frames | depends_on: leters\nframes"), "backoff", "accepted", depends},
		{unreadable, "backoff", "accepted", depends},
		{edits(design + ` | "[[loss]]" | {loss: mostly}`), "backoff", "accepted", frames},
		{edits(problem + " | accepted | daft"), "backoff", "accepted", frames},
		{halfMapped, "retry", "accepted", derived},
		{edits(inquiry + " | arc: outage | arc: {outage: mostly}"), "outage", "closed", "arc_all_inquiries_closed"},
		{edits(inquiry + " | open | opne"), "outage", "closed", "arc_all_inquiries_closed"},
	} {
		b := clean(t)
		b.Edit(c.edits...)
		if plan, err := b.Move(c.id, c.to); err == nil || plan.Checks[0].Blockers[0].Rule != c.blocker {
			t.Errorf("after %q, %s → %s gave %v, want %s", c.edits, c.id, c.to, err, c.blocker)
		}
	}
}

func TestARefusedMoveNamesTheLineToRepair(t *testing.T) {
	for _, status := range []string{"@proposed", "propsed"} {
		b := clean(t)
		b.Edit(design + " | proposed | " + status)
		_, err := b.Move("backoff", "accepted")
		if err == nil || !strings.Contains(err.Error(), "repair "+design+":4 first") {
			t.Errorf("status %s gave %v", status, err)
		}
	}
}

func TestKeysThatAreGivenAreVetted(t *testing.T) {
	for name, job := range map[string]func(checks.Ref, checks.Values) workspace.Job{
		"set": workspace.Set,
		"new": func(_ checks.Ref, values checks.Values) workspace.Job {
			return workspace.New("scope", "Disk", values)
		},
		"transition": func(ref checks.Ref, values checks.Values) workspace.Job {
			return workspace.Transition(ref, checks.Request{To: "retired", Values: values})
		},
	} {
		b := clean(t)
		scope, err := b.Open().State().Resolve("net")
		b.Must(err)
		for _, key := range []string{"tags++", "-tags", "tags ", "a:b", "[x]"} {
			_, err := b.Open().Apply(job(scope.Ref, checks.Values{key: "x"}))
			if _, refused := errors.AsType[*checks.Refusal](err); err == nil || refused {
				t.Errorf("%s of %q gave %v, want an error of usage", name, key, err)
			}
		}
		values := checks.Values{"auhtor": "2026", "due": "2026-12-01", "established": "2026-05-01"}
		plan := b.Do(job(scope.Ref, values))
		if want := []string{"auhtor is no known key; did you mean author?"}; !slices.Equal(plan.Remarks, want) {
			t.Errorf("%s remarks %q, want %q", name, plan.Remarks, want)
		}
		b.WantText(b.Open().State().Show(plan.Change.Edits[0].Path), ` "2026"`, ` "2026-12-01"`, " 2026-05-01")
	}
}

func TestANewFileAvoidsReservedNames(t *testing.T) {
	b := clean(t)
	for title, at := range map[string]string{"Readme": "v/scopes/readme-scope.md", "COM1": "v/scopes/com1-scope.md"} {
		b.Do(workspace.New("scope", title, nil))
		b.WantText(at, "# "+title)
	}
}
