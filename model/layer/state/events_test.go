package state_test

import (
	"fmt"
	"testing"
	"time"

	"brainwatch/model/layer/state"
)

func TestAnEventIsCompactAndInOrder(t *testing.T) {
	at := time.Date(2026, 6, 1, 14, 0, 0, 0, time.FixedZone("", 2*60*60))
	envelope := state.Envelope{At: at, Head: "NONE", Branch: "main", By: "brainwatch/v1"}
	line := envelope.Line(state.TaskFinished{
		TaskID: "t", Outcome: "completed",
		Contract: state.RuleResults{{Rule: "z", Result: "pass"}, {Rule: "a", Result: "skipped"}},
		Verify:   &state.VerifyRun{Command: `a && b < "c"`},
	})
	const want = `{"ts":"2026-06-01T12:00:00Z","event":"task.finished","head":"NONE","branch":"main",` +
		`"by":"brainwatch/v1","task_id":"t","outcome":"completed","contract":{"z":"pass","a":"skipped"},` +
		`"verify":{"command":"a && b < \"c\"","exit":0,"seconds":0},"checkpoints":0}`
	if line != want {
		t.Errorf("got  %s\nwant %s", line, want)
	}
}

func TestALedgerIsReadPastItsMalformedLines(t *testing.T) {
	const ledger = "\uFEFF" + `{"ts":"x","event":"a","task":"t","n":1,"none":""}` +
		"\r\n\r\nnull\n" + `{"TS":"x","event":"b"}`
	events, skipped := state.ParseEvents([]byte(ledger))
	if len(events) != 1 || events[0].TaskID != "t" || fmt.Sprint(skipped) != "[3 4]" {
		t.Fatalf("read %+v, and skipped %v", events, skipped)
	}
	for key, want := range map[string]string{"n": "1 true", "none": " true", "absent": " false"} {
		if text, present := events[0].Text(key); fmt.Sprint(text, " ", present) != want {
			t.Errorf("%s is %q, %v; want %s", key, text, present, want)
		}
	}
}
