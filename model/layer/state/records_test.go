package state_test

import (
	"fmt"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"brainwatch/model/layer/state"
)

// asSaved is a text as different editors would save it.
func asSaved(text string) []string {
	return []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")}
}

func TestARecordReadsBackAsItWasWritten(t *testing.T) {
	record := state.Record{
		CreatedAt: time.Date(2026, 6, 1, 12, 0, 0, 0, time.UTC), TaskID: "t-1", Profile: "quick", Owner: `a "b" \`,
		Identity: state.Identity{
			RepositoryID: "/r/.git", Worktree: "/r", Branch: "fix/é", Head: "0123456789", WorkingTree: "dirty",
		},
		ChangedFiles: []string{"a: b.go", "#c"}, Body: "---\n  text\n", HeadLine: 10,
	}
	for _, text := range asSaved(string(record.Render())) {
		if got, err := state.ParseRecord([]byte(text)); err != nil || !reflect.DeepEqual(got, record) {
			t.Errorf("got %+v (%v), want %+v", got, err, record)
		}
	}
	name := record.FileName(0)
	if !regexp.MustCompile(`^20260601T120000Z--fix-----0123456--[0-9a-f]{16}\.md$`).MatchString(name) {
		t.Errorf("the name is %s", name)
	}
}

func TestDecisionsAreSupersededByTitleOrElseByAPart(t *testing.T) {
	const text = "<!--\n## DATE — Sample\n-->\n## 2026-01-01 — Queue\n## 2026-01-02 — Queue size\n## Old lock\n" +
		"## 2026-01-03 — Log\nSupersedes: Queue\n## 2026-01-04 — No lock\nSupersedes: lock\n## A - b\nSupersedes: -\n"
	for _, saved := range asSaved(text) {
		var got []string
		for _, decision := range state.ParseDecisions([]byte(saved)) {
			got = append(got, decision.Title+">"+decision.SupersededBy)
		}
		if want := "[Queue>Log Queue size> Old lock>No lock Log> No lock> A - b>]"; fmt.Sprint(got) != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}

func TestQuestionsAreNumberedWhileUnresolved(t *testing.T) {
	const text = "- [unresolved] a — One (or two)? (2026-01-01)\n<!--\n- [unresolved] a — Hidden (2026-01-01)\n-->\n" +
		"- [resolved 2026-01-02] a — Ticked (2026-01-01)\n- [unresolved] a — Undated\n" +
		"- [unresolved] b — Two (2026-01-01)"
	for _, saved := range asSaved(text) {
		data := []byte(saved)
		data = state.ParseQuestions(data)[0].Resolve(data, "2026-01-03", "So — be it")
		var got []string
		for _, q := range state.ParseQuestions(data) {
			got = append(got, fmt.Sprintf("%d:%d:%s:%s", q.Line, q.Number, q.Text, q.Answer))
		}
		if want := "[1:0:One (or two)?:So — be it 5:0:Ticked: 7:1:Two:]"; fmt.Sprint(got) != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}
