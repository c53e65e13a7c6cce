//go:build linux

package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// prose makes Markdown as people write it, the same on every run. A corpus of bare paragraphs
// would flatter any shortcut that gives up on comments, code or nested lists.
type prose struct {
	random *rand.Rand
	words  []string
}

func newProse() prose {
	return prose{rand.New(rand.NewPCG(1, 2)), strings.Fields(`the a of to and in is that for when we it not each
		order invoice refund courier parcel warehouse basket payment customer address stock receipt supplier price
		arrives waits fails keeps replaces needs sends counts late twice before after because unless nightly`)}
}

func (p prose) oneIn(n int) bool { return p.random.IntN(n) == 0 }

func (p prose) word() string { return p.words[p.random.IntN(len(p.words))] }

func (p prose) phrase(words int) string {
	text := p.word() + repeated(words-1, func(int) string { return " " + p.word() })
	return strings.ToUpper(text[:1]) + text[1:]
}

// title gives a title, and how YAML spells it. Some need quotes.
func (p prose) title() (text, spelled string) {
	text = p.phrase(3 + p.random.IntN(4))
	if p.oneIn(8) {
		text += ": " + p.word() + " — " + p.word()
		return text, `"` + text + `"`
	}
	return text, text
}

func (p prose) sentence() string {
	text := p.phrase(5 + p.random.IntN(10))
	switch p.random.IntN(10) {
	case 0, 1:
		text += fmt.Sprintf(" `%s.%s()`", p.word(), p.word())
	case 2:
		text += fmt.Sprintf(", see [%s](https://example.com/%s#%s)", p.word(), p.word(), p.word())
	case 3:
		text += " — **" + p.word() + "**"
	}
	return text + "."
}

func (p prose) paragraph() string {
	return repeated(1+p.random.IntN(4), func(int) string { return p.sentence() + "\n" })
}

func (p prose) comment() string { return "<!-- " + p.phrase(10) + ". -->\n" }

func (p prose) block() string {
	lines := 2 + p.random.IntN(4)
	switch p.random.IntN(10) {
	case 0, 1:
		return repeated(lines, func(int) string { return "- " + p.sentence() + "\n" })
	case 2:
		step := func(i int) string { return fmt.Sprintf("%d. %s\n   - %s\n", i+1, p.phrase(4), p.sentence()) }
		return repeated(lines, step)
	case 3:
		command := func(int) string { return fmt.Sprintf("shop %s --%s | sort\n", p.word(), p.word()) }
		return "```sh\n# " + p.phrase(4) + "\n" + repeated(lines, command) + "```\n"
	case 4:
		row := func(int) string { return fmt.Sprintf("| `%s` | %s |\n", p.word(), p.phrase(6)) }
		return "| option | cost |\n| --- | --- |\n" + repeated(lines, row)
	case 5:
		return p.comment()
	}
	return p.paragraph()
}

// body is all that follows a title. Most are a page or less, and a few are long.
func (p prose) body() string {
	sections := 1 + p.random.IntN(4)
	if p.oneIn(25) {
		sections *= 8
	}
	section := func(int) string { return "\n## " + p.phrase(2) + "\n\n" + p.paragraph() + "\n" + p.block() }
	return "\n" + p.paragraph() + repeated(sections, section)
}

func repeated(count int, part func(i int) string) string {
	var text strings.Builder
	for i := range count {
		text.WriteString(part(i))
	}
	return text.String()
}
