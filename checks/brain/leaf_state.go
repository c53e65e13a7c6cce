package brain

import (
	"fmt"
	"regexp"
	"slices"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model"
	"brainwatch/model/brain"
	"brainwatch/model/front"
)

var leafState = checks.Rule{
	Code:     "V-09",
	Severity: checks.Error,
	Summary:  "a leaf lacks what its status claims",
	Why: "Each status stands for a fact: in-review for a pull request, decided for a place in the tree, " +
		"hardening for an open round, specified for a ready spec, building for an active thread, " +
		"built for a commit, superseded for a later leaf.",
	Repair: "Supply what is named, or take the status back.",
	Example: checks.Example{
		File:  exampleLeaf,
		Wrong: "status: built",
		Right: "status: built\nbuilt_in: 4f2a9c1",
	},
	Check: checks.Together(
		on(brain.Leaf, checkLeafState),
		checks.OnCycles(successorLink, func(pass *checks.Pass, cycle checks.Cycle) {
			route := cycle.Spell(func(path string) string { return path })
			for _, member := range cycle.Members {
				leaf, _ := checks.Get[*brain.Document](pass.View, member)
				pass.ReportAt(member, leaf.LineOf("superseded_by"), "superseded_by leads in a circle: %s", route).
					About("superseded_by")
			}
		}),
	),
}

func successorLink(view checks.View, leaf *brain.Document) []checks.Link {
	if successor := successorOf(view, leaf); successor != nil {
		return []checks.Link{{To: successor.Path, Line: leaf.LineOf("superseded_by")}}
	}
	return nil
}

func successorOf(view checks.View, leaf *brain.Document) *brain.Document {
	if leaf.Kind != brain.Leaf || leaf.Fault != nil {
		return nil
	}
	return referred(view, leaf, leaf.Text("superseded_by"), brain.Leaf)
}

var commitOrURL = regexp.MustCompile(`^(https?://\S+|[0-9a-fA-F]{7,64})$`)

// evidenceKeys is the field that each status needs.
var evidenceKeys = map[status]string{
	specified:  "impl_spec",
	building:   "impl_thread",
	built:      "built_in",
	superseded: "superseded_by",
}

func checkLeafState(pass *checks.Pass, leaf *brain.Document) {
	key := evidenceKeys[statusOf(leaf)]
	value := leaf.Text(key)
	report := func(key, format string, args ...any) {
		lack := fmt.Sprintf(format, args...)
		pass.Reportf(leaf.LineOf(key), "status is %q, but %s", leaf.Status.Text, lack).About(key)
	}
	if key != "" && value == "" {
		report(key, "%s is missing", key)
		return
	}
	switch statusOf(leaf) {
	case inReview:
		thread := parentThread(pass.View, leaf)
		if thread != nil && thread.Fault == nil && len(thread.Get("tree_prs").Texts()) == 0 {
			report("source_thread", "its thread %q has no tree_prs", thread.Slug())
		}
	case decided:
		if leaf.Staged() {
			report("status", "the leaf is still in tree-staging/")
		}
	case hardening:
		if lack := openRoundLacks(pass.View, leaf); lack != "" {
			report("status", "%s", lack)
		}
	case specified:
		switch spec := referred(pass.View, leaf, value, brain.Spec); {
		case spec == nil || spec.Fault == nil && spec.Kind != brain.Spec:
			report(key, "impl_spec %q names no impl-spec", value)
		case hasKnownStatus(spec) && statusOf(spec) != ready:
			report(key, "its impl-spec is %q, not %q", spec.Status.Text, ready)
		}
	case building:
		if thread := threadNamed(pass.View, value); thread == nil {
			report(key, "impl_thread %q names no thread", value)
		} else if hasKnownStatus(thread) && statusOf(thread) != active {
			report(key, "its impl_thread %q is %s, not active", value, thread.Status.Text)
		}
	case built:
		if !commitOrURL.MatchString(value) {
			report(key, "built_in is %q, which is neither a URL nor a commit of 7 to 64 hex digits", value)
		}
	case superseded:
		switch successor := successorOf(pass.View, leaf); {
		case successor == nil || successor.Fault == nil && successor.Kind != brain.Leaf:
			report(key, "superseded_by %q names no leaf", value)
		case isOlder(successor, leaf) && !onSuccessorCycle(pass.View, leaf):
			report(key, "its successor %s was created earlier", successor.Path)
		}
	}
}

