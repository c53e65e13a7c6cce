package brain

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model"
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

func moveThread(draft *checks.Draft, thread *brain.Document, to status, values checks.Values) (checks.Objections, error) {
	now, unpark := dates.Format(draft.Now()), fields.Remove(append(slices.Clone(parkKeys), "unpark_trigger")...)
	steps := []fields.Step{fields.Set("status", string(to))}
	setIfGiven := func(key, input string) {
		if values[input] != "" {
			steps = append(steps, fields.Set(key, values[input]))
		}
	}
	home := ""
	switch from := statusOf(thread); {
	case to == parked:
		steps = append(steps, fields.Set("parked_at", now), fields.Set("parked_by", draft.Actor()))
		setIfGiven("parked_reason", checks.ReasonInput)
		setIfGiven("unpark_trigger", checks.TriggerInput)
	case to == archived:
		if blockers := openPromotion(draft.View(), thread); blockers != nil {
			return checks.Objections{Blockers: blockers}, nil
		}
		home, steps = "archive", append(steps, fields.Remove("maturity"), unpark, fields.Set("archived_at", now), fields.Set("archived_by", draft.Actor()))
		setIfGiven("discard_reason", checks.ReasonInput)
	case to == inReview:
		steps = append(steps, fields.Set("maturity", "locking"))
		if pr := values[checks.PRInput]; pr != "" && !slices.Contains(thread.Get("tree_prs").Texts(), pr) {
			steps = append(steps, fields.Append("tree_prs", pr))
		}
	case from == parked:
		steps = append(steps, unpark)
	case from == archived:
		home, steps = "threads", append(steps, fields.Set("maturity", "refining"), fields.Remove("archived_at", "archived_by", "discard_reason"))
		if reason := thread.Text("discard_reason"); reason != "" {
			steps = append(steps, appendComment(fmt.Sprintf("Restored %s. It had been discarded: %s", now, reason)))
		}
	default:
		steps = append(steps, fields.Set("maturity", "refining"))
	}
	steps = slices.Concat(steps, touch(draft), assign(thread.Front, fields.Extra(values)))
	if err := edit(draft, thread, steps...); err != nil || home == "" {
		return checks.Objections{}, err
	}
	return checks.Objections{}, relocate(draft, thread, home)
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
		blocker.Message = fmt.Sprintf("its promotion (%s) has not landed; finish it, or clear tree_prs", checks.Some(prs))
	case thread.Text("maturity") == "locking" && staged:
		blocker.Message = "it is locking, and has leaves in tree-staging/; promote or remove them"
	default:
		return nil
	}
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

// relocate moves a thread's directory to threads/ or archive/, and takes the links to it along.
func relocate(draft *checks.Draft, thread *brain.Document, home string) error {
	view := draft.View()
	home, err := homeOf(view, home)
	if err != nil {
		return err
	}
	from := thread.Dir()
	to := home + "/" + path.Base(from)
	if from == to || thread.ThreadSlug() != thread.Slug() {
		return nil
	}
	moved := func(target string) string {
		return strings.Replace(brain.Canonical(target), brain.Canonical(from), brain.Canonical(to), 1)
	}
	for _, document := range checks.All[*brain.Document](view) {
		var steps []fields.Step
		for _, link := range document.SoftLinks {
			if target, ok := linkTarget(view, link); ok && model.Within(from, target) && moved(link.URI) != link.URI {
				steps = append(steps, fields.SetAt(link.Place(), moved(link.URI)))
			}
		}
		for _, key := range [...]string{"source_debate", "impl_spec", "source_leaf", "superseded_by"} {
			if target := document.Text(key); target != "" && strings.Contains("/"+brain.Canonical(target), "/"+brain.Canonical(from)+"/") {
				steps = append(steps, fields.Set(key, moved(target)))
			}
		}
		if len(steps) > 0 {
			if err := edit(draft, document, steps...); err != nil {
				return err
			}
		}
	}
	return draft.Move(from, to)
}
