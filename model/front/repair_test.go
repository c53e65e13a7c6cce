package front_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"brainwatch/internal/sandbox"
	"brainwatch/model/front"
)

func TestTheRepairQuotesWhatWasMeant(t *testing.T) {
	for before, after := range map[string]string{
		"a: [x, #y]":                    `a: [x, "#y"]`,
		"a: [ #x ,'p, q', y #2 ] # why": `a: [ "#x" ,'p, q', "y #2" ] # why`,
		"a: [[[x]], @y, #z]":            `a: [[[x]], "@y", "#z"]`,
		`a: ["C:\dir", #z]`:             `a: ['C:\dir', "#z"]`,
		"a: Held: see #12 first":        `a: "Held: see #12 first"`,
		"a: Held: see # 12":             `a: "Held: see # 12"`,
		"a: Held: see #12   # why":      `a: "Held: see #12"   # why`,
		"a: Held: see\n  also #12":      `a: "Held: see also #12"`,
		"a: [draft] see #12":            `a: "[draft] see #12"`,
		`a: "x", "y" #12`:               `a: '"x", "y" #12'`,
		`a: "C:\dir" # why`:             `a: 'C:\dir' # why`,
		"a: !important in themes":       `a: "!important in themes"`,
		"a: !important":                 `a: "!important"`,
		"a: ! mind this":                `a: "! mind this"`,
		"a: !!urgent now":               `a: "!!urgent now"`,
		"a: [!x, y]":                    `a: ["!x", y]`,
		"a: [[x]], [[y|z, w]] # why":    `a: ["[[x]]", "[[y|z, w]]"] # why`,
		`a: "[[x]]", "[[y]]"`:           `a: ["[[x]]", "[[y]]"]`,
		"a: [[x]] and [[y]]":            `a: "[[x]] and [[y]]"`,
		"a:\n  - [[x]] [[y]]":           "a:\n  - \"[[x]]\"\n  - \"[[y]]\"",
	} {
		for _, ending := range []string{"\n", "\r\n"} {
			file := func(yaml string) string { return strings.ReplaceAll("---\n"+yaml+"\nb: [c]\n---\n", "\n", ending) }
			if got, err := front.Markdown.QuoteFaulty([]byte(file(before))); err != nil || string(got) != file(after) {
				t.Errorf("%q became %q, %v; want %q", before, got, err, file(after))
			}
		}
	}
}

func TestATagThatIsNoWordOfATextIsNoFault(t *testing.T) {
	sources := []string{"a: !!str 1", "a: [!!str 1]", "a: !set\n  - x", "a: !text |\n  !x", "a: wow!", "a: '!x'"}
	for _, source := range sources {
		if fault := front.ParseYAML([]byte(source)).Fault; fault != nil {
			t.Errorf("%q gives %v", source, fault)
		}
	}
}

func TestTheRepairKeepsEveryWordInItsValue(t *testing.T) {
	word := regexp.MustCompile(`w\d`)
	piece := rapid.SampledFrom([]string{
		"w1", "w2:", "#w3", "# w4", "@w5", "!w6", "[[w7]]", "[[w8]],", "w9,", `"w1"`, "'w2'", "w3's", "`w4`",
		"*w5", "[w6]", "{w7}", `\w8`, "%w9", "w1?", "|", ">", "-",
	})
	repairs := 0
	sandbox.Property(t, 2000, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(piece, 1, 5).Draw(t, "pieces"), " ")
		value := strings.Replace(rapid.SampledFrom([]string{"_", "[_]", "\n  - _"}).Draw(t, "form"), "_", text, 1)
		before := "a: " + value + "\nb: [c]\n"
		after, err := front.YAML.QuoteFaulty([]byte(before))
		if err != nil {
			return // refusing loses nothing
		}
		repairs++
		block, written := front.ParseYAML(after), word.FindAllString(value, -1)
		if !slices.Equal(word.FindAllString(string(after), -1), written) || block.Get("b").Inline() != "[c]" {
			t.Fatalf("%q became %q", before, after)
		}
		// Only after a closing quote or bracket can a # have been meant as a comment.
		if comment := regexp.MustCompile(`["'\]],? #`).FindStringIndex(value); comment != nil {
			written = word.FindAllString(value[:comment[0]], -1)
		}
		read := word.FindAllString(block.Get("a").Inline(), -1)
		if !slices.Equal(read[:min(len(read), len(written))], written) {
			t.Fatalf("%q became %q, whose value has only %v", before, after, read)
		}
	})
	if repairs < 600 && !testing.Short() { // -short draws a fifth as many
		t.Errorf("only %d values were repaired", repairs)
	}
}
