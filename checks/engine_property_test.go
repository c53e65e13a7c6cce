package checks

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// toyState spells what an engine says and what it remembers, so that a leak shows too.
func toyState(e *Engine) string {
	lines := spellToyFindings(e.Result().Findings())
	for _, proposal := range e.Result().Proposals() {
		lines = append(lines, "proposal "+proposal.Rule+" "+proposal.Reason)
	}
	for fact, readers := range e.dependants.readers {
		for _, reader := range readers {
			lines = append(lines, fmt.Sprint("reader ", *reader, fact))
		}
	}
	for unit := range e.outcomes {
		lines = append(lines, fmt.Sprint("outcome ", unit))
	}
	lines = append(lines, fmt.Sprint("groups ", e.groups), fmt.Sprint("probes ", e.dependants.probes))
	lines = append(lines, fmt.Sprint("timed ", e.dependants.timed))
	slices.Sort(lines)
	return strings.Join(lines, "\n")
}

func randomToyEdit(random *rand.Rand) string {
	pick := func(words string) string {
		choices := strings.Split(words, ",")
		return choices[random.IntN(len(choices))]
	}
	const documents = "a.md,b.md,c.md,sub/d.md,sub/e.md,sub/deep/f.md"
	switch random.IntN(12) {
	case 0, 1:
		return "rm " + pick(documents+",sub,src,closed")
	case 2:
		return pick("src/x.go: one,src/x.go: two,closed:")
	}
	var lines []string
	for range random.IntN(5) {
		question := pick("lookup x,lookup y,list sub,list .,all,read src/x.go,passed 10,passed 30,today")
		if random.IntN(3) == 0 {
			question = pick("document ,entry ,read ") + pick(documents)
		}
		link := "after " + pick(documents)
		lines = append(lines, pick(link+","+link+","+link+","+question+",memo "+question+",id x,id only,propose"))
	}
	return pick(documents) + ": " + strings.Join(lines, "; ")
}

func TestAnyEventsLeaveTheEngineAsAColdOne(t *testing.T) {
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 0))
		y := newToy(t)
		var story []string
		for range 30 {
			var edits []string
			for range random.IntN(4) {
				edits = append(edits, randomToyEdit(random))
			}
			event := y.event(edits...)
			if random.IntN(4) == 0 {
				event.Now = toyHour(random.IntN(50))
			}
			story = append(story, fmt.Sprintf("%v %q", event.Now, edits))
			y.Foresee(y.event(randomToyEdit(random)))
			y.advance(event)
			cold := y.cold()
			if got, want := toyState(y.Engine), toyState(cold); got != want {
				t.Fatalf("seed %d, after\n%s\nthe engine is\n%s\nwant\n%s", seed, strings.Join(story, "\n"), got, want)
			}
			got, due := y.Engine.Deadline(), cold.Deadline()
			if !due.IsZero() && (got.IsZero() || got.After(due)) {
				t.Fatalf("seed %d: the deadline is %v, want %v or earlier", seed, got, due)
			}
			once := RunOnce(y.source, Site{}, cold.Result().Snapshot(), y.now)
			wantToyFindings(t, once.Findings(), spellToyFindings(cold.Result().Findings())...)
		}
	}
}
