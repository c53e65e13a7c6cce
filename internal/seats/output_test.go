package seats

import (
	"strings"
	"testing"
)

func TestTheLastTopLevelObjectIsTheResult(t *testing.T) {
	const result = `{"by": "a }", "findings": [{"file": "a"}]}`
	for _, c := range []struct{ output, object, fault string }{
		{result, result, ""},
		{"\ufeff{\"draft\": 1}\r\n```json\r\n" + result + "\r\n```\r\nDone.", result, ""},
		{`In f() { x := {"a" } there is {` + result + ` and an interface{}`, result, ""},
		{`{"by": oops}` + result, result, ""},
		{strings.Repeat(`{"a":`, 30_000) + "?" + result, result, ""},
		{result + `{"by": "b", "findings": [{"file": "a"}`, "", "not valid JSON"},
		{result + `{"by": "b",, "findings": [{"file": "a"}]}`, "", "not valid JSON"},
		{"It looks\ngood.", "", "no JSON object, but: It looks good."},
		{" \n", "", "printed nothing"},
	} {
		object, fault := lastObject([]byte(c.output))
		if string(object) != c.object || !strings.Contains(fault, c.fault) || c.fault == "" && fault != "" {
			t.Errorf("%.80q gives %q and %q, want %q and %q", c.output, object, fault, c.object, c.fault)
		}
	}
}

func TestOnlyAStageIsAPrefix(t *testing.T) {
	stages := []string{"fix", "roast"}
	parsed, err := parseCommands([]string{"MODEL=big agent", "fix=A=b agent"}, stages)
	if err != nil || parsed.of("roast") != "MODEL=big agent" || parsed.of("fix") != "A=b agent" {
		t.Errorf("got %q, %v", parsed, err)
	}
	for _, seats := range [][]string{nil, {" "}, {"fix="}, {"fix=a", "fix=b"}, {"a", "fxi=b"}} {
		if _, err := parseCommands(seats, stages); err == nil {
			t.Errorf("%q is taken", seats)
		}
	}
}
