package ignore_test

import (
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"brainwatch/internal/sandbox"
	"brainwatch/model/ignore"
)

func TestPatternsMatchAsGitDoes(t *testing.T) {
	b := sandbox.New(t, "")
	b.Commit()
	b.Edit("a/a/b.c = ", "a/b/a = ", "a/ab = ", "b/a.c = ", "ab = ")
	sandbox.Property(t, 60, func(t *rapid.T) {
		const directories = `((a|b|\*|\*\*|a\*|\?b|[a]\.c|\*\.c)/){0,2}`
		pattern := rapid.StringMatching(`!?/?` + directories + `(a|b|ab|\*|\*\*|\*\.c|\[ab\]\?)/?`)
		text := strings.Join(rapid.SliceOfN(pattern, 1, 3).Draw(t, "patterns"), "\n")
		b.Write(".gitignore", text)
		kept := strings.Fields(b.Git("ls-files", "--others", "--exclude-standard"))
		rules := ignore.Rules{}.With("", []byte(text))
		for path := range maps.Keys(b.Files()) {
			if rules.Covers(path, false) == slices.Contains(kept, path) {
				t.Fatalf("%q and git disagree about %s", text, path)
			}
		}
	})
}

func FuzzWhatCoversADirectoryCoversItsFiles(f *testing.F) {
	f.Add("a/**/[!b-d]?\\*\n!a/x/\n[[:alpha:]]*", "a/x")
	f.Fuzz(func(t *testing.T, patterns, dir string) {
		rules := ignore.Rules{}.With("", []byte(patterns))
		if fs.ValidPath(dir) && dir != "." && rules.Covers(dir, true) && !rules.Covers(dir+"/file", false) {
			t.Fatalf("%q covers %q, but not a file in it", patterns, dir)
		}
	})
}
