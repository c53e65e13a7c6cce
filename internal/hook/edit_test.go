package hook

import (
	"slices"
	"testing"

	"brainwatch/internal/clients"
)

func TestEachClientsEditIsUnderstood(t *testing.T) {
	const patch = `"*** Begin Patch\r\n*** Update File: a b.go\r\n*** Move to: c.go\r\n+*** Add File: no.go\r\n` +
		`*** Add File: d.go\r\n*** Delete File: e.go\r\n*** End Patch"`
	patched := []string{"a b.go", "c.go", "d.go", "e.go"}
	cases := []struct {
		event, tool, input string
		reply              clients.Reply
		paths              []string
	}{
		{"PostToolUse", "Edit", `{"file_path": "a.go"}`, clients.NestedReply, []string{"a.go"}},
		{"PostToolUse", "apply_patch", `{"command": ` + patch + `}`, clients.NestedReply, patched},
		{"PostToolUse", "apply_patch", `{"input": ` + patch + `}`, clients.NestedReply, patched},
		{"postToolUse", "Write", `{"file_path": "a.go"}`, clients.FlatReply, []string{"a.go"}},
		{"AfterTool", "replace", `{"file_path": "a.go"}`, clients.NestedReply, []string{"a.go"}},
		{"PostToolUse", "create_file", `{"filePath": "a.go"}`, clients.NestedReply, []string{"a.go"}},
		{"PostToolUse", "editFiles", `{"files": ["a.go", 7, "b.go"]}`, clients.NestedReply, []string{"a.go", "b.go"}},
		{
			"PostToolUse", "multi_replace_string_in_file",
			`{"replacements": [{"filePath": "a.go"}, {"filePath": "a.go"}]}`, clients.NestedReply, []string{"a.go"},
		},
		{"PostToolUse", "Edit", `"odd"`, clients.NestedReply, nil},
	}
	for _, c := range cases {
		for _, start := range []string{`{"hook_event_name": "`, "\uFEFF" + `{"hookEventName": "`} {
			input := start + c.event + `", "tool_name": "` + c.tool + `", "tool_input": ` + c.input + `}`
			got, ok := parseEdit([]byte(input))
			if !ok || got.event != c.event || got.reply != c.reply || !slices.Equal(got.paths, c.paths) {
				t.Errorf("%s gives %+v, %t; want the paths %q and reply %d", input, got, ok, c.paths, c.reply)
			}
		}
	}
}

func TestOtherInputIsNoEdit(t *testing.T) {
	for _, input := range []string{
		"", "words", "null", "[]", "{}", `{"hook_event_name": "PostToolUse", "tool_name": "Edit"`,
		`{"hook_event_name": "PostToolUse", "tool_name": "Read"}`,
		`{"hook_event_name": "PreToolUse", "tool_name": "Edit"}`,
		`{"hook_event_name": "PostToolUse", "tool_name": ["Edit"]}`,
		`{"tool_name": "Edit"}`,
	} {
		if got, ok := parseEdit([]byte(input)); ok {
			t.Errorf("%q is taken for the edit %+v", input, got)
		}
	}
}
