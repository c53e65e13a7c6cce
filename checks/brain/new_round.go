package brain

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model/brain"
)

const (
	roundKind = "round"
	lastRound = 99
)

func roundCreation() checks.Action {
	on := ownerInput(onInput, "Which thread or leaf is debated?", brain.Thread, brain.Leaf)
	action := checks.NewAction(roundKind, nil, on)
	action.Inputs[0].Prompt = "What should this round challenge?"
	action.Plan = newRound // a brief keeps its lines, which a title does not
	return action
}

func newRound(change *checks.Draft, values checks.Values) error {
	view := change.View()
	if keys := values.Without(checks.TitleInput, checks.BodyInput, onInput); len(keys) > 0 {
		return fmt.Errorf("a round has no frontmatter, so %s cannot be set",
			checks.Some(slices.Sorted(maps.Keys(keys))))
	}
	owner, err := ownerNamed(view, values[onInput], brain.Thread, brain.Leaf)
	if err != nil {
		return err
	}
	debate := ownDebate(view, owner)
	number, err := nextRound(view, debate)
	if err != nil {
		return err
	}
	body, err := checks.Body(change, roundKind, values, "What would change our mind", "What is not in question")
	if err != nil {
		return err
	}
	heading := fields.H1(fmt.Sprintf("Round %d: %s", number, owner.Title()))
	brief := strings.TrimSpace(strings.ReplaceAll(values[checks.TitleInput], "\r\n", "\n"))
	text := strings.TrimRight(heading+"\n\n"+brief+"\n\n"+body, "\n") + "\n"
	round := path.Join(debate, roundName(number))
	at := path.Join(round, "feedback-in.md")
	if err := change.Create(at, []byte(text)); err != nil {
		return err
	}
	if documentAt(change.View(), at) == nil {
		return checks.Refuse("%s would not be read: a name on the way is a link that is not followed", at)
	}
	return edit(change, owner, roundSteps(change, owner, strings.TrimPrefix(round, owner.Dir()+"/"))...)
}

// ownDebate is where the next round goes. A debate/ that a leaf shares with others is not its own.
func ownDebate(view checks.View, owner *brain.Document) string {
	if owner.Kind == brain.Thread {
		return subdirectory(view, owner, "debate")
	}
	dir, ok := debateOf(view, owner)
	isShared := strings.EqualFold(path.Base(dir), "debate") && path.Dir(dir) == owner.Dir()
	if !ok || isShared && !ownsSharedDebate(view, owner, dir) {
		return stemOf(owner.Path) + ".debate"
	}
	return dir
}

func nextRound(view checks.View, debate string) (int, error) {
	highest := 0
	for _, entry := range view.List(debate) {
		number, wellNamed := roundNumber(entry.Name)
		if entry.IsDir() && !wellNamed && strings.HasPrefix(strings.ToLower(entry.Name), "round-") {
			return 0, checks.Refuse("%s/%s is not of the form round-NN; rename it first", debate, entry.Name)
		}
		highest = max(highest, number)
	}
	if highest == lastRound {
		return 0, checks.Refuse("%s has %d rounds, and round-NN has room for no more", debate, lastRound)
	}
	return highest + 1, nil
}

// roundSteps record a round, given from the owner's directory, in the owner.
func roundSteps(change *checks.Draft, owner *brain.Document, round string) []fields.Step {
	if owner.Kind == brain.Thread {
		return append(touch(change), fields.Set("last_debate_round", round))
	}
	steps := []fields.Step{fields.Set("source_debate", round)}
	if was := statusOf(owner); was == decided || was == specified {
		steps = append(steps, fields.Set("status", string(hardening)), fields.Set(returnKey, string(was)))
	}
	return steps
}
