//go:build unix

package workspace_test

import (
	"os"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"

	"brainwatch/checks"
	"brainwatch/internal/sandbox"
)

func aliasBomb() string {
	text := "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n"
	for i := '1'; i <= '9'; i++ {
		text += "a" + string(i) + ": &a" + string(i) + " [" + strings.Repeat("*a"+string(i-1)+", ", 10) + "]\n"
	}
	return text
}

func TestEachHostileFileGivesOneFindingThatNamesTheCause(t *testing.T) {
	deepList := strings.Repeat("[", 100_000) + strings.Repeat("]", 100_000)
	const budget = 256 << 20
	holding := func(text string) func(string) error {
		return func(path string) error { return os.WriteFile(path, []byte(text), 0o666) }
	}
	cases := map[string]func(path string) error{
		"16 MiB":               holding(strings.Repeat("x", 16<<20+1)),
		"1 MiB":                holding("---\na: " + strings.Repeat("x", 1<<20) + "\n---\n"),
		"64":                   holding("---\na: " + deepList + "\n---\n"),
		"100":                  holding("---\n" + aliasBomb() + "---\n"),
		"UTF-8":                holding("---\nid: caf\xe9\n---\n"),
		"UTF-16":               holding("\xff\xfe-\x00-\x00-\x00"),
		"CR alone":             holding("---\rid: a\r---\r"),
		"merge conflict":       holding("---\n<<<<<<< a\nid: a\n=======\nid: b\n>>>>>>> b\n---\n"),
		"pipe":                 func(path string) error { return syscall.Mkfifo(path, 0o666) },
		"loop":                 func(path string) error { return os.Symlink(path, path) },
		"loops back":           func(path string) error { return os.Symlink("..", path) },
		"out of the workspace": func(path string) error { return os.Symlink(t.TempDir(), path) },
	}
	if os.Geteuid() != 0 {
		cases["permission"] = func(path string) error { return os.WriteFile(path, nil, 0) }
	}
	b := sandbox.Demo(t)
	b.Edit("rm deliver", "rm docs", "rm .review")
	known := len(b.Open().State().Findings())
	for _, path := range []string{"project-brain/tree/delivery/odd.md", "vault/briefs/odd.md"} {
		for cause, plant := range cases {
			b.Must(plant(b.Abs(path)))
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			found := b.Open().State().Findings()
			runtime.ReadMemStats(&after)
			i := slices.IndexFunc(found, func(finding checks.Finding) bool { return finding.Abs() == b.Abs(path) })
			if len(found) != known+1 || i < 0 || !strings.Contains(found[i].Message, cause) {
				verdict := sandbox.Verdict(b.Open().State())
				t.Errorf("%s in %s: want one more finding that names it, found:\n%s", cause, path, verdict)
			}
			if used := after.TotalAlloc - before.TotalAlloc; used > budget {
				t.Errorf("%s in %s: allocated %d MB", cause, path, used>>20)
			}
			b.Must(os.Remove(b.Abs(path)))
		}
	}
}

func TestFilesAsPeopleSaveThemGiveTheSameFindings(t *testing.T) {
	rewriteLists := strings.NewReplacer(" [reliability]", "\n  - \"[[reliability]]\"", " [backoff]", " backoff")
	want := sandbox.Brief(sandbox.Demo(t).Open().State().Findings())
	for name, resave := range map[string]func(string) string{
		"CRLF and BOM":    func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") },
		"no last newline": func(text string) string { return strings.TrimRight(text, "\n") },
		"padded fences":   strings.NewReplacer("---\n", "---  \n").Replace,
		"other dates":     strings.NewReplacer("T12:00:00Z", " 14:00+02:00").Replace,
		"lists rewritten": rewriteLists.Replace,
	} {
		b := sandbox.Demo(t)
		for path, text := range b.Files() {
			if strings.HasSuffix(path, ".md") && path != "AGENTS.md" {
				b.Write(path, resave(text))
			}
		}
		if got := sandbox.Brief(b.Open().State().Findings()); got != want {
			t.Errorf("%s: found %s, want %s", name, got, want)
		}
	}
}
