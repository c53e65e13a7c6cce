package review_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/review"
	"brainwatch/checks/workspace"
	"brainwatch/internal/sandbox"
)

// object is JSON of any shape, as a seat may send it.
type object = map[string]any

// A loop plays the seats of one unit.
type loop struct {
	*sandbox.Box
	w       *workspace.Workspace
	commits int
}

var fewSeats = []string{"project-rules", "cold-alternatives"}

func newLoop(t sandbox.T, start review.Start) *loop {
	const files = "-- spec.md --\n## Acceptance criteria\n\n1. It\n   works.\n-- app.go --\npackage app\n"
	l := &loop{Box: sandbox.New(t, files)}
	l.Commit()
	l.w = l.Open()
	start.Unit, start.Spec, start.Budget = "u", l.Abs("spec.md"), max(start.Budget, 1)
	l.Must(l.act(start.Action(), nil))
	l.fill("gap-finder", "soundness")
	return l
}

func (l *loop) act(action checks.Action, values checks.Values) error {
	_, err := l.w.Apply(l.w.ReviewJob(action, values))
	return err
}

func (l *loop) status() review.Status {
	status, err := review.StatusOf(l.w.ReviewView(), "u")
	l.Must(err)
	return status
}

func (l *loop) brief(stage string) review.Brief {
	brief, err := review.BriefFor(l.w.ReviewView(), "u", stage)
	l.Must(err)
	return brief
}

func (l *loop) write() string {
	l.commits++
	l.Write(fmt.Sprintf("code%d.go", l.commits), "package app\n")
	return l.Commit()
}

func finding(line int) object {
	return object{
		"file": "app.go", "line": line, "severity": "should-fix", "claim": "It is wrong.", "lane": "fixer-actionable",
	}
}

func decision(action string, sources ...string) object {
	return object{
		"sources": sources, "action": action, "severity": "should-fix", "evidence": "Seen.",
		"correction": "Mend.", "constraints": "None.", "acceptance": "Mended.",
		"authority": []object{{"source": "spec.md", "quote": "It works."}},
		"question":  "Which?", "alternatives": []string{"This", "That"},
	}
}

// result is a sound result of a stage: nothing found, all owed rejected, all pending closed, all approved fixed.
func (l *loop) result(stage string) object {
	brief := l.brief(stage)
	result := object{"by": "a seat", "report": "Done.", "snapshotSha": brief.Snapshot}
	switch stage {
	case "gap-finder", "soundness":
		delete(result, "snapshotSha")
	case "implement", "fix":
		dispositions := []object{}
		for _, key := range l.status().Approved {
			dispositions = append(dispositions, object{"key": key, "disposition": "fixed", "evidence": "Mended."})
		}
		result["startSha"], result["clean"], result["proofPassed"], result["proof"] = brief.Snapshot, true, true, "ok"
		if stage == "fix" {
			result["dispositions"] = dispositions
		}
		if stage == "implement" || len(dispositions) > 0 {
			result["snapshotSha"] = l.write()
		}
	case "verify":
		decisions, closures := []object{}, []object{}
		for _, id := range l.status().Owed {
			decisions = append(decisions, decision("reject", id))
		}
		for _, key := range *brief.Pending {
			closures = append(closures, object{"key": key, "verdict": "closed", "evidence": "It holds."})
		}
		result["decisions"], result["closures"] = decisions, closures
	case "amend":
		result["startSha"], result["findings"] = brief.Snapshot, []object{}
	case "inverse-spec":
		result["findings"], result["authorizations"] = []object{}, []string{"All of it."}
	case "project-rules":
		result["findings"], result["filesRead"] = []object{}, []string{"code1.go"}
	case "quality", "roast", "cold-alternatives":
		result["findings"] = []object{}
	default:
		result["findings"] = []object{}
		result["verdicts"] = []object{{"criterion": 1, "verdict": "PASS", "receipts": []string{"app.go:1"}}}
	}
	return result
}

// send returns the codes of a refusal, or "".
func (l *loop) send(stage string, result object) string {
	data, err := json.MarshalIndent(result, "", " ")
	l.Must(err)
	_, err = l.w.Record(&review.Record{Unit: "u", Stage: stage, Data: data, Dir: l.Dir, File: "in.json"}, false)
	return l.codes(err)
}

func (l *loop) codes(err error) string {
	refusal, refused := errors.AsType[*checks.Refusal](err)
	if !refused {
		l.Must(err)
		return ""
	}
	var codes []string
	for _, finding := range refusal.Findings {
		codes = append(codes, finding.Code)
	}
	slices.Sort(codes)
	return strings.Join(codes, " ")
}

// with sends a sound result with some members replaced.
func (l *loop) with(stage string, members object) string {
	result := l.result(stage)
	for key, value := range members {
		result[key] = value
	}
	return l.send(stage, result)
}

func (l *loop) fill(stages ...string) {
	l.Helper()
	for _, stage := range stages {
		if codes := l.with(stage, nil); codes != "" {
			l.Fatalf("%s was refused with %s", stage, codes)
		}
	}
}

func (l *loop) answer(question, choice string) string {
	return l.codes(l.act(review.Answer("u", question), checks.Values{review.ChoiceInput: choice}))
}

// runTo fills what is due until the unit is in a state.
func (l *loop) runTo(state review.State) {
	l.Helper()
	for status := l.status(); status.State != state; status = l.status() {
		switch {
		case status.State == review.Sizing:
			l.Must(l.act(review.Measure("u", new(review.Size)), nil))
		case len(status.Next) == 0:
			l.Fatalf("the unit is stuck: %+v", status)
		default:
			l.fill(status.Next...)
		}
	}
}
