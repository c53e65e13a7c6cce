package setup

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/jsonc"
	"pgregory.net/rapid"

	"brainwatch/internal/sandbox"
	"brainwatch/model/markdown"
)

func TestAnEntryIsLaidOutLikeItsNeighbours(t *testing.T) {
	for name, c := range map[string]struct{ before, after string }{
		"no bytes":         {"", "{\n  \"a\": {\n    \"b\": [\n      1\n    ]\n  }\n}\n"},
		"only a comment":   {"// hi", "// hi\n{\n  \"a\": {\n    \"b\": [\n      1\n    ]\n  }\n}\n"},
		"one line":         {`{"x":0}`, `{"x":0, "a": {"b": [1]}}`},
		"a last comment":   {`{"a":{"b":[0]}} // end`, `{"a":{"b":[0, 1]}} // end`},
		"the second twin":  {`{"a":{}, "a":{}}`, `{"a":{}, "a":{"b": [1]}}`},
		"an escaped key":   {`{"\u0061":{"b":[]}}`, `{"\u0061":{"b":[1]}}`},
		"a trailing comma": {"{\"a\": {\"b\": [\n\t0,\n]}}", "{\"a\": {\"b\": [\n\t0,\n\t1,\n]}}"},
		"tabs and a comment": {
			"{\n\t\"a\": {\n\t\t\"x\": 0 // why  \n\t}\n}\n",
			"{\n\t\"a\": {\n\t\t\"x\": 0, // why  \n\t\t\"b\": [\n\t\t\t1\n\t\t]\n\t}\n}\n",
		},
	} {
		for _, dress := range []func(string) string{
			strings.Clone,
			func(text string) string { return markdown.BOM + text },
			func(text string) string {
				if !strings.Contains(c.before, "\n") {
					return text
				}
				return strings.ReplaceAll(text, "\n", "\r\n")
			},
		} {
			got, err := addElement([]byte(dress(c.before)), []string{"a", "b"}, "1")
			if want := dress(c.after); err != nil || string(got) != want {
				t.Errorf("%s: got %q, %v; want %q", name, got, err, want)
			}
		}
	}
}

func TestAnyLayoutKeepsItsBytesAndGainsTheEntry(t *testing.T) {
	gaps := rapid.SampledFrom([]string{"", " ", "\n", "\r\n\t", " // ] }\n", "/* , */", "/*\n*/ "})
	shapes := rapid.SampledFrom([]string{
		`{ }`, `{ "x" : [ ] , }`, `{ "a" : { } }`, `{ "a" : { "b" : [ ] } , "z" : "}" }`, `{ "a" : { "b" : [ 0 , ] } }`,
		`{ "a" : { "y" : null } }`, `{ "a" : { "b" : [ 0 , 2 ] } }`,
	})
	sandbox.Property(t, 500, func(t *rapid.T) {
		before := gaps.Draw(t, "gap")
		for token := range strings.FieldsSeq(shapes.Draw(t, "shape")) {
			before += token + gaps.Draw(t, "gap")
		}
		after, err := addElement([]byte(before), []string{"a", "b"}, "7")
		if err != nil {
			t.Fatal(err)
		}
		var read struct{ A struct{ B []int } }
		err = json.Unmarshal(jsonc.ToJSON(after), &read)
		if err != nil || slices.Index(read.A.B, 7) != max(len(read.A.B)-1, 0) {
			t.Fatalf("%q became %q: %v", before, after, err)
		}
		left := before
		for _, char := range after {
			left = strings.TrimPrefix(left, string(char))
		}
		if left != "" {
			t.Fatalf("%q became %q, which lacks %q", before, after, left)
		}
	})
}
