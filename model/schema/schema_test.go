package schema_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"brainwatch/model"
	"brainwatch/model/front"
	"brainwatch/model/schema"
)

// load compiles a schema in a workspace that also holds any.json, and has outside.json beside it.
func load(t *testing.T, text string) (*schema.Schema, error) {
	top := t.TempDir()
	workspace := filepath.Join(top, "a team")
	if err := os.Mkdir(workspace, 0o777); err != nil {
		t.Fatal(err)
	}
	for name, data := range map[string]string{"a team/s.json": text, "a team/any.json": "{}", "outside.json": "{}"} {
		if err := os.WriteFile(filepath.Join(top, name), []byte(data), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return schema.Load(model.RealDisk{}, workspace, filepath.Join(workspace, "s.json"))
}

func TestAValueIsJudgedInAPersonsWords(t *testing.T) {
	for _, c := range []struct{ schema, value, want string }{
		{`{"type": "string", "format": "date"}`, "2026-01-31", ""},
		{`{"type": "string"}`, "yes", ""},
		{`{"const": 12}`, "012", ""},
		{`{"$ref": "any.json"}`, "a", ""},
		{`{}`, "null", "k is required, and missing"},
		{`{"type": "integer"}`, `"3"`, `k is the text "3", and must be a whole number`},
		{`{"format": "date"}`, "2026-02-30", `k is "2026-02-30", which is no valid date (such as 2026-01-31)`},
		{`{"items": {"enum": ["a", "b"]}}`, "[a, c, d]", `entry 2 of k is "c", and must be "a" or "b"`},
		{`{"oneOf": [{"const": "a"}, {"const": "b"}]}`, "c", `k is "c", and must be "a" or "b"`},
		{`{"anyOf": [{"type": "array"}, {"type": "string"}]}`, "1", "k is the number 1, and must be a list or text"},
		{`{"additionalProperties": false}`, "{a: 1}", "k.a is not allowed by the schema"},
		{`{"maximum": 2.5}`, "3", "k is 3, and must be at most 2.5"},
		{`{"minItems": 2}`, "[a]", "k has 1 entry, and must have at least 2"},
		{`{"pattern": "^(?!wip)"}`, "wip", `k is "wip", which does not match ^(?!wip)`},
	} {
		compiled, err := load(t, "\uFEFF"+`{"required": ["k"], "properties": {"k": `+c.schema+"}}")
		if err != nil {
			t.Fatalf("%s: %v", c.schema, err)
		}
		var said []string
		for _, problem := range compiled.Check(front.ParseYAML([]byte("k: " + c.value)).Value) {
			said = append(said, problem.Message)
		}
		if got := strings.Join(said, "\n"); got != c.want {
			t.Errorf("%s of %s: got %q, want %q", c.schema, c.value, got, c.want)
		}
	}
}

func TestASchemaThatCannotBeUsedSaysWhy(t *testing.T) {
	for text, want := range map[string]string{
		"{\n\"type\": }":              "s.json:2: it is not JSON",
		`{"type": "text"}`:            "s.json is no valid JSON Schema",
		`{"$ref": "gone.json"}`:       "gone.json does not exist",
		`{"$ref": "../outside.json"}`: "leads out of the workspace",
		`{"$ref": "urn:team:rfc"}`:    "nothing is fetched",
	} {
		if _, err := load(t, text); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
