package hook

import (
	"bytes"
	"os"
	"strings"
	"testing"
)

// TestMain stands in for a brainwatch that has a bug, when Guard starts it.
func TestMain(m *testing.M) {
	if IsGuarded() {
		go panic("out of range")
		select {}
	}
	os.Exit(m.Run())
}

func TestAPanicOnAnyGoroutineIsOneLine(t *testing.T) {
	t.Parallel()
	var out bytes.Buffer
	Guard(strings.NewReader(`{"hook_event_name": "postToolUse", "tool_name": "Write"}`), &out, nil)
	const line = "brainwatch could not check this edit: internal error: panic: out of range"
	want(t, out.String(), `^\{\s*"additional_context": "`+line+`"\s*\}\s*$`)
}
