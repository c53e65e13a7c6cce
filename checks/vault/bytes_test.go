package vault_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"brainwatch/checks/workspace"
	"brainwatch/internal/sandbox"
)

func TestATransitionAltersOnlyItsOwnValuesAndUndoRestoresEveryByte(t *testing.T) {
	sandbox.Property(t, 60, func(t *rapid.T) {
		pick := func(options ...string) string { return rapid.SampledFrom(options).Draw(t, "") }
		line := func(key, value string) string {
			quote := pick("", `"`, "'")
			above, gap := pick("", "", "# status: open\n", "\n"), pick(" ", "   ", "         ")
			return above + key + ":" + gap + quote + value + quote + pick("", " ", "  # why: open") + "\n"
		}
		lines := rapid.Permutation([]string{
			line("id", "net"), line("type", "scope"), line("created", "2026-05-25"),
			line("status", "STATUS"), line("retired", "DAY"),
			"tags:" + pick(" [a, 'b']", "\n  - a\n  - b # c", "\n- a") + "\n",
			"note: " + pick("|\n  status: active\n", "0012", "ünï 🙂") + "\n",
		}).Draw(t, "lines")
		opening := pick("", "\uFEFF") + pick("", "<!-- x -->\n\n") + "---" + pick("", " ") + "\n"
		text := opening + strings.Join(lines, "") + "---\n# Net\n\nstatus: active" + pick("", "\n")
		text = strings.ReplaceAll(text, "\n", pick("\n", "\r\n"))

		b := clean(t)
		b.Write("v/scopes/net.md", strings.NewReplacer("STATUS", "active", "DAY", "2026-01-02").Replace(text))
		before := b.Files()
		_, err := b.Move("net", "retired")
		b.Must(err)
		want := strings.NewReplacer("STATUS", "retired", "DAY", "2026-06-01").Replace(text)
		if got := b.Files()["v/scopes/net.md"]; got != want {
			t.Fatalf("got\n%q\nwant\n%q", got, want)
		}
		b.Do(workspace.Undo(0))
		b.WantFiles(before)
	})
}
