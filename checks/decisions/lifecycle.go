package decisions

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model"
	"brainwatch/model/decisions"
	"brainwatch/model/markdown"
)

var anyState = []decisions.State{
	decisions.Proposed, decisions.Accepted, decisions.Rejected, decisions.Deprecated, decisions.Superseded,
}

var lifecycle = checks.Lifecycle[decisions.State]{
	{Status: decisions.Proposed, Next: []decisions.State{decisions.Accepted, decisions.Rejected, decisions.Superseded}},
	{Status: decisions.Accepted, Next: []decisions.State{decisions.Deprecated, decisions.Superseded}},
	{Status: decisions.Deprecated, Next: []decisions.State{decisions.Superseded}},
	{Status: decisions.Rejected},
	{Status: decisions.Superseded},
	{Status: decisions.Other, Next: anyState},
	{Status: "", Next: anyState},
}

func moves(view checks.View, artifact checks.Artifact) []checks.Move {
	record, ok := checks.Get[*decisions.Record](view, artifact.Path)
	if !ok {
		return nil
	}
	return lifecycle.Moves(record.State(), func(to decisions.State) []checks.Input {
		if to != decisions.Superseded {
			return nil
		}
		return []checks.Input{{
			Name: checks.SuccessorInput, Prompt: "Which record replaces it? Give its id or number.",
			Type: checks.AsArtifact, Of: []string{recordType}, Required: true,
		}}
	})
}

func transition(draft *checks.Draft, artifact checks.Artifact, request checks.Request) (checks.Objections, error) {
	all, to := logsOf(draft), decisions.State(request.To)
	record, _ := all.at(artifact.Abs())
	successor := request.Values[checks.SuccessorInput]
	switch keys := slices.Sorted(maps.Keys(fields.Extra(request.Values))); {
	case len(keys) > 0:
		return checks.Objections{}, checks.Refuse("a move changes only a record's status, so it cannot set %s", keys[0])
	case to == decisions.Superseded:
		return checks.Objections{}, supersedeBy(draft, all, record, successor)
	case successor != "":
		return checks.Objections{}, checks.Refuse("only a superseded record has a successor, not one that is %s", to)
	}
	remarkOnStatus(draft, record)
	err := rewrite(draft, record, func(p page) (page, error) {
		return p.withStatus(wording{state: to}, statusStyleOf(record.log))
	})
	if err != nil || to != decisions.Accepted {
		return checks.Objections{}, err
	}
	return checks.Objections{}, retirePredecessors(draft, artifact.Abs())
}

func supersedeBy(draft *checks.Draft, all logs, older entry, name string) error {
	newer, err := all.named(name)
	switch {
	case err != nil:
		return err
	case newer.abs() == older.abs():
		return checks.Refuse("%s cannot supersede itself", older.ID)
	case newer.State() != decisions.Accepted && newer.State() != "":
		return checks.Refuse("the successor must be accepted, and %s is %q", newer.ID, newer.Status().Text)
	case all.replaces(older, newer):
		return checks.Refuse("%s supersedes %s, so the reverse would close a cycle", older.ID, newer.ID)
	}
	return supersede(draft, all, older, newer)
}

// retirePredecessors supersedes what a record, now accepted, says that it replaces in full.
func retirePredecessors(draft *checks.Draft, abs string) error {
	all := logsOf(draft)
	newer, _ := all.at(abs)
	done := map[string]bool{abs: true}
	for _, older := range all.related(newer, decisions.Supersedes) {
		switch {
		case done[older.abs()] || older.State() == decisions.Superseded:
		case inPart(newer, older):
			draft.Remarkf("%s is superseded only in part, so it keeps its status", older.ID)
		case !lifecycle.Allows(older.State(), decisions.Superseded):
			draft.Remarkf("%s is %s, and stays so", older.ID, older.State())
		case all.replaces(older, newer):
			return checks.Refuse("%s and %s supersede each other; remove one of the relations", older.ID, newer.ID)
		default:
			if err := supersede(draft, all, older, newer); err != nil {
				return err
			}
			draft.Remarkf("this supersedes %s", older.ID)
		}
		done[older.abs()] = true
	}
	return nil
}

// remarkOnStatus says where an index will go on showing the status that a record is about to lose.
func remarkOnStatus(draft *checks.Draft, record entry) {
	word := firstWord.FindString(record.Status().Text)
	if word == "" {
		return
	}
	shown := regexp.MustCompile(`(?i)(^|\PL)` + word + `($|\PL)`)
	for _, index := range checks.All[*decisions.Index](record.log) {
		data, _ := record.log.Read(index.Path) // what cannot be read shows nothing
		for line := range markdown.Lines(data) {
			text := string(line.Text)
			if (strings.Contains(text, record.ID) || citesNumber(text, record.Name)) && shown.MatchString(text) {
				file := model.Relative(record.log.Site().Workspace, record.log.Abs(index.Path))
				draft.Remarkf("%s:%d still shows %s as %s; that is left to you", file, line.Number, record.ID, word)
				break
			}
		}
	}
}
