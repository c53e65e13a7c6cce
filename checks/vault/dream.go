package vault

import (
	"fmt"
	"strings"

	"brainwatch/checks"
	"brainwatch/model/dates"
)

// DreamKind is the action that applies the clean proposals of every vault, and writes the day's note in each.
// Its inputs are those of [Windows.Values].
const DreamKind = "dream"

// NeedsYou starts each remark of a dream that repeats a line of its note.
const NeedsYou = "Needs you: "

// DreamCommit names the commit of a day's dreams.
func DreamCommit(day string) (branch, message string) {
	return "reconciler/" + day, "Reconciler dream: " + day
}

func dreamAction() checks.Action {
	return checks.Action{
		Kind: DreamKind, Verb: "dream", Title: "wrote the dream",
		Inputs: windowInputs(),
		Steps:  []checks.Step{dream},
	}
}

func dream(work checks.Work, values checks.Values) error {
	windows, err := windowsFrom(values)
	if err != nil {
		return err
	}
	outcome, err := work.Reconcile()
	if err != nil {
		return err
	}
	for _, root := range work.Roots() {
		note := dreamOf(root, windows, outcome)
		write := func(change *checks.Draft) error {
			if outcome.Conflicted {
				change.Remarkf("the transitions do not validate together, so the note is written alone")
			}
			return note.writeAndRemark(change)
		}
		if err := root.Draft(write); err != nil {
			return err
		}
	}
	applied := checks.Count(len(outcome.Applied), "transition")
	work.Summarize(fmt.Sprintf("wrote the dream of %s, and applied %s", dates.FormatDay(work.Now()), applied))
	return nil
}

// dreamOf is one vault's share of a reconciliation.
func dreamOf(root checks.Work, windows Windows, outcome checks.Reconciliation) Dream {
	note, dir := Dream{Windows: windows, Errors: root.Errors()}, root.View().Dir()
	for _, proposal := range outcome.Applied {
		if proposal.Artifact.Root == dir {
			note.Applied = append(note.Applied, DreamItem{Proposal: proposal})
		}
	}
	for _, waiting := range outcome.Waiting {
		if waiting.Artifact.Root == dir {
			note.Waiting = append(note.Waiting, DreamItem(waiting))
		}
	}
	return note
}

func (d Dream) writeAndRemark(change *checks.Draft) error {
	needs, err := d.Write(change)
	if len(needs) == 0 {
		needs = []string{nothingNeeded}
	}
	for _, line := range needs {
		change.Remarkf("%s%s", NeedsYou, strings.TrimPrefix(line, "- "))
	}
	return err
}
