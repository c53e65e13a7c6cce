package layer_test

import (
	"os"
	"runtime"
	"strings"
	"testing"

	"brainwatch/internal/sandbox"
)

func enforced(t *testing.T, wiring string) *sandbox.Box {
	b := sandbox.New(t, cleanFiles)
	entry := "{name: gate, path: bin/check, wired_by: " + wiring + "}"
	b.Edit(policy + " | profiles: | enforcement:\n  - " + entry + "\nprofiles:")
	return b
}

func TestASwallowedFailureIsNoEnforcement(t *testing.T) {
	b := enforced(t, "ci:ci.sh")
	for script, swallowed := range map[string]bool{
		"check || true": true, "check||:": true, "check || exit 0 # for now": true, "check || /bin/true\r\n": true,
		"check ||\n  true": true, "check || return 0": true, "check || true; echo done": true,
		`run: "check || true"`: true, `check || echo "failed; ignored" >&2`: true,
		"check || { echo no; exit 0; }": true, "x=$(check || true)": true,
		"if x; then check || :; fi": true, "{ check; } || true": true, "check && next || true": true,

		"check": false, "check || exit 1": false, "check || exit $?": false, "check || exit": false,
		`check || { echo "no"; exit 1; }`: false, `check || echo "no" && exit 1`: false,
		"if ! check; then rm x || true; exit 1; fi": false, "cd x || true; check": false, "check || truest": false,
		"check || true\ncheck": false, "check || failed=1": false, "check || echo no >> failures": false,
	} {
		b.Write("ci.sh", script)
		if got := sandbox.Brief(b.Open().State().Findings()); (got == "L-15 policy.yaml:5") != swallowed {
			t.Errorf("%q gives %q, but swallowed is %v", script, got, swallowed)
		}
	}
}

func TestAHookMustBeExecutable(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("files have no such permission")
	}
	b := enforced(t, "git-hook:pre-push")
	b.Git("init", "--quiet")
	b.Git("config", "core.hooksPath", "hooks")
	b.Write("hooks/pre-push", "run-parts $0.d\n")
	b.Edit("hooks/pre-push.d/gate = ./bin/check \\\n  all\n", "hooks/pre-push.d/notes = x")
	for _, c := range []struct {
		hook, gate os.FileMode
		want       string
	}{
		{0o755, 0o755, ""},
		{0o644, 0o755, "hooks/pre-push is not executable"},
		{0o755, 0o644, "hooks/pre-push.d/gate is not executable"},
	} {
		b.Must(os.Chmod(b.Abs("hooks/pre-push"), c.hook))
		b.Must(os.Chmod(b.Abs("hooks/pre-push.d/gate"), c.gate))
		got := ""
		for _, finding := range b.Open().State().Findings() {
			got += strings.TrimPrefix(finding.Message, "gate is not wired: ")
		}
		if got != c.want {
			t.Errorf("modes %o and %o give %q, want %q", c.hook, c.gate, got, c.want)
		}
	}
}
