//go:build unix

package seats_test

import (
	"context"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"brainwatch/checks/review"
	"brainwatch/checks/workspace"
	"brainwatch/internal/sandbox"
	"brainwatch/internal/seats"
)

const seat = "sh seat.sh"

// A unit is the one of testdata/unit.txtar.
type unit struct {
	*sandbox.Box
	w       *workspace.Workspace
	options seats.Options
}

func newUnit(t *testing.T, spec bool) *unit {
	t.Parallel()
	archive, err := os.ReadFile("testdata/unit.txtar")
	if err != nil {
		t.Fatal(err)
	}
	u := &unit{Box: sandbox.New(t, string(archive))}
	u.Commit()
	u.Git("tag", "base")
	u.w = u.Open()
	start := review.Start{
		Unit: "u", Budget: 3, Criteria: []string{"sum.sh adds two numbers."},
		Without: []string{"inverse-spec", "project-rules", "cold-alternatives"},
	}
	if spec {
		start.Spec = u.Abs("spec.md")
	}
	_, err = u.w.Apply(workspace.Act(review.Name, review.Root(u.Dir), start.Action(), nil))
	u.Must(err)
	env := []string{"PATH=" + os.Getenv("PATH"), "HOME=" + u.Env["HOME"], "GIT_CONFIG_NOSYSTEM=1"}
	u.options = seats.Options{Unit: "u", Env: env, Progress: func(line string) { t.Log(line) }}
	return u
}

func (u *unit) run(commands ...string) seats.Outcome {
	u.Helper()
	u.options.Seats = commands
	outcome, err := seats.Run(context.Background(), u.w, u.options)
	u.Must(err)
	return outcome
}

func only(stages ...string) (commands []string) {
	for _, stage := range stages {
		commands = append(commands, stage+"="+seat)
	}
	return commands
}

var readers = []string{"correctness", "cleanliness", "spec-compliance", "duplicates", "quality"}

// wantRefused asks that one stage has used its tries, for a cause, and that these others are still due.
func (u *unit) wantRefused(outcome seats.Outcome, stage, cause string, next ...string) {
	u.Helper()
	asked := outcome.Status.Questions
	if len(asked) != 1 || asked[0].ID != "attempts/"+stage || !strings.Contains(asked[0].Text, cause) ||
		!slices.Equal(outcome.Status.Next, next) {
		u.Fatalf("got %+v after %s, want %s refused for %q", outcome, u.Read(".brainwatch/review-attempts.json"),
			stage, cause)
	}
}

func TestARunTakesABugThroughAFixToAcceptance(t *testing.T) {
	u := newUnit(t, true)
	paused := u.run(seat)
	if paused.Status.State != review.Implementing || paused.Reports[1].Text != "The soundness seat is done." {
		t.Fatalf("got %+v, want a pause with the spec review's reports", paused)
	}
	// The roast ends while the fix has a file in the tree, and neither can end unless they run side by side.
	status := u.run(seat,
		"fix=touch draft; until [ -e notes/roasted ]; do sleep 0.02; done; sleep 0.1; rm draft; "+seat,
		"roast=until [ -e draft ]; do sleep 0.02; done; touch notes/roasted; "+seat).Status
	if status.State != review.Accepted || status.Round != 2 || !slices.Equal(status.Closed, []string{"r1:d1"}) {
		t.Errorf("got %+v, want r1:d1 closed and the unit accepted in round 2", status)
	}
	u.WantText("sum.sh", "$1 + $2")
}

func TestABadSeatIsRefusedWithItsCause(t *testing.T) {
	for cause, command := range map[string]string{
		"no JSON object, but: Fine.": "echo Fine.",
		"printed nothing":            "true",
		"more than 16 MiB":           "cat /dev/zero",
		"exit status 3: no credit":   seat + "; echo no credit >&2; exit 3",
		"timed out after 50ms":       "sleep 60",
		"[R-02]":                     `echo '{"by": "me"}'`,
		"put back: spec.md":          "echo more >>spec.md; " + seat,
		"put back: HEAD moved":       "git checkout --orphan other; " + seat,
	} {
		t.Run(cause, func(t *testing.T) {
			u := newUnit(t, true)
			if command == "sleep 60" {
				u.options.Timeout = 50 * time.Millisecond
			}
			u.wantRefused(u.run("soundness="+command), "soundness", cause, "gap-finder")
		})
	}
}

