package front

import (
	"errors"
	"strings"
	"testing"
)

type edit func(Dialect, []byte) ([]byte, error)

func set(key, text string) edit { return setAt(At(key), text) }

func setAt(path Path, text string) edit {
	return func(d Dialect, data []byte) ([]byte, error) { return d.SetAt(data, path, text) }
}

func setNull(key string) edit {
	return func(d Dialect, data []byte) ([]byte, error) { return d.SetNull(data, key) }
}

func setList(key string, texts ...string) edit {
	return func(d Dialect, data []byte) ([]byte, error) { return d.SetList(data, key, texts) }
}

func add(key string, texts ...string) edit {
	return func(d Dialect, data []byte) ([]byte, error) { return d.Append(data, key, texts...) }
}

func addMap(key string, members ...Pair) edit {
	return func(d Dialect, data []byte) ([]byte, error) { return d.AppendMap(data, key, members) }
}

func remove(keys ...string) edit {
	return func(d Dialect, data []byte) ([]byte, error) { return d.Remove(data, keys...) }
}

func removeAt(path Path) edit {
	return func(d Dialect, data []byte) ([]byte, error) { return d.RemoveAt(data, path) }
}

func rename(line int, name string) edit {
	return func(d Dialect, data []byte) ([]byte, error) { return d.RenameKey(data, line, name) }
}

var link = []Pair{{"uri", "/a.md"}, {"role", "see: this"}}

