package checks

import (
	"path/filepath"
	"strings"
	"testing"

	"brainwatch/model"
)

func TestALinkKeepsItsStyleThroughAMove(t *testing.T) {
	top := t.TempDir()
	for _, c := range []struct{ link, from, to, want string }{
		{"[a](b.md)", "docs/b.md", "docs/c.md", "c.md"},
		{"[a](./b.md#part)", "docs/b.md", "docs/sub/b.md", "./sub/b.md#part"},
		{"[a](./b.md?plain=1)", "docs/b.md", "b.md", "../b.md?plain=1"},
		{"[a](../docs/b.md)", "docs/b.md", "docs/c.md", "../docs/c.md"},
		{"[a](/docs/b.md)", "docs/b.md", "other/b.md", "/other/b.md"},
		{"[a](/docs/b.md)", "docs/a.md", "other/a.md", "/docs/b.md"},
		{"[a](sub/)", "docs/sub", "moved", "../moved/"},
		{"[a](caf%C3%A9.md)", "docs/café.md", "docs/x/café.md", "x/caf%C3%A9.md"},
		{"[a](<b c.md>)", "docs/b c.md", "docs/x/b c.md", "x/b c.md"},
		{"[a](b.md)", "docs/b.md", "docs/b (1).md", "b%20%281%29.md"},
		{`[a](b\_c.md)`, "docs/b_c.md", "docs/x/b_c.md", `x/b\_c.md`},
		{"[a](b.md)", "docs", "manual", "b.md"},
		{"[a](#part)", "docs/a.md", "a.md", "#part"},
		{"![a](pictures/b.png)", "docs/a.md", "a.md", "docs/pictures/b.png"},
		{"[unused]: b.md 'title'", "docs/b.md", "docs/c.md", "c.md"},
		{"[one][a] and [two][a]\n\n[a]: b.md", "docs/b.md", "docs/c.md", "c.md"},
		{`<img alt="x" src='b.png'>`, "docs/b.png", "docs/c.png", "c.png"},
		{"`[a](b.md)` <!-- [a](b.md) <a href='b.md'> --> [a](https://example.com/b.md)", "docs/b.md", "c.md", ""},
		{"```\n[a](b.md)\n```", "docs/b.md", "docs/c.md", ""},
	} {
		relocation := Relocation{Moves: []model.Move{{From: filepath.Join(top, c.from), To: filepath.Join(top, c.to)}}}
		var texts []string
		for _, link := range MarkdownLinks(top, filepath.Join(top, "docs", "a.md"), []byte(c.link+"\n")) {
			text, _ := link.Respell(relocation)
			texts = append(texts, text)
		}
		if got := strings.Join(texts, " "); got != c.want {
			t.Errorf("%s, with %s moved to %s: got %q, want %q", c.link, c.from, c.to, got, c.want)
		}
	}
}