func isOlder(a, b *brain.Document) bool {
	created := a.Time("created_at")
	return !created.IsZero() && created.Before(b.Time("created_at"))
}

func onSuccessorCycle(view checks.View, leaf *brain.Document) bool {
	seen := map[*brain.Document]bool{}
	for next := successorOf(view, leaf); next != nil && !seen[next]; next = successorOf(view, next) {
		seen[next] = true
	}
	return seen[leaf]
}

func parentThread(view checks.View, leaf *brain.Document) *brain.Document {
	if source := leaf.Text("source_thread"); source != "" {
		return threadNamed(view, source)
	}
	return threadNamed(view, leaf.ThreadSlug())
}

// openRoundLacks says what a hardening leaf's debate is missing, or "".
func openRoundLacks(view checks.View, leaf *brain.Document) string {
	dir, ok := debateOf(view, leaf)
	rounds := roundsIn(view, dir)
	if !ok || len(rounds) == 0 {
		return "it has no debate/round-NN/ directory"
	}
	latest := model.Join(dir, roundName(slices.Max(rounds)))
	if !child(view, latest, "feedback-in.md").Exists() {
		return latest + "/feedback-in.md does not exist"
	}
	return ""
}

var leafSpecPair = checks.Rule{
	Code:     "V-11",
	Severity: checks.Error,
	Summary:  "a leaf and its impl-spec are at different stages",
	Why:      "The two move together: specified with ready, building with building, built with built.",
	Repair:   "Move the impl-spec with `brainwatch transition`, which takes its leaf along, or accept the proposal.",
	Example: checks.Example{
		File:  exampleSpec,
		Wrong: "source_leaf: leases.md # a leaf that is specified\nstatus: built",
		Right: "source_leaf: leases.md # a leaf that is specified\nstatus: ready",
	},
	Check: on(brain.Leaf, func(pass *checks.Pass, leaf *brain.Document) {
		allowed := specsFor[statusOf(leaf)]
		if allowed == nil {
			return
		}
		spec := specOf(pass.View, leaf)
		if spec != nil && hasKnownStatus(spec) && !slices.Contains(allowed, statusOf(spec)) {
			const message = "status is %q, so its impl-spec must be %s, not %q"
			pass.Reportf(leaf.Status.Line, message, leaf.Status.Text, checks.OneOf(allowed), spec.Status.Text)
		}
	}),
}

const returnKey = "pre_hardening_status"

var hardeningReturn = checks.Rule{
	Code:     "V-13",
	Severity: checks.Error,
	Summary:  "pre_hardening_status does not fit the status",
	Why:      "It is where a hardening leaf returns to, and means nothing on any other.",
	Repair:   "Set it to decided or specified on a hardening leaf, and remove it from any other.",
	Fix:      "Removes it from a leaf that is not hardening.",
	Example: checks.Example{
		File:  exampleLeaf,
		Wrong: "status: decided\npre_hardening_status: decided",
		Right: "status: decided",
	},
	Check: on(brain.Leaf, func(pass *checks.Pass, leaf *brain.Document) {
		switch earlier := leaf.Get(returnKey); {
		case statusOf(leaf) == hardening:
			if legal := []status{decided, specified}; !slices.Contains(legal, status(earlier.Text)) {
				const message = "status is %q, so %s must be %s, not %q"
				pass.Reportf(leaf.LineOf(returnKey), message, hardening, returnKey, checks.OneOf(legal), earlier.Text)
			}
		case earlier.IsSet() && hasKnownStatus(leaf):
			pass.Reportf(earlier.Line, "status is %q, so there must be no %s", leaf.Status.Text, returnKey).
				Fix(fields.RemoveFix(front.Markdown, leaf.Path, returnKey))
		}
	}),
}
