package brain

import (
	"fmt"
	"slices"
	"time"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/brain"
	"brainwatch/model/dates"
)

const idleAfter = 60 * 24 * time.Hour

var proposals = checks.Together(
	on(brain.Leaf, proposeFollowing),
	on(brain.Thread, func(pass *checks.Pass, thread *brain.Document) {
		switch statusOf(thread) {
		case inReview:
			proposeReturn(pass, thread)
		case active:
			proposeParking(pass, thread)
		}
	}),
)

func proposeFollowing(pass *checks.Pass, leaf *brain.Document) {
	spec, at := specOf(pass.View, leaf), slices.Index(buildChain, statusOf(leaf))
	if spec == nil || at < 0 {
		return
	}
	var to status
	switch {
	case statusOf(spec) == stale && at > 0:
		to = decided
	case slices.Index(buildChain, leafFor[statusOf(spec)]) > at:
		to = buildChain[at+1]
	default:
		return
	}
	pass.Propose(checks.Proposal{
		Artifact: artifactOf(pass.View, leaf), Request: checks.Request{To: string(to)}, Rule: "leaf-follows-spec",
		Reason:   fmt.Sprintf("its impl-spec %s is %s", spec.Name(), spec.Status.Text),
		Evidence: []checks.Artifact{artifactOf(pass.View, spec)},
	})
}

func proposeReturn(pass *checks.Pass, thread *brain.Document) {
	var evidence []checks.Artifact
	for _, promoted := range thread.Get("promoted_to").Texts() {
		leaf := referred(pass.View, thread, promoted, brain.Leaf)
		if leaf == nil || !hasKnownStatus(leaf) || statusOf(leaf) == draft || statusOf(leaf) == inReview {
			return
		}
		evidence = append(evidence, artifactOf(pass.View, leaf))
	}
	if len(evidence) > 0 && len(stagedLeaves(pass.View, thread)) == 0 {
		pass.Propose(checks.Proposal{
			Artifact: artifactOf(pass.View, thread), Request: checks.Request{To: string(active)}, Rule: "promotion-landed",
			Reason:   "all that it promoted is decided, and nothing is staged; if its work is done, archive it next",
			Evidence: evidence, Review: []checks.Review{checks.ReviewHumanDecision},
		})
	}
}

func proposeParking(pass *checks.Pass, thread *brain.Document) {
	touched := thread.Time("last_modified_at", "created_at")
	if touched.IsZero() || !pass.Passed(touched.Add(idleAfter)) {
		return
	}
	for _, name := range []string{thread.Slug(), brain.Composed(thread.Name())} {
		if len(pass.Lookup(model.Key{Space: brain.ByBuildingThread, Name: name})) > 0 {
			return
		}
	}
	reason := "untouched since " + dates.FormatDay(touched)
	pass.Propose(checks.Proposal{
		Artifact: artifactOf(pass.View, thread), Rule: "idle-thread", Reason: reason, Lapse: idleAfter,
		Request: checks.Request{To: string(parked), Values: checks.Values{checks.ReasonInput: reason}},
		Review:  []checks.Review{checks.ReviewHumanDecision},
	})
}
