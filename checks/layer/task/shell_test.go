package task

import (
	"strings"
	"testing"
)

func TestHollowCommands(t *testing.T) {
	t.Parallel()
	for command, want := range map[string]bool{
		"": true, " ; ": true, "true && echo fine || :": true, "printf ok;exit  0": true,
		"(true)\n# make test": true, "/bin/true": true,
		"make test": false, "echo go && make": false, "true\nmake": false, "exit 1": false,
		"echoes": false, "truest": false, "false || true": false,
	} {
		if got := isHollow(command); got != want {
			t.Errorf("isHollow(%q) = %v, want %v", command, got, want)
		}
	}
}

func TestOnlyTheEndOfALongOutputIsKept(t *testing.T) {
	t.Parallel()
	run := runShell(t.TempDir(), "yes | head -c 200000; echo last >&2; exit 4")
	if run.exit != 4 || len(run.output) > tailBytes+len("…") || !strings.HasSuffix(run.output, "y\nlast") {
		t.Errorf("got exit %d and %d bytes, want 4 and the last %d", run.exit, len(run.output), tailBytes)
	}
}
