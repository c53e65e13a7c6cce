package brain

import (
	"fmt"
	"net/url"
	"strings"

	"brainwatch/checks"
	"brainwatch/model/brain"
)

// The kinds of the actions that take a thread's decisions into the tree.
const (
	promoteKind  = "promote"
	finalizeKind = "finalize"
)

// The inputs of those actions, beside checks.PRInput.
const (
	// LeavesInput names staged leaves, between commas or each with a line end. Without any, all are meant.
	LeavesInput = "LEAF"
	// ArchiveInput is ArchiveYes to archive the thread in the same Change.
	ArchiveInput = "archive"
	ArchiveYes   = "yes"
)

var archiveInput = checks.Input{
	Name: ArchiveInput, Prompt: "Archive the thread too?", Default: "no",
	Choices: []checks.Choice{{Value: "no", Label: "it stays open"}, {Value: ArchiveYes, Label: "its work is done"}},
}

func wantsArchive(values checks.Values) bool { return values[ArchiveInput] == ArchiveYes }

// Promote is the action that moves a thread's staged leaves into the tree.
func Promote(thread checks.Artifact) checks.Action {
	leaves := checks.Input{Name: LeavesInput, Prompt: "Which staged leaves? Empty for all; commas between ids."}
	leaves.Suggest = func(view checks.View, _ checks.Values) []string { return stagedNames(view, thread.Path) }
	request := checks.Input{
		Name: checks.PRInput, Prompt: "The pull request's URL; empty to decide now", Check: isWebURL,
	}
	return checks.Action{
		Kind: promoteKind, Verb: "promote", Title: "promoted from " + thread.ID,
		Summary: func(values checks.Values) string {
			if strings.TrimSpace(values[checks.PRInput]) != "" {
				return "promoted from " + thread.ID + " for review"
			}
			return "promoted from " + thread.ID + andArchived(values)
		},
		Inputs: []checks.Input{leaves, request, archiveInput},
		Plan:   func(change *checks.Draft, values checks.Values) error { return promote(change, thread.Path, values) },
	}
}

// Finalize is a person's word that a thread's pull request was merged.
func Finalize(thread checks.Artifact) checks.Action {
	return checks.Action{
		Kind: finalizeKind, Verb: "finalize", Title: "finalized " + thread.ID,
		Summary: func(values checks.Values) string { return "finalized " + thread.ID + andArchived(values) },
		Inputs:  []checks.Input{archiveInput},
		Plan: func(change *checks.Draft, values checks.Values) error {
			return finalize(change, thread.Path, values)
		},
	}
}

func stagedNames(view checks.View, at string) []string {
	var names []string
	if thread := documentAt(view, at); thread != nil {
		for _, leaf := range stagedLeaves(view, thread) {
			names = append(names, leaf.Name())
		}
	}
	return names
}

func andArchived(values checks.Values) string {
	if wantsArchive(values) {
		return ", and archived it"
	}
	return ""
}

func isWebURL(_ checks.View, value string) error {
	parsed, err := url.Parse(strings.TrimSpace(value))
	if err != nil || parsed.Host == "" || parsed.Scheme != "http" && parsed.Scheme != "https" {
		return fmt.Errorf("%q is no http(s) URL of a pull request", value)
	}
	return nil
}

// promotionActions are those that fit a thread, a staged leaf or a leaf in review.
func promotionActions(view checks.View, artifact checks.Artifact) []checks.Action {
	document, thread := promoter(view, artifact)
	if thread == nil {
		return nil
	}
	var actions []checks.Action
	isThread := document == thread
	if statusOf(thread) == active && (document.Staged() || isThread) {
		action := Promote(artifactOf(view, thread))
		if !isThread {
			action.Inputs[0].Default = document.Name()
		}
		actions = append(actions, action)
	}
	if (isThread || document.InTree() && statusOf(document) == inReview) && awaitsMerge(view, thread) {
		actions = append(actions, Finalize(artifactOf(view, thread)))
	}
	return actions
}

// promoter returns a thread or a leaf, with the thread that promotes for it. That is nil for anything else.
func promoter(view checks.View, artifact checks.Artifact) (document, thread *brain.Document) {
	document, ok := checks.Get[*brain.Document](view, artifact.Path)
	switch {
	case !ok || !document.Sound():
		return nil, nil
	case document.Kind == brain.Thread:
		return document, document
	case document.Kind != brain.Leaf:
		return nil, nil
	case document.Staged():
		return document, threadNamed(view, document.ThreadSlug())
	}
	return document, parentThread(view, document)
}

// otherWay names the command that makes a move which `transition` does not.
func otherWay(view checks.View, artifact checks.Artifact, to string) string {
	document, thread := promoter(view, artifact)
	switch wanted := status(strings.ToLower(to)); {
	case thread == nil:
	case document == thread && statusOf(thread) == inReview && wanted == archived:
		return fmt.Sprintf("once its request is merged, `brainwatch finalize %s --archive` does that", thread.Slug())
	case document.Staged() && statusOf(document) == draft && wanted == decided:
		return fmt.Sprintf("`brainwatch promote %s %s` decides it", thread.Slug(), document.Name())
	}
	return ""
}

// wayToFinish names the commands that end a thread's open promotion.
func wayToFinish(view checks.View, thread *brain.Document) string {
	var ways []string
	if statusOf(thread) == parked {
		ways = append(ways, fmt.Sprintf("`brainwatch transition %s active`", thread.Slug()))
	}
	if len(leavesInReview(view)[thread]) > 0 {
		ways = append(ways, fmt.Sprintf("`brainwatch finalize %s`", thread.Slug()))
	}
	if len(stagedLeaves(view, thread)) > 0 {
		ways = append(ways, fmt.Sprintf("`brainwatch promote %s`", thread.Slug()))
	}
	return strings.Join(ways, ", then ")
}
