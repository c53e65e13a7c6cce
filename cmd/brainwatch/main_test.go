package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/itchyny/gojq/cli"
	"github.com/rogpeppe/go-internal/testscript"

	"brainwatch/internal/demo"
	"brainwatch/internal/sandbox"
	"brainwatch/model/dates"
)

// TestMain puts the test binary on PATH as brainwatch, and as the jq that the test scripts need.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"brainwatch": main, "jq": func() { os.Exit(cli.Run()) }})
}

func environment(home string) []string {
	return []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + home, "USER=mira", "TERM=xterm-256color",
		"GIT_CONFIG_NOSYSTEM=1", "BRAINWATCH_NOW=" + dates.Format(sandbox.Epoch),
		"GIT_AUTHOR_NAME=Test", "GIT_AUTHOR_EMAIL=test@example.com",
		"GIT_COMMITTER_NAME=Test", "GIT_COMMITTER_EMAIL=test@example.com",
		"GORACE=atexit_sleep_ms=0", // or each process waits a second under the race detector
	}
}

func command(b *sandbox.Box, args ...string) *exec.Cmd { return program(b, "brainwatch", args...) }

func program(b *sandbox.Box, name string, args ...string) *exec.Cmd {
	command := exec.Command(name, args...)
	command.Dir, command.Env = b.Dir, environment(b.Env["HOME"])
	return command
}

func exitStatus(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	} else if err != nil {
		return -1
	}
	return 0
}

// scripts are all of testdata/script. The race detector makes each process slow to start, so -short takes a few.
func scripts() (files []string) {
	names := []string{"*"}
	if testing.Short() {
		names = []string{"once", "changes", "hook", "move", "recover", "review", "task_check"}
	}
	for _, name := range names {
		found, _ := filepath.Glob("../../testdata/script/" + name + ".txt*")
		files = append(files, found...)
	}
	return files
}

// TestScripts runs testdata/script.
// "demo" enters a copy of the demo, and "exits N ARGS" runs brainwatch for that status.
func TestScripts(t *testing.T) {
	t.Parallel()
	testscript.Run(t, testscript.Params{
		Files:       scripts(),
		WorkdirRoot: sandbox.New(t, "").Dir,
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, environment(env.WorkDir)...)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"demo": func(ts *testscript.TestScript, _ bool, _ []string) {
				ts.Check(sandbox.WriteDemo(ts.MkAbs(demo.Name)))
				ts.Check(ts.Chdir(demo.Name))
			},
			"exits": func(ts *testscript.TestScript, _ bool, args []string) {
				if got := strconv.Itoa(exitStatus(ts.Exec("brainwatch", args[1:]...))); got != args[0] {
					ts.Fatalf("exit status %s, want %s", got, args[0])
				}
			},
		},
	})
}