// In these cases a key on the first line of the YAML is on line 2 of the file.
var editCases = []struct {
	name, before string
	edit         edit
	after        string
}{
	{"set keeps comment and alignment", "a:    x   # why\nb: z", set("a", "longer"), "a:    longer   # why\nb: z"},
	{"set keeps double quotes", `a: "x"`, set("a", "y"), `a: "y"`},
	{"set keeps single quotes", `a: 'x'`, set("a", "y"), `a: 'y'`},
	{"set quotes when it must", "a: x", set("a", "b: c"), `a: "b: c"`},
	{"set needs no backslash", `a: "x"`, set("a", `C:\dir`), `a: 'C:\dir'`},
	{"set keeps a boolean one", "a: false", set("a", "true"), "a: true"},
	{"set to the same text changes nothing", "a: >-\n  x\n  y", set("a", "x y"), "a: >-\n  x\n  y"},
	{"set fills a null", "a:\nb: z", set("a", "x"), "a: x\nb: z"},
	{"set fills a null before its comment", "a: # why", set("a", "x"), "a: x # why"},
	{"set fills a null in line with others", "id:    1\nb:", set("b", "x"), "id:    1\nb:     x"},
	{"set replaces a block scalar", "a: | # why\n  x\n\n  y\nb: z", set("a", "z"), "a: z # why\nb: z"},
	{"set replaces folded text", "a: x\n  y\nb: z", set("a", "z"), "a: z\nb: z"},
	{"set replaces a list", "a: # why\n  - x\n  - y\nb: z", set("a", "z"), "a: z # why\nb: z"},
	{"set takes the last repeat", "a: 1\na: 2", set("a", "3"), "a: 1\na: 3"},
	{"set adds at the end", "a: x\n# note\n", set("b", "z"), "a: x\n# note\nb: z\n"},
	{"set adds in line with others", "id:     x\nstatus: y", set("b", "z"), "id:     x\nstatus: y\nb:      z"},
	{"one stray space is no alignment", "title:  x\nid: y", set("b", "z"), "title:  x\nid: y\nb: z"},
	{"set adds below comments alone", "# note", set("b", "z"), "# note\nb: z"},
	{"set adds to an indented document", "  a: x", set("b", "z"), "  a: x\n  b: z"},
	{"set adds after kept blank lines", "a: |+\n  x\n", set("b", "z"), "a: |+\n  x\n\nb: z"},
	{"set keeps JSON", `{"a": "x"}`, set("b", "z"), `{"a": "x", "b": "z"}`},
	{"set keeps indented JSON", "{\n\t\"a\": 1\n}", set("b", "z"), "{\n\t\"a\": 1,\n\t\"b\": \"z\"\n}"},
	{"set in compact JSON", `{"a":"x","b":1}`, set("a", "y"), `{"a":"y","b":1}`},
	{"set in braces", "{a: x, b: y}", set("a", "p, q"), `{a: "p, q", b: y}`},
	{"null", "a: x # why", setNull("a"), "a: null # why"},
	{"null stays as written", "a: ~", setNull("a"), "a: ~"},
	{"list keeps the entries that stay", "a:\n- x # one\n- y # two\n- z",
		setList("a", "w", "x", "z"), "a:\n- w\n- x # one\n- z"},
	{"list in brackets", "a: [x, 'y'] # why", setList("a", "y", "z"), "a: ['y', 'z'] # why"},
	{"list emptied", "a:\n  - x\nb: z", setList("a"), "a: []\nb: z"},
	{"list added", "a: x", setList("b", "p", "q"), "a: x\nb: [p, q]"},
	{"list added like the others", "a:\n- x", setList("b", "p"), "a:\n- x\nb:\n- p"},
	{"append to an indented list", "a:\n    - x # one\nb: c",
		add("a", "p", "q"), "a:\n    - x # one\n    - p\n    - q\nb: c"},
	{"append in brackets", "a: [x] # why", add("a", "p"), "a: [x, p] # why"},
	{"append to empty brackets", "a:   [] # why", add("a", "p"), "a:   [p] # why"},
	{"append to tall brackets", "a: [\n  x, # one\n  z # two\n]",
		add("a", "p"), "a: [\n  x, # one\n  z, # two\n  p\n]"},
	{"append to null", "a: null", add("a", "p"), "a: [p]"},
	{"append to a text", "a: x, z", add("a", "p"), `a: ["x, z", p]`},
	{"append to a wiki link", "a: [[Note]]", add("a", "p"), `a: ["[[Note]]", p]`},
	{"append a map to nothing", "a: [] # why\nb: c",
		addMap("a", link...), "a: # why\n  - uri: /a.md\n    role: \"see: this\"\nb: c"},
	{"append a map to a list", "a:\n- x", addMap("a", link...), "a:\n- x\n- uri: /a.md\n  role: \"see: this\""},
	{"append a map in brackets", "a: [x]", addMap("a", link...), `a: [x, {uri: /a.md, role: "see: this"}]`},
	{"remove every use", "a: 1\n# note\nb: |\n  x\nc: 2\na:\n  - x", remove("a", "b", "absent"), "# note\nc: 2"},
	{"remove from JSON", "{\n  \"a\": 1,\n  \"b\": 2\n}", remove("b"), "{\n  \"a\": 1\n}"},
	{"set a nested value", "a:\n  - uri: x # why\n    role: r",
		setAt(At("a").Index(0).Key("uri"), "p"), "a:\n  - uri: p # why\n    role: r"},
	{"add a nested key", "a:\n  - uri: x\n  - z",
		setAt(At("a").Index(0).Key("role"), "p"), "a:\n  - uri: x\n    role: p\n  - z"},
	{"add the maps on a path", "a: x", setAt(At("b").Key("c").Key("d"), "p"), "a: x\nb:\n  c:\n    d: p"},
	{"set a list of one", "a: x", setAt(At("a").Index(0), "p"), "a: p"},
	{"remove an entry", "a:\n  - uri: x\n    role: r\n  - z", removeAt(At("a").Index(0)), "a:\n  - z"},
	{"remove the key after a dash", "a:\n  - uri: x\n    role: r",
		removeAt(At("a").Index(0).Key("uri")), "a:\n  - role: r"},
	{"remove the last entry", "a: # why\n  - x\nb: c", removeAt(At("a").Index(0)), "a: [] # why\nb: c"},
	{"remove a list of one", "a: x", removeAt(At("a").Index(0)), "a: []"},
	{"remove first in brackets", "a: [x, z]", removeAt(At("a").Index(0)), "a: [z]"},
	{"remove last in brackets", "a: [ x, z ]", removeAt(At("a").Index(1)), "a: [ x ]"},
	{"rename keeps the column", "stats:    x # why", rename(2, "status"), "status:   x # why"},
	{"rename at depth", "a:\n  - url: x\n    role: r", rename(3, "uri"), "a:\n  - uri: x\n    role: r"},
}

func TestEditsChangeOnlyWhatTheyMust(t *testing.T) {
	for _, c := range editCases {
		t.Run(c.name, func(t *testing.T) {
			for _, d := range []Dialect{Markdown, LenientMarkdown} {
				for _, ending := range []string{"\n", "\r\n"} {
					file := func(yaml string) string {
						return strings.ReplaceAll("\uFEFF---\n"+yaml+"\n---\nbody: text", "\n", ending)
					}
					got, err := c.edit(d, []byte(file(c.before)))
					if err != nil || string(got) != file(c.after) {
						t.Fatalf("dialect %d: got %q, %v\nwant %q", d, got, err, file(c.after))
					}
				}
			}
		})
	}
}

