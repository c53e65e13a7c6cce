package layer

import (
	"slices"

	"brainwatch/checks"
	"brainwatch/model/layer"
)

var documentShape = checks.Rule{
	Code:     "L-18",
	Severity: checks.Error,
	Summary:  "a decision or a skill lacks a heading, or supersession is one-sided",
	Why:      "Readers and tools look for those headings, and for the successor in the decision that they have open.",
	Repair:   "Add the heading, or the edge on the other decision.",
	Example: checks.Example{
		File:  ".ai/repo/adrs/0001-queue.md",
		Wrong: "## Context\n## Decision",
		Right: "## Context\n## Decision\n## Consequences",
	},
	Check: on(func(pass *checks.Pass, document *layer.Document) {
		wanted := []string{"# Purpose", "# Procedure", "# Output"}
		if document.Kind == layer.Decision {
			wanted = []string{"## Context", "## Decision", "## Consequences"}
			checkReciprocal(pass, document)
		}
		for _, heading := range wanted {
			if !slices.Contains(document.Headings, heading) {
				pass.Reportf(1, "the heading %q is missing", heading).About(heading)
			}
		}
	}, layer.Decision, layer.Skill),
}

func checkReciprocal(pass *checks.Pass, decision *layer.Document) {
	back := map[string]string{"supersedes": "superseded_by", "superseded_by": "supersedes"}
	for _, ref := range linksOf(decision) {
		other := named(pass.View, ref.kind, ref.name)
		if back[ref.key] == "" || other == nil || !other.Sound() {
			continue
		}
		answers := func(name string) bool { return named(pass.View, layer.Decision, name) == decision }
		if !slices.ContainsFunc(other.Get(back[ref.key]).Texts(), answers) {
			const why = "%s names %s, whose %s does not name %s"
			pass.Reportf(ref.line, why, ref.key, ref.name, back[ref.key], decision.Name()).
				About(ref.key + " " + ref.name)
		}
	}
}
