package review_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"brainwatch/checks/review"
	"brainwatch/internal/sandbox"
)

// A referee keeps its own account of loose ends, from the results that were accepted.
type referee struct {
	*loop
	t *rapid.T
	// undecided holds findings, unverified the keys that were fixed, and sources what each key is about.
	undecided, unverified, questions map[string]bool
	sources                          map[string][]string
}

func TestAUnitIsNeverAcceptedWithALooseEnd(t *testing.T) {
	accepted := 0
	sandbox.Property(t, 6, func(t *rapid.T) {
		r := referee{
			loop: newLoop(t, review.Start{Without: fewSeats}), t: t, sources: map[string][]string{},
			undecided: map[string]bool{}, unverified: map[string]bool{}, questions: map[string]bool{},
		}
		for step := 0; step < 150 && r.status().State != review.Accepted; step++ {
			r.play(step < 25)
		}
		if r.status().State == review.Accepted {
			accepted++
			if len(r.undecided)+len(r.unverified)+len(r.questions) > 0 {
				t.Fatalf("accepted with %v undecided, %v unverified, %v open", r.undecided, r.unverified, r.questions)
			}
		}
	})
	if accepted == 0 {
		t.Error("no unit was accepted, so nothing was shown")
	}
}

func (r referee) chance(wild bool, in int) bool {
	return wild && rapid.IntRange(1, in).Draw(r.t, "dice") == 1
}

func (r referee) pick(options ...string) string { return rapid.SampledFrom(options).Draw(r.t, "pick") }

// play takes one step. A wild one may be out of turn, invalid, or raise new work.
func (r referee) play(wild bool) {
	status := r.status()
	switch {
	case r.chance(wild, 8):
		stage := r.pick("quality", "verify", "roast")
		if !slices.Contains(status.Next, stage) && r.with(stage, nil) != "R-04" {
			r.t.Fatalf("%s was taken out of turn in %+v", stage, status)
		}
	case len(status.Questions) > 0 && (len(status.Next) == 0 || r.chance(wild, 3)):
		question := status.Questions[0]
		r.answer(question.ID, question.Choices[0])
		delete(r.questions, question.ID)
	case status.State == review.Sizing:
		r.Must(r.act(review.Measure("u", new(review.Size)), nil))
	default:
		r.seat(r.pick(status.Next...), status, wild)
	}
}

func (r referee) seat(stage string, status review.Status, wild bool) {
	result := r.result(stage)
	var account []func()
	if _, finds := result["findings"]; finds && r.chance(wild, 2) {
		result["findings"] = []object{finding(1)}
		account = append(account, func() { r.undecided[fmt.Sprintf("r%d:%s:1", status.Round, stage)] = true })
	}
	for _, list := range []string{"decisions", "closures", "dispositions"} {
		entries, _ := result[list].([]object)
		if len(entries) > 0 && r.chance(wild, 4) {
			entries = entries[1:]
			result[list] = entries
		}
		for i, entry := range entries {
			account = append(account, r.vary(list, entry, fmt.Sprintf("r%d:d%d", status.Round, i+1), wild))
		}
	}
	if r.send(stage, result) != "" {
		r.Git("reset", "--quiet", "--hard", status.Snapshot)
		return
	}
	for _, note := range account {
		note()
	}
}

// vary may change one entry, and returns what it means once it is accepted.
func (r referee) vary(list string, entry object, key string, wild bool) func() {
	if list == "decisions" {
		if wild {
			const actions = "approve-fix approve-fix reject needs-decision root-action cleanup record"
			entry["action"] = r.pick(strings.Fields(actions)...)
		}
		return func() {
			r.sources[key] = entry["sources"].([]string)
			switch entry["action"] {
			case "needs-decision":
				r.questions["decision/"+key] = true
			case "reject", "cleanup", "record":
				delete(r.undecided, r.sources[key][0])
			}
		}
	}
	key = entry["key"].(string)
	if list == "dispositions" {
		return func() { r.unverified[key] = true }
	}
	if r.chance(wild, 3) {
		entry["verdict"] = "unresolved"
	}
	return func() {
		delete(r.unverified, key)
		if entry["verdict"] == "closed" {
			delete(r.undecided, r.sources[key][0])
		} else {
			r.questions["closure/"+key] = true
		}
	}
}
