package main

import (
	_ "embed"
	"fmt"
	"os"

	"golang.org/x/tools/txtar"

	"brainwatch/model/git"
)

//go:embed testdata/repository.txtar
var repository []byte

// history commits the files, and then moves on without updating the instructions.
var history = [][]string{
	{"init", "--quiet", "--initial-branch=main", "--template="},
	{"add", "."},
	{"commit", "--quiet", "--message", "Deliver webhooks"},
	{"mv", "deliver/retry.go", "deliver/backoff.go"},
	{"rm", "--quiet", "docs/release.md", "docs/style.md"},
	{"commit", "--quiet", "--message", "Tidy up"},
}

// writeRepository fixes the commits' authors and dates, so that their hashes are the same in every picture.
func writeRepository(dir string) error {
	files, err := txtar.FS(txtar.Parse(repository))
	if err != nil {
		return err
	}
	if err := os.CopyFS(dir, files); err != nil {
		return err
	}
	env := []string{"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1"}
	for _, role := range []string{"GIT_AUTHOR", "GIT_COMMITTER"} {
		env = append(env, role+"_NAME=Ferry", role+"_EMAIL=ferry@example.com", role+"_DATE=2026-06-01T12:00:00Z")
	}
	for _, args := range history {
		if _, err := git.RunWith(dir, env, nil, args...); err != nil {
			return fmt.Errorf("git %s: %w", args[0], err)
		}
	}
	return nil
}
