package instructions_test

import (
	"strings"
	"testing"

	"brainwatch/internal/sandbox"
)

func TestAFileWhoseLinesCannotBeReadNamesTheCause(t *testing.T) {
	t.Parallel()
	cases := map[string]struct{ text, cause string }{
		"CLAUDE.md":     {"# Rules\r\r@gone.md\r@notes.md\r", "CR alone"},
		"a/CLAUDE.md":   {"# Rules\r@gone.md", "CR alone"},
		"b/AGENTS.md":   {"# Rules\r[a](gone.md)\r\n", "CR alone"},
		"c/AGENTS.md":   {"\xff\xfe#\x00\n\x00", "UTF-16"},
		"d/imported.md": {"# Rules\r@gone.md\r", "CR alone"},
		deploySkill:     {"---\rname: deploy\rdescription: Deploys.\r---\r", "CR alone"},
		"d/CLAUDE.md":   {"@imported.md @./table.csv\r\n", ""},
		"d/table.csv":   {"a,b\r1,2\r", ""},
		"e/AGENTS.md":   {"# Rules\nA stray\rreturn.\n", ""},
	}
	b := sandbox.New(t, "")
	for file, c := range cases {
		b.Write(file, c.text)
	}
	said := map[string]string{}
	for _, finding := range b.Open().Settle().Findings() {
		said[finding.File] += finding.Message
	}
	for file, c := range cases {
		if got := said[file]; !strings.Contains(got, c.cause) || c.cause == "" && got != "" {
			t.Errorf("%s: got %q, want the cause %q", file, got, c.cause)
		}
	}
}
