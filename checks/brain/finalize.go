package brain

import (
	"slices"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model/brain"
	"brainwatch/model/dates"
)

func finalize(change *checks.Draft, at string, values checks.Values) error {
	view := change.View()
	thread, err := soundThread(view, at)
	if err != nil {
		return err
	}
	if !awaitsMerge(view, thread) {
		return nothingToFinalize(view, thread)
	}
	var landed []string
	for _, leaf := range checks.All[*brain.Document](view) {
		if leaf.Kind == brain.Leaf && leaf.InTree() && parentThread(view, leaf) == thread {
			landed = append(landed, leaf.Path)
		}
	}
	for _, leaf := range leavesInReview(view)[thread] {
		if err := edit(change, leaf, fields.Set("status", string(decided))); err != nil {
			return err
		}
	}
	resume := []fields.Step{fields.Set("status", string(active)), fields.Set("maturity", "refining")}
	steps := slices.Concat(resume, recordPromotions(change, thread, landed), touch(change))
	if err := edit(change, thread, steps...); err != nil {
		return err
	}
	if wantsArchive(values) {
		return archiveFinished(change, at)
	}
	if staged := stagedLeaves(view, thread); len(staged) > 0 {
		const remark = "still staged: %s; `brainwatch promote %s` takes them into the tree"
		change.Remarkf(remark, checks.Some(pathsOf(staged)), thread.Slug())
	}
	return nil
}

// awaitsMerge reports whether a thread has something to finalize.
func awaitsMerge(view checks.View, thread *brain.Document) bool {
	return statusOf(thread) == inReview || statusOf(thread) == active && len(leavesInReview(view)[thread]) > 0
}

func nothingToFinalize(view checks.View, thread *brain.Document) error {
	const nothing = "%s is %q and has no leaf in review under tree/, so there is nothing to finalize"
	switch slug, now := thread.Slug(), thread.Status.Text; {
	case len(leavesInReview(view)[thread]) > 0:
		return checks.Refuse("%s is %q; %s first", slug, now, wayToActive(thread))
	case len(stagedLeaves(view, thread)) > 0:
		return checks.Refuse(nothing+"; `brainwatch promote %[1]s` takes its staged leaves there", slug, now)
	default:
		return checks.Refuse(nothing, slug, now)
	}
}

func soundThread(view checks.View, at string) (*brain.Document, error) {
	thread, ok := checks.Get[*brain.Document](view, at)
	switch {
	case !ok || thread.Kind != brain.Thread:
		return nil, checks.Refuse("%s is gone", at)
	case !thread.Sound():
		return nil, checks.Refuse("%s cannot be edited: %s", at, thread.Fault.Message)
	}
	return thread, nil
}

// recordPromotions adds the leaves that promoted_to lacks, each with the time.
func recordPromotions(change *checks.Draft, thread *brain.Document, leaves []string) []fields.Step {
	recorded := map[string]bool{}
	for _, entry := range thread.Get("promoted_to").Texts() {
		if leaf := referred(change.View(), thread, entry, brain.Leaf); leaf != nil {
			recorded[leaf.Path] = true
		}
	}
	fresh := slices.DeleteFunc(slices.Clone(leaves), func(leaf string) bool { return recorded[leaf] })
	if len(fresh) == 0 {
		return nil
	}
	times := slices.Repeat([]string{dates.Format(change.Now())}, len(fresh))
	return []fields.Step{fields.Append("promoted_to", fresh...), fields.Append("promoted_at", times...)}
}

// archiveFinished archives a thread, unless that would bury a staged leaf.
func archiveFinished(change *checks.Draft, at string) error {
	thread := documentAt(change.View(), at)
	if staged := stagedLeaves(change.View(), thread); len(staged) > 0 {
		const why = "%s is not archived while %s would stay staged; promote or remove what is left, or do not archive"
		return checks.Refuse(why, thread.Slug(), checks.Some(pathsOf(staged)))
	}
	return transitionThread(change, thread, archived, nil)
}