func TestEditsAtTheEdgesOfAFile(t *testing.T) {
	for _, c := range []struct {
		dialect Dialect
		before  string
		edit    edit
		after   string
	}{
		{Markdown, "---\n---", set("a", "x"), "---\na: x\n---"},
		{Markdown, "\uFEFF# Title\r\n", set("a", "x"), "\uFEFF---\r\na: x\r\n---\r\n# Title\r\n"},
		{Markdown, "", set("a", "x"), "---\na: x\n---\n"},
		{Markdown, "# Title", remove("a"), "# Title"},
		{Markdown, "---\na: x\n---\n", remove("a"), "---\n---\n"},
		{YAML, "", set("a", "x"), "a: x\n"},
		{YAML, "a: x", set("b", "z"), "a: x\nb: z"},
		{YAML, "a: x\r\nb: z", remove("b"), "a: x"},
		{YAML, "---\na: x\n...\n", set("b", "z"), "---\na: x\nb: z\n...\n"},
		{YAML, "a: &p {k: v}\nb:\n  <<: *p\n", setAt(At("b").Key("k"), "w"), "a: &p {k: v}\nb:\n  <<: *p\n  k: w\n"},
		{YAML, "a: &p x\nb: *p\n", set("b", "z"), "a: &p x\nb: z\n"},
		{YAML, "a: x\n", set("a", "one\ntwo"), "a: \"one\\ntwo\"\n"},
		{LenientYAML, "a: b: c\nd: `e`\n", set("d", "f"), "a: b: c\nd: f\n"},
		{YAML, "a: b: c  # why\n", Dialect.QuoteFaulty, "a: \"b: c\"  # why\n"},
		{Markdown, "---\r\nby: [@sam, @kim]\r\n---\r\n",
			Dialect.QuoteFaulty, "---\r\nby: [\"@sam\", \"@kim\"]\r\n---\r\n"},
		{YAML, `a: "C:\dir"`, Dialect.QuoteFaulty, `a: 'C:\dir'`},
		{YAML, `a: "this" or "that"`, Dialect.QuoteFaulty, `a: '"this" or "that"'`},
		{YAML, `a: "the "best" one"`, Dialect.QuoteFaulty, `a: 'the "best" one'`},
		{YAML, `a: [draft] Title`, Dialect.QuoteFaulty, `a: "[draft] Title"`},
	} {
		if got, err := c.edit(c.dialect, []byte(c.before)); err != nil || string(got) != c.after {
			t.Errorf("%q became %q, %v; want %q", c.before, got, err, c.after)
		}
	}
}

func TestEditsRefuseWhatTheyCannotDoExactly(t *testing.T) {
	for _, c := range []struct {
		before string
		edit   edit
		want   string
	}{
		{"a: &p x\nb: *p\n", set("a", "z"), "cannot set a: the YAML would not read back"},
		{"a: &p x\nb: *p\n", remove("a"), "cannot remove a"},
		{"a: &p [x]\nb: *p\n", add("b", "z"), "cannot add to b"},
		{"a: x\n", set("a", "\xff"), "cannot set a"},
		{"a: {b: c}\n", add("a", "z"), "a map, not a list"},
		{"a: [x]\n", setAt(At("a").Index(1), "z"), "cannot set a[1]: there is no such value"},
		{"a: x\nb: z\n", rename(1, "b"), "b is already given on line 2"},
		{"a:\n  - x\n", rename(2, "b"), "no key"},
		{"a: x\n", Dialect.QuoteFaulty, "no value needs quotes"},
		{"a:\n\tb: c\n", Dialect.QuoteFaulty, "line 2"},
	} {
		got, err := c.edit(YAML, []byte(c.before))
		if got != nil || err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q became %q, %v; want an error with %q", c.before, got, err, c.want)
		}
	}
}

func TestEditingAFaultyFileReturnsItsFault(t *testing.T) {
	_, err := Markdown.Set([]byte("---\na: x\nb: c: d\n---\n"), "a", "z")
	if fault, ok := errors.AsType[*Fault](err); !ok || fault.Line != 3 {
		t.Errorf("got %v, want the fault on line 3", err)
	}
}
