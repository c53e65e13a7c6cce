package brain

import (
	"fmt"
	"slices"

	"brainwatch/checks"
	"brainwatch/model/brain"
)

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
			Artifact: artifactOf(pass.View, thread), Request: checks.Request{To: string(active)},
			Rule:     "promotion-landed",
			Reason:   "all that it promoted is decided, and nothing is staged; if its work is done, archive it next",
			Evidence: evidence, Review: []checks.Review{checks.ReviewHumanDecision},
		})
	}
}
