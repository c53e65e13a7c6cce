//go:build unix

package git_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"brainwatch/internal/sandbox"
	"brainwatch/model/git"
)

func wantDirty(t *testing.T, b *sandbox.Box, want string) {
	t.Helper()
	if dirty, err := git.Dirty(b.Dir, "."); err != nil || strings.Join(dirty, ",") != want {
		t.Errorf("dirty: %q, %v; want %q", dirty, err, want)
	}
}

func TestAFilteredFileIsCleanUntilItChanges(t *testing.T) {
	b := sandbox.New(t, "-- .gitattributes --\n*.txt filter=up\n")
	b.Commit()
	b.Git("config", "filter.up.clean", "tr a-z A-Z")
	b.Write("a b.txt", "abc\n")
	later := time.Now().Add(time.Hour) // no older than the index, so git reads it again
	b.Must(os.Chtimes(b.Abs("a b.txt"), later, later))
	b.Commit()
	wantDirty(t, b, "")
	b.Edit("a b.txt = abd\n", "new = x")
	wantDirty(t, b, "a b.txt,new")
}

func TestASubmoduleWithChangesIsDirtyAndRunsNothing(t *testing.T) {
	b := sandbox.New(t, "-- a.txt --\na\n-- .gitattributes --\n* filter=x\n")
	b.Commit()
	b.Git("-c", "protocol.file.allow=always", "submodule", "--quiet", "add", b.Dir, "inner")
	b.Commit()
	wantDirty(t, b, "")
	b.Git("-C", "inner", "config", "filter.x.clean", "touch "+b.Abs("ran")+"; cat")
	b.Write("inner/a.txt", "b\n")
	wantDirty(t, b, "inner")
	if _, absent := os.Stat(b.Abs("ran")); absent == nil {
		t.Error("the submodule's filter ran")
	}
}
