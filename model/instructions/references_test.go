package instructions

import (
	"fmt"
	"strings"
	"testing"

	"brainwatch/model/front"
	"brainwatch/model/markdown"
)

func describeReferences(t *testing.T, text string) string {
	t.Helper()
	data := []byte(text)
	var all []string
	for _, reference := range ReadBody(data, front.Parse(data).BodyStart()).References() {
		if at := text[reference.Span.Start:reference.Span.End]; at != reference.Text {
			t.Errorf("%q: the span of %q holds %q", text, reference.Text, at)
		}
		one := fmt.Sprintf("%d %s %s", reference.Line, reference.Kind, reference.Target)
		if reference.FromRoot {
			one += " root"
		}
		if reference.Doubtful {
			one += " doubtful"
		}
		if reference.Example {
			one += " example"
		}
		all = append(all, one)
	}
	return strings.Join(all, "; ")
}

var referenceCases = [][2]string{
	{"[a](a.md#x) ![b](b%20c.png?raw=1) [c](<d e/> 't')", "1 link a.md; 1 link b c.png; 1 link d e/"},
	{"[a](mdc:a/b) [b](/c.md) [c](src/a.go:12)", "1 link a/b root; 1 link /c.md root; 1 link src/a.go"},
	{"[a](https://h/a.md) [b](mdc:http://h/a) [c](//h/a.js) [d](/a/route) [e](word) [f](#a) [g]() [h](..)", ""},
	{"[`a/b.go`](c.md) [`a/b.go`](https://h)", "1 link c.md"},
	{"[![a](a.png)](b.md)", "1 link a.png; 1 link b.md"},
	{"[a][b]\n\n[b]: c.md\n", ""},
	{
		"[a](a/{id}.md) `a/*.go` `a/.../b`",
		"1 link a/{id}.md doubtful; 1 path a/*.go doubtful; 1 path a/.../b doubtful",
	},
	{"@a.md, (see @../b).\n@c.md#part", "1 import a.md; 1 import ../b; 2 import c.md doubtful"},
	{"@marit a@b.md `@c.md` `x @d.md` @~/e.md @/f.md @", "1 import marit doubtful"},
	{"---\na: b @a.md\n---\n@b.md", "4 import b.md"},
	{"<!-- @a.md\n[a](a.md) --> @b.md\n\nx <!-- @c.md `c/d` -->", "2 import b.md"},
	{"- a\n\n  ```\n  @a.md `a/b`\n  ```\n@b.md", "6 import b.md"},
	{"<details>\n[a](a.md)\n</details>", "2 link a.md"},
	{"`a/b.go:12-30` `c.py::T::f` ` d.ts:run ` ``e/f#L1``", "1 path a/b.go; 1 path c.py; 1 path d.ts; 1 path e/f"},
	{"`a b/c` `a://b` `a.rs` `/a/b` `~/a` `@a/b` `a/\nb`", ""},
	{"Such as [a](a.md). See [b](b.md); then save it", "1 link a.md example; 1 link b.md"},
	{"A file, e.g. @a.md", "1 import a.md example"},
	{"See [an example](a.md) and `output` and @like.md", "1 link a.md; 1 import like.md"},
	{
		"[a](My-page.md) [b](path/to/b) [c](mystery.md)",
		"1 link My-page.md example; 1 link path/to/b example; 1 link mystery.md",
	},
	{
		"[a](tides.org/a) [b](mira@tides.org) [c](docs.ai.md) [d](.ai/a.md)",
		"1 link tides.org/a example; 1 link mira@tides.org example; 1 link docs.ai.md; 1 link .ai/a.md",
	},
	{
		"[a](v1.2) [b](:id/edit) [c](@/ui/c.ts) [d](link-to-pr/1) [e](1.2/e.md)",
		"1 link v1.2 example; 1 link :id/edit example; 1 link @/ui/c.ts example; 1 link link-to-pr/1 example; " +
			"1 link 1.2/e.md",
	},
	{"on[kind](req.body) _[a](a.md)_ 见[b](b.md)", "1 link req.body example; 1 link a.md; 1 link b.md"},
	{"@./a.go:12", "1 import ./a.go:12 doubtful"},
}

func TestReferencesAreToldFromWhatLooksLikeThem(t *testing.T) {
	for _, c := range referenceCases {
		text, want := c[0], c[1]
		for _, variant := range []string{text, markdown.BOM + strings.ReplaceAll(text, "\n", "\r\n")} {
			if got := describeReferences(t, variant); got != want {
				t.Errorf("%q:\n got %s\nwant %s", variant, got, want)
			}
		}
	}
}

func TestABodyHasItsFencesAndSentences(t *testing.T) {
	text := "One. Do not run `make a` or [b](b.md) now! Two\n> ```sh x\r\n> make b\r\n"
	body := ReadBody([]byte(text), markdown.Start{})
	if got, want := body.Sentence(body.Code[0].Outer), (Sentence{"Do not run", "or now!"}); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	fence := body.Fences[0]
	if line := fence.Lines[0]; fence.Language != "sh" || string(line.Text) != "make b" || line.Number != 3 {
		t.Errorf("got %+v, want sh with make b on line 3", fence)
	}
}

func FuzzReferences(f *testing.F) {
	for _, c := range referenceCases {
		f.Add(c[0])
	}
	f.Fuzz(func(t *testing.T, text string) { describeReferences(t, text) })
}
