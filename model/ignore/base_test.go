package ignore_test

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"brainwatch/internal/sandbox"
	"brainwatch/model/ignore"
)

// configured makes a repository on the branch "work", and a home whose file "more" has git ignore *.draft.
func configured(t *testing.T, global string) *sandbox.Box {
	t.Helper()
	repo, home := sandbox.New(t, ""), sandbox.New(t, "")
	repo.Git("init", "--quiet", "--initial-branch=work")
	repo.Git("config", "remote.origin.url", "https://example.com/team/shop")
	home.Write("patterns", "*.draft\n")
	home.Write("more", "[core]\nexcludesFile = ~/patterns\n")
	home.Write(".gitconfig", strings.ReplaceAll(global, "REPO", filepath.ToSlash(repo.Dir)))
	t.Setenv("HOME", home.Dir)
	t.Setenv("XDG_CONFIG_HOME", home.Dir)
	t.Setenv("GIT_CONFIG_GLOBAL", home.Abs(".gitconfig"))
	t.Setenv("GIT_CONFIG_SYSTEM", os.DevNull)
	t.Setenv("GIT_CONFIG_COUNT", "0")
	return repo
}

func TestTheGlobalIgnoreFileIsTheOneThatGitWouldUse(t *testing.T) {
	for header, want := range map[string]bool{
		`[include]`:                    true,
		`[includeIf "gitdir:REPO/"]`:   true,
		`[includeIf "gitdir:/other/"]`: false,
		`[includeIf "onbranch:work"]`:  true,
		`[includeIf "onbranch:other"]`: false,
		`[includeIf "hasconfig:remote.*.url:https://example.com/team/**"]`: true,
	} {
		repo := configured(t, header+"\npath = more\n")
		if got := ignore.Base(repo.Dir).Ignored("a.draft", false); got != want {
			t.Errorf("with %s, a.draft is ignored: %v, want %v", header, got, want)
		}
	}
}

func TestSettingsComeFromFilesAndFromTheEnvironment(t *testing.T) {
	repo := configured(t, "[core]\nEXCLUDESFILE = ~/patterns\n")
	repo.Git("config", "--replace-all", "core.ignoreCase", "false")
	if rules := ignore.Base(repo.Dir); !rules.Ignored("a.draft", false) || rules.Ignored("a.DRAFT", false) {
		t.Error("want a.draft ignored, and a.DRAFT kept")
	}
	repo.Git("config", "--unset", "core.ignoreCase")
	t.Setenv("GIT_CONFIG_COUNT", "1")
	t.Setenv("GIT_CONFIG_KEY_0", "core.ignoreCase")
	t.Setenv("GIT_CONFIG_VALUE_0", "yes")
	if !ignore.Base(repo.Dir).Ignored("a.DRAFT", false) {
		t.Error("with core.ignoreCase in the environment, want a.DRAFT ignored")
	}
}

func TestAnOrdinaryConfigurationStartsNoProcess(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("elsewhere git init may set core.ignoreCase")
	}
	repo := configured(t, "[user]\nemail = team@example.com\n")
	repo.Write(".git/info/exclude", "*.tmp\n")
	repo.Write("bin/git", "#!/bin/sh\n: > \"$0.ran\"\n")
	repo.Must(os.Chmod(repo.Abs("bin/git"), 0o755))
	t.Setenv("PATH", repo.Abs("bin"))
	if !ignore.Base(repo.Dir).Ignored("a.tmp", false) {
		t.Error("want a.tmp ignored")
	}
	if _, err := os.Stat(repo.Abs("bin/git.ran")); err == nil {
		t.Error("git was run")
	}
}
