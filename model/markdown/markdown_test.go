package markdown

import (
	"fmt"
	"slices"
	"testing"
)

func TestHeadingsAndLinksInCodeAndCommentsDoNotCount(t *testing.T) {
	data := []byte("```\n# no [a](a)\n```\n<!--\n# no\n-->\nYes\n===\n## Two ##\n- [b](<b c.md> 'title') `[c](c)`\n")
	var got []string
	for _, heading := range Headings(data, Start{}) {
		got = append(got, fmt.Sprint(heading.Line, heading.Text))
	}
	for _, link := range Links(data, Start{}) {
		got = append(got, fmt.Sprint(link.Line, string(data[link.TargetSpan.Start:link.TargetSpan.End])))
	}
	if want := []string{"7Yes", "9Two", "10b c.md"}; !slices.Equal(got, want) {
		t.Errorf("found %q, want %q", got, want)
	}
}

func TestCodeLinesAreThoseOfCommonMark(t *testing.T) {
	for text, want := range map[string][]int{
		"- ```md\n  a\n  ```\nb\n":        {1, 2, 3},
		"> ~~~\r\n> a\r\n\r\nb\r\n":       {1, 2},
		"```a```\nb\n":                    nil,
		"````\n```\n```` x\n````\nb\n":    {1, 2, 3, 4},
		"a\n    b\n\n    c\n- d\n\n    e": {4},
		"<!--\n```\n-->\na\n":             nil,
	} {
		if got := CodeLines([]byte(text), Start{}); !slices.Equal(got, want) {
			t.Errorf("%q has code on lines %v, want %v", text, got, want)
		}
	}
}

func TestAFootnoteIsNoLinkButMayHoldOne(t *testing.T) {
	links := Links([]byte("- a[^1] b[^2]\n\n[^1]: Ibid.\n[^2]: [c](c.md)\n"), Start{})
	if len(links) != 1 || links[0].Target != "c.md" || links[0].Line != 4 {
		t.Errorf("found %+v, want only c.md on line 4", links)
	}
}

func TestACellHoldsOnlyText(t *testing.T) {
	for text, want := range map[string]string{
		"a|b\n<img> [c](d)": `a\|b \<img> \[c\](d)`,
		`\[a\] \\<b`:        `\[a\] \\\<b`,
		"`a[0]|b` <i>":      "`a[0]\\|b` \\<i>",
		"\\`<b>`":           "\\`\\<b>\\`",
	} {
		if got := Cell(text); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestSplicesKeepLineEnds(t *testing.T) {
	if got := string(RemoveLines(InsertLines([]byte("a\r\nb"), 9, "c"), 1, 1)); got != "b\r\nc" {
		t.Errorf("got %q, want %q", got, "b\r\nc")
	}
}

func FuzzPlainHeadingsAgreeWithGoldmark(f *testing.F) {
	seeds := []string{
		"# A\n\n## Leaves\n\n- [a](a.md)\n- b\n", "text\n# é\r\n[k]: x\n", "Title\n===\n", "- # no\n",
		"- a\n<!-- # no -->\n# Yes\n", "<!-- open\n# no\n", "<!-->\n# A\n", "<!-- a --> <!-- b -->\n# A\n",
	}
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		data := []byte(text)
		for _, link := range Links(data, Start{}) {
			if span := link.TargetSpan; span.Start > span.End || span.End > len(data) {
				t.Fatalf("%+v lies outside the text", link)
			}
		}
		if fast, ok := plainHeadings(data, Start{}); ok && !slices.Equal(fast, parsedHeadings(data, Start{})) {
			t.Fatalf("the fast path finds %+v, and goldmark %+v", fast, parsedHeadings(data, Start{}))
		}
	})
}
