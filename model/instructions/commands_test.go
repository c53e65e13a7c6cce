package instructions

import (
	"fmt"
	"strings"
	"testing"

	"brainwatch/model/front"
	"brainwatch/model/markdown"
)

func withEncodings(text string) []string {
	return []string{text, markdown.BOM + strings.ReplaceAll(text, "\n", "\r\n")}
}

func TestInvocationsAreReadFromSpansAndShellFences(t *testing.T) {
	fenced := func(lines ...string) string { return "```\n" + strings.Join(lines, "\n") + "\n```\n" }
	for _, c := range [][2]string{
		{"`make a` `just b::c x` `npm  run d:e`\n`pnpm run f`", "1 make a, 1 just b::c, 1 npm run d:e, 2 pnpm run f"},
		{"`make a`, `make b` and `make a`", "1 make a, 1 make b"},
		{"`cd x && make a || make b;make c` `ls | make d`", "1 make a, 1 make b, 1 make c"},
		{"make a `pnpm b` `yarn c` `bun run d` `cmake e` `make -j` `make F=1` `make a.o` `make <x>`", ""},
		{"`make a -f other` `npm run b --if-present`", ""},
		{"Never run `make a`.\nDON'T use `make b`\nDo **not** ever run `make c`\nDon’t `make d`", ""},
		{"Do not forget to run `make a`. Say no. Run `make b`", "1 make a, 1 make b"},
		{"Run one, e.g. `make a`.\n`make b` was removed.\nThat is old. `make c` is new", "3 make c"},
		{"---\nrun: '`make a`'\n---\n<!-- `make b` -->\n\n    make c\n\n```python\nmake d\n```", ""},
		{fenced(`$ A=1 B="x y" make a # && make b`, "# make c", "make d#e"), "2 make a"},
		{fenced(`echo "a; make b" 'c && make d'; make e`, "make sure it works"), "2 make e"},
		{fenced(`apt install \`, `  make gcc && \`, `  A=1 \`, `  make a \`, "&& make b"), "5 make a, 6 make b"},
		{"- Never:\n  ```Bash\n  make a\n  ```", "3 make a"},
	} {
		for _, text := range withEncodings(c[0]) {
			var found []string
			for _, run := range ReadBody([]byte(text), front.Parse([]byte(text)).BodyStart()).Invocations() {
				found = append(found, fmt.Sprint(run.Line, " ", run))
			}
			if got := strings.Join(found, ", "); got != c[1] {
				t.Errorf("%q: got %q, want %q", text, got, c[1])
			}
		}
	}
}

func TestManifestsAllowWhatTheyDefine(t *testing.T) {
	for _, c := range []struct {
		program                    Program
		manifest, allowed, refused string
	}{
		{Make, "a b: c # d:\n\te: f\n.PHONY: g $(H)\ni \\\n j::\nk\\:l:\nm &: n", "a b i j k:l m", "c d e g k n"},
		{Make, "a := b:c\nd ::= e\nf ?= g:h\n$(info i: j)\nifeq ($(k),l:m)\nexport n = $(o):p", "", "a d f i n x"},
		{Make, "test-%: a\n%.o: %.c\ninclude b.mk", "test-unit", "test- test x"},
		{Make, "%:\n\t@:", "x", ""},
		{Make, ".DEFAULT:", "x", ""},
		{Make, "$(BIN:.c=): a", "x", ""},
		{Make, "-include $(DIR)/a.mk", "x", ""},
		{Just, "a b=':' *c: d\n  e:\n@f:\nalias g := a\nmod h\nmod? i 'j'\n[private] k:", "a f g h i k h::a", "b d e"},
		{Just, "a := 'b:c'\nset shell := ['d:']\nexport E := 'f:'\n# g:\nmod h", "", "a set export g h::x x::h"},
		{Npm, `{"scripts": {"a:b": "c", "d%": ""}, "bin": {"e": "f"}}`, "a:b env", "a c de e"},
		{Npm, `{}`, "", "a"},
		{Npm, `{"scripts": {`, "x", ""},
	} {
		for _, text := range withEncodings(c.manifest) {
			targets := c.program.Parse([]byte(text))
			for want, names := range map[bool]string{true: c.allowed, false: c.refused} {
				for name := range strings.FieldsSeq(names) {
					if got := targets.Allow(Invocation{Program: c.program, Target: name}); got != want {
						t.Errorf("%q allows %s: %v, want %v", text, name, got, want)
					}
				}
			}
		}
	}
}
