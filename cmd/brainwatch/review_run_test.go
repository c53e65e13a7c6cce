//go:build unix

package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"brainwatch/internal/sandbox"
)

// killingSeat does its work, and then, once for each stage, leaves children behind and kills the run.
// Every process of a seat holds the pipe notes/alive open.
const killingSeat = `exec 3>notes/alive
sh seat.sh
sleep 60 >/dev/null 2>&1 &
case $BRAINWATCH_STAGE in soundness | implement | quality | verify | fix | roast)
	mkdir "notes/$BRAINWATCH_STAGE.killed" || exit 0
	trap '' TERM
	[ -d /proc ] && setsid sleep 60 &
	kill -s %s $PPID
	sleep 60
esac`

func TestAKilledRunLeavesNoChildAndEndsTheSame(t *testing.T) {
	t.Parallel()
	archive, err := os.ReadFile("../../internal/seats/testdata/unit.txtar")
	if err != nil {
		t.Fatal(err)
	}
	b := sandbox.New(t, string(archive))
	b.Commit()
	b.Git("tag", "base")
	b.Must(command(b, strings.Fields("review start u --spec spec.md --without inverse-spec "+
		"--without project-rules --without cold-alternatives")...).Run())
	b.Must(syscall.Mkfifo(b.Abs("notes/alive"), 0o600))
	alive, err := os.OpenFile(b.Abs("notes/alive"), os.O_RDONLY|syscall.O_NONBLOCK, 0)
	b.Must(err)
	defer func() { _ = alive.Close() }()

	var output []byte
	kills := 0
	for runs, status := 0, -1; status != 0; runs++ {
		if runs == 10 {
			t.Fatalf("the unit is stuck:\n%s", output)
		}
		seat := fmt.Sprintf(killingSeat, []string{"KILL", "TERM"}[runs%2])
		output, err = command(b, "review", "run", "u", "--jobs=1", "--seat", seat).CombinedOutput()
		status = exitStatus(err)
		if status == -1 {
			kills++
		}
		_ = alive.SetReadDeadline(time.Now().Add(40 * time.Second)) // where a pipe has none, the test has one
		if _, err := io.ReadAll(alive); err != nil {
			t.Fatalf("a child outlived the run: %v\n%s", err, output)
		}
	}
	said := strings.Join(strings.Fields(string(output)), " ")
	for _, want := range []string{"state accepted", "round 2, with 1 of 3", "closed r1:d1"} {
		if !strings.Contains(said, want) || kills != 6 {
			t.Errorf("after %d kills, want 6 and %q in:\n%s", kills, want, output)
		}
	}
	b.WantText("notes/fix.prompt", "An earlier try may have left work: HEAD moved")
}