func TestARefusalGoesBackWithTheResult(t *testing.T) {
	u := newUnit(t, true)
	u.run(seat, `soundness=if mkdir notes/tried; then echo '{"report": "A gap."}'; else `+seat+"; fi")
	u.WantText("notes/soundness.prompt", "[R-02]", `{"report": "A gap."}`)
	u.WantText(".review/u/soundness.json", "is done")
}

func TestOnlyTheReaderThatEditsIsBlamed(t *testing.T) {
	u := newUnit(t, false)
	outcome := u.run(seat, "duplicates=echo same >junk; "+seat)
	u.wantRefused(outcome, "duplicates", "junk")
	u.WantText(".review/u/round-1/correctness.json", "It subtracts.")
	u.WantText("junk", "same")
}

func TestAnEditThatNobodyRepeatsStopsTheRun(t *testing.T) {
	u := newUnit(t, true)
	outcome := u.run("rm -f spec.md; " + seat)
	if len(outcome.Status.Next) != 2 || !strings.Contains(outcome.Reason, "spec.md") {
		t.Errorf("got %+v, want both seats still due, and the file named", outcome)
	}
}

func TestTheFixIsNotBlamedForTheRoast(t *testing.T) {
	u := newUnit(t, false)
	u.wantRefused(u.run(seat, "roast=touch junk; "+seat), "roast", "junk", "fix")
	if counted := u.Read(".brainwatch/review-attempts.json"); strings.Contains(counted, "fix.json") {
		t.Errorf("the fix was counted: %s", counted)
	}
}

func TestTheFixIsNotBlamedForACommitOfTheRoast(t *testing.T) {
	u := newUnit(t, false)
	outcome := u.run(seat, "fix="+seat+"; touch notes/fixed; until [ -e notes/roasted ]; do sleep 0.02; done",
		"roast=until [ -e notes/fixed ]; do sleep 0.02; done; "+
			"git -c user.name=T -c user.email=t@example.com commit -q --allow-empty -m x; touch notes/roasted; "+seat)
	u.wantRefused(outcome, "roast", "HEAD moved", "fix")
	if counted := u.Read(".brainwatch/review-attempts.json"); strings.Contains(counted, "fix.json") {
		t.Errorf("the fix was counted: %s", counted)
	}
}

func TestAHardFlagLosesNoOtherResult(t *testing.T) {
	u := newUnit(t, true)
	outcome := u.run("gap-finder=REPORT=HARD-FLAG:no "+seat, "sleep 0.2; "+seat)
	if outcome.Status.State != review.Aborted {
		t.Errorf("got %+v, want it aborted", outcome)
	}
	u.WantText(".review/u/soundness.json", "is done")
}

func TestJobsLimitTheSeatsAtWork(t *testing.T) {
	u := newUnit(t, false)
	u.run(only("implement")...)
	u.options.Jobs = 2
	var commands []string
	for _, reader := range readers {
		commands = append(commands, reader+"=echo in >>notes/log; "+seat+"; echo out >>notes/log")
	}
	outcome := u.run(commands...)
	atWork := 0
	for _, event := range strings.Fields(u.Read("notes/log")) {
		atWork += map[string]int{"in": 1, "out": -1}[event]
		if atWork > 2 {
			t.Fatalf("%d seats were at work", atWork)
		}
	}
	if outcome.Reason != "no --seat gives a command for verify" {
		t.Errorf("got %+v, want it to end at verify", outcome)
	}
}

func TestThePaneFollowsARunAndASecondRunIsRefused(t *testing.T) {
	u := newUnit(t, true)
	live := u.Watch(false)
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error)
	u.options.Seats = []string{"soundness=mkdir notes/tried || sleep 60"}
	go func() {
		_, err := seats.Run(ctx, u.w, u.options)
		ended <- err
	}()
	await := func(cell string) {
		for detail := ""; !strings.Contains(detail, "| soundness | "+cell+" |"); {
			select {
			case <-live.Updated():
				detail = review.Source().Boards[0].Rows(live.View(review.Name, review.Root(u.Dir)))[0].Detail()
			case <-time.After(time.Minute):
				cancel()
				t.Fatalf("the pane never showed %q:\n%s", cell, detail)
			}
		}
	}
	await("**running**, refused ×1")
	if _, err := seats.Run(ctx, u.Open(), u.options); err == nil || !strings.Contains(err.Error(), "another") {
		t.Errorf("a second run gave %v", err)
	}
	cancel()
	if err := <-ended; err == nil {
		t.Error("a cancelled run ended without an error")
	}
	await("refused ×1")
}
