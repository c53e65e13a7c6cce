package brain

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model/brain"
	"brainwatch/model/dates"
	"brainwatch/model/front"
	"brainwatch/model/markdown"
)

func threadInputs(thread *brain.Document, to status) []checks.Input {
	switch to {
	case parked:
		return []checks.Input{
			{Name: checks.ReasonInput, Prompt: "Why is it parked?", Required: true},
			{Name: checks.TriggerInput, Prompt: "What would bring it back?"},
		}
	case archived:
		return []checks.Input{{Name: checks.ReasonInput, Prompt: "Why is it archived?", Required: !hasPromoted(thread)}}
	case inReview:
		return []checks.Input{{Name: checks.PRInput, Prompt: "What is the URL of the pull request?", Required: true}}
	}
	return nil
}

func hasPromoted(thread *brain.Document) bool { return len(thread.Get("promoted_to").List()) > 0 }

func transitionThread(draft *checks.Draft, thread *brain.Document, to status, values checks.Values) error {
	var err error
	at := thread.Path
	if to == archived {
		at, err = rehome(draft, thread, "archive")
	} else if statusOf(thread) == archived {
		at, err = rehome(draft, thread, "threads")
	}
	if err != nil {
		return err
	}
	steps := slices.Concat(
		[]fields.Step{fields.Set("status", string(to))},
		threadSteps(draft, thread, to, values),
		touch(draft),
		assign(thread.Front, fields.Extra(values)),
	)
	return editAt(draft, at, steps...)
}

// threadSteps are the edits that come with a thread's new status.
func threadSteps(draft *checks.Draft, thread *brain.Document, to status, values checks.Values) []fields.Step {
	var steps []fields.Step
	add := func(more ...fields.Step) { steps = append(steps, more...) }
	setIfGiven := func(key, input string) {
		if values[input] != "" {
			add(fields.Set(key, values[input]))
		}
	}
	now := dates.Format(draft.Now())
	unpark := fields.Remove(append(slices.Clone(parkKeys), "unpark_trigger")...)
	switch from := statusOf(thread); {
	case to == parked:
		add(fields.Set("parked_at", now), fields.Set("parked_by", draft.Actor()))
		setIfGiven("parked_reason", checks.ReasonInput)
		setIfGiven("unpark_trigger", checks.TriggerInput)
	case to == archived:
		add(fields.Remove("maturity"), unpark, fields.Set("archived_at", now), fields.Set("archived_by", draft.Actor()))
		setIfGiven("discard_reason", checks.ReasonInput)
	case to == inReview:
		add(fields.Set("maturity", "locking"))
		if pr := values[checks.PRInput]; pr != "" && !slices.Contains(thread.Get("tree_prs").Texts(), pr) {
			add(fields.Append("tree_prs", pr))
		}
	case from == parked:
		add(unpark)
	case from == archived:
		add(fields.Set("maturity", "refining"), fields.Remove("archived_at", "archived_by", "discard_reason"))
		if reason := thread.Text("discard_reason"); reason != "" {
			add(appendComment(fmt.Sprintf("Restored %s. It had been discarded: %s", now, reason)))
		}
	default:
		add(fields.Set("maturity", "refining"))
	}
	return steps
}

func openPromotion(view checks.View, thread *brain.Document) []checks.Objection {
	blocker := checks.Objection{Rule: "thread_has_open_promotion"}
	for _, leaf := range stagedLeaves(view, thread) {
		blocker.Offenders = append(blocker.Offenders, artifactOf(view, leaf).Mention())
	}
	staged := len(blocker.Offenders) > 0
	for _, leaf := range leavesInReview(view)[thread] {
		blocker.Offenders = append(blocker.Offenders, artifactOf(view, leaf).Mention())
	}
	switch prs := thread.Get("tree_prs").Texts(); {
	case len(prs) > 0 && !hasPromoted(thread) && len(blocker.Offenders) > 0:
		blocker.Message = "its promotion (" + checks.Some(prs) + ") has not landed"
	case thread.Text("maturity") == "locking" && staged:
		blocker.Message = "it is locking, and has leaves in tree-staging/"
	default:
		return nil
	}
	blocker.Message += "; finish with " + wayToFinish(view, thread)
	return []checks.Objection{blocker}
}

// leavesInReview returns the leaves of the tree that are in review, by the thread that they came from.
func leavesInReview(view checks.View) map[*brain.Document][]*brain.Document {
	return checks.Memo(view, "leaves in review", func(view checks.View) map[*brain.Document][]*brain.Document {
		leaves := map[*brain.Document][]*brain.Document{}
		for _, leaf := range checks.All[*brain.Document](view) {
			if leaf.Kind == brain.Leaf && leaf.InTree() && statusOf(leaf) == inReview {
				thread := parentThread(view, leaf)
				leaves[thread] = append(leaves[thread], leaf)
			}
		}
		return leaves
	})
}

func appendComment(text string) fields.Step {
	return func(_ front.Dialect, data []byte) ([]byte, error) {
		comment := "<!-- " + strings.ReplaceAll(oneLine(text), "-->", "-- >") + " -->"
		return markdown.InsertLines(data, len(data), "", comment), nil
	}
}

// rehome moves a thread's directory to threads/ or archive/, and returns the path of its file there.
func rehome(draft *checks.Draft, thread *brain.Document, home string) (string, error) {
	home, err := homeOf(draft.View(), home)
	if err != nil || thread.ThreadSlug() != thread.Slug() {
		return thread.Path, err
	}
	to := home + "/" + path.Base(thread.Dir())
	return to + "/" + path.Base(thread.Path), moveWithReferences(draft, thread.Dir(), to)
}
