package decisions_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"brainwatch/checks"
	"brainwatch/checks/decisions"
	"brainwatch/checks/workspace"
	"brainwatch/internal/sandbox"
)

func logsFoundIn(state *workspace.State) string {
	var logs []string
	for _, view := range state.Views(decisions.Name) {
		logs = append(logs, state.Show(view.Dir()))
	}
	return strings.Join(logs, " ")
}

func TestWhatIsALog(t *testing.T) {
	b := sandbox.New(t, `
-- .adr-dir --
  notes/why
-- notes/why/a.md --
-- site/.log4brains.yml --
project:
  adrFolder: ./all
  packages:
    - adrFolder: ../../outside
    - adrFolder: absent
    - adrFolder: one
-- site/all/a.md --
-- site/one/a.md --
-- app/Decisions/a.md --
## Context and problem
-- game/decisions/1-left.md --
# Go left
-- game/decisions/README.md --
Status: accepted
-- test/fixtures/adr/a.md --
Status: accepted
-- .claude/commands/adr/new.md --
## Context
-- .gitignore --
built/
-- built/adr/a.md --
Status: accepted
`)
	if got, want := logsFoundIn(b.Open().State()), "app/Decisions notes/why site/all site/one"; got != want {
		t.Errorf("the logs are %s, want %s", got, want)
	}
}

func TestLogsComeAndGoUnderAWatch(t *testing.T) {
	b := sandbox.New(t, threeRecords+"-- app/adr/a.md --\n# A\n-- .adr-dir --\nnotes/why\n")
	live := b.Watch(false)
	for _, step := range []struct{ edit, want string }{
		{"app/adr/a.md = Status: draft", "app/adr docs/adr"},
		{"rm app/adr/a.md", "docs/adr"},
		{"notes/why/a.md = # A", "docs/adr notes/why"},
	} {
		b.Edit(step.edit)
		b.WantAsCold(live)
		if got := logsFoundIn(live.State()); got != step.want {
			t.Errorf("after %q the logs are %s, want %s", step.edit, got, step.want)
		}
	}
}

func TestANumberNamesARecordUnlessItIsAnID(t *testing.T) {
	b := sandbox.New(t, threeRecords+"-- app/adr/2.md --\nStatus: draft\n")
	state := b.Open().State()
	ids := map[string]string{"adr-001": "0001-poll-for-jobs", "3": "0003-weigh-jobs", "2": "2", "02": ""}
	for name, want := range ids {
		if found, _ := state.Resolve(name); found.ID != want {
			t.Errorf("%s names %q, want %q", name, found.ID, want)
		}
	}
}

func TestALinkFollowsGit(t *testing.T) {
	b := sandbox.New(t, threeRecords)
	b.Edit(linking("[Next](0002-use-a-queue.md)."))
	b.Commit()
	b.Edit("mv jobs/poll.go jobs/loop.go", "mv "+queueFile+" docs/adr/0002-queues.md")
	b.Commit()
	b.Do(workspace.Fix(func(checks.Finding) bool { return true }))
	b.WantText(pollFile, "(../../jobs/loop.go)", "(0002-queues.md)")
}

func TestProposals(t *testing.T) {
	const (
		other  = "app/adr/1-a.md = Status: accepted\nSupersedes [a](../../" + pollFile + ")"
		second = weighFile + " | status: accepted | status: accepted\nsupersedes: 1"
	)
	for want, edits := range map[string][]string{
		"0002-use-a-queue []":                 {saying(queueFile, "Supersedes 1")},
		"0003-weigh-jobs []":                  {saying(pollFile, "Superseded by 3")},
		"0002-use-a-queue [several-outcomes]": {saying(pollFile, "Superseded by 2"), second},
		"app/adr/1-a.md []":                   {other},
		"":                                    {saying(queueFile, "Supersedes ADR-1 in part")},
	} {
		b := sandbox.New(t, threeRecords)
		b.Edit(edits...)
		got := ""
		for _, offer := range b.Open().State().Proposals(nil) {
			got += fmt.Sprint(offer.Values[checks.SuccessorInput], " ", offer.Review)
			if offer.Artifact.Abs() != b.Abs(pollFile) || offer.To != "superseded" {
				t.Errorf("%s is offered %s", offer.Artifact.ID, offer.To)
			}
		}
		if got != want {
			t.Errorf("%q gives %q, want %q", edits, got, want)
		}
	}
}

func relatedRecords(t *testing.T) *workspace.State {
	b := sandbox.New(t, threeRecords)
	b.Edit(
		pollFile+" | Accepted | Superseded by [2](0002-use-a-queue.md)\nRelates to 3\nAmended by 9",
		linking("[a](gone.md) [b](/route)"),
		saying(queueFile, "Supersedes 1\n\nSee [3](0003-weigh-jobs.html)."),
		weighFile+" | # Weigh jobs | # Weigh jobs\nRelates to 1",
	)
	return b.Open().State()
}

func TestARelationIsOneEdge(t *testing.T) {
	state := relatedRecords(t)
	for name, want := range map[string][]string{
		"1": {
			"outgoing links /route", "outgoing links gone.md", "outgoing links jobs/poll.go",
			"outgoing relates to 0003-weigh-jobs", "incoming amends 9", "incoming contains docs/adr",
			"incoming supersedes 0002-use-a-queue",
		},
		"3": {
			"incoming contains docs/adr", "incoming links 0002-use-a-queue", "incoming relates to 0001-poll-for-jobs",
		},
	} {
		artifact, _ := state.Resolve(name)
		var got []string
		for _, edge := range state.Edges(artifact) {
			got = append(got, fmt.Sprintf("%s %s %s", edge.Direction, edge.Kind, edge.NeighbourID()))
		}
		if !slices.Equal(got, want) {
			t.Errorf("the edges at %s are %q, want %q", name, got, want)
		}
	}
}

func TestListAndBoardShowSuccessors(t *testing.T) {
	views := relatedRecords(t).Views(decisions.Name)
	listing, err := decisions.List(views, "Accepted")
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, record := range listing.Logs[0].Records {
		got = append(got, fmt.Sprint(*record.Number, record.Supersedes, record.SupersededBy))
	}
	for _, row := range decisions.Source().Boards[0].Rows(views[0]) {
		for _, tag := range row.Tags {
			row.Title += ", " + tag.Text
		}
		got = append(got, row.Title)
	}
	want := []string{
		"2 [0001-poll-for-jobs] []", "3 [] []", "docs/adr", "1. Poll for jobs, superseded, → 0002-use-a-queue",
		"2. Use a queue, accepted", "0003 Weigh jobs, accepted",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if _, err := decisions.List(views, "draft"); err == nil {
		t.Error("a word that is no state was taken")
	}
}
