package front

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"
)

var seeds = []string{
	"id: a\ntitle:   'It''s' # why\nlist: [a, \"b c\", 0012]\n",
	"links:\n  - uri: /a\n    role: b\n  - c\nempty:\n",
	"a:\n- x\n- y\r\nb: ~\n",
	"a: |\n  text\n\nb: >-\n  more\n",
	"{\"a\": [1, {\"b\": null}]}",
	"a: &x [1]\nb: *x\n",
	"a: b: c\n",
	"a: [[Note]]\n\tb: 1\n",
	"é: 🙂 #\n",
}

func spell(value Value) string {
	text := fmt.Sprintf("(%d %q %q line %d", value.Kind, value.Key, value.Text, value.Line)
	for _, entry := range value.entries() {
		text += spell(entry)
	}
	return text + ")"
}

func FuzzTheFastPathAgreesWithTheLibrary(f *testing.F) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		fast, ok := readPlain(source, 2)
		if !ok || !utf8.ValidString(source) {
			return
		}
		slow, fault := readWithLibrary(source, 2)
		fast.Line, slow.Line = 0, 0
		if fault != nil || spell(fast) != spell(slow) {
			t.Fatalf("the fast path reads %s, and the library %s, %v", spell(fast), spell(slow), fault)
		}
	})
}

func FuzzAnEditChangesOneValueAndNothingElse(f *testing.F) {
	for _, seed := range seeds {
		f.Add(seed, "a", "x: #y", false)
		f.Add(seed, "title", "two\nlines", true)
	}
	f.Fuzz(func(t *testing.T, source, key, text string, lenient bool) {
		dialect := Markdown
		if lenient {
			dialect = LenientMarkdown
		}
		data := []byte("---\n" + source + "\n---\nbody\n")
		before := dialect.Parse(data)
		_, _ = dialect.QuoteFaulty(data)
		edited, err := dialect.Set(data, key, text)
		if err != nil {
			return // refusing loses nothing
		}
		after := dialect.Parse(edited)
		sameBody := bytes.Equal(edited[after.BodyOffset:], data[before.BodyOffset:])
		if after.Fault != nil || after.Get(key).Text != text || !sameBody {
			t.Fatalf("setting %q to %q gave %q", key, text, edited)
		}
		for _, member := range before.Members() {
			was, is := before.Get(member.Key), after.Get(member.Key)
			if member.Key != key && (was.Text != is.Text || len(was.entries()) != len(is.entries())) {
				t.Fatalf("setting %q changed %q in %q", key, member.Key, edited)
			}
		}
		removed, err := dialect.Remove(edited, key)
		if err == nil && dialect.Parse(removed).Has(key) && !strings.Contains(source, "<<") {
			t.Fatalf("%q is still in %q", key, removed)
		}
	})
}
