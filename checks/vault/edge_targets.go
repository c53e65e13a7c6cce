package vault

import (
	"fmt"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model/front"
	"brainwatch/model/nearest"
	"brainwatch/model/vault"
)

var edgesResolve = checks.Rule{
	Code:     "K-05",
	Severity: checks.Error,
	Summary:  "an edge names an artifact that does not exist, or is a map",
	Why:      "Pre-flights follow these edges; one that dangles hides what should have stopped a move.",
	Repair:   "Correct the id, or remove the entry.",
	Fix:      "Takes the one id within two edits.",
	Example: checks.Example{
		File:  "vault/briefs/backoff.md",
		Wrong: "frames: lost-evnets",
		Right: "frames: lost-events",
	},
	Masks: true,
	Check: onSound(func(pass *checks.Pass, document *vault.Document) {
		for _, edge := range document.Edges {
			if resolve(pass.View, document, edge) == nil {
				reportDangling(pass, document, edge)
			}
		}
	}),
}

func reportDangling(pass *checks.Pass, document *vault.Document, edge vault.Edge) {
	subject := edge.Kind + " " + edge.Target
	if edge.Nested {
		pass.Reportf(edge.Line, "%s has %s, which is a map or a list and names no artifact", edge.Kind, edge.Target).
			About(subject).Hint("Write the id alone, and any note after a #.")
		return
	}
	explorations := explorationsCalled(pass.View, edge.Target)
	if len(explorations) == 0 {
		pass.Reportf(edge.Line, "%s names %q, which does not exist", edge.Kind, edge.Target).About(subject).
			Remedy(func(view checks.View) checks.Remedy { return retarget(view, document, edge) })
		return
	}
	var names []string
	for _, exploration := range explorations {
		names = append(names, exploration.Names()...)
	}
	const ambiguous = "%s names %q, which is the id of an exploration in several inquiries"
	pass.Reportf(edge.Line, ambiguous, edge.Kind, edge.Target).About(subject).Hint("Write %s.", checks.OneOf(names))
}

func retarget(view checks.View, document *vault.Document, edge vault.Edge) checks.Remedy {
	ids := checks.Memo(view, "ids", func(view checks.View) nearest.Index {
		var names []string
		for _, document := range checks.All[*vault.Document](view) {
			if !document.Auxiliary {
				names = append(names, document.Name())
				names = append(names, document.Names()...)
			}
		}
		return nearest.NewIndex(names)
	})
	near := slices.DeleteFunc(ids.Within(edge.Target, nearest.MaxEdits), func(id string) bool {
		to := resolve(view, document, vault.Edge{Kind: edge.Kind, Target: id})
		return to == nil || !fits(document, edge.Kind, to)
	})
	if len(near) == 0 {
		return checks.Remedy{}
	}
	remedy := checks.Remedy{Hint: "Did you mean " + strings.Join(near[:min(3, len(near))], " or ") + "?"}
	if len(near) == 1 {
		written := document.Written(edge)
		text := near[0]
		if strings.Contains(written, edge.Target) {
			text = strings.Replace(written, edge.Target, near[0], 1) // keeps [[ ]]
		}
		title := fmt.Sprintf("change it to %q", near[0])
		remedy.Fix = fields.Fix(title, front.Markdown, document.Path, fields.SetAt(edge.Place(), text))
	}
	return remedy
}

var edgeTargets = checks.Rule{
	Code:     "K-06",
	Severity: checks.Error,
	Summary:  "an edge leads to the wrong type of artifact, or to its own",
	Why:      "A design frames a problem, a decision derives from a design, and only like supersedes like.",
	Repair:   "Name an artifact of the right type, or use relates_to.",
	Example: checks.Example{
		File:  "vault/decisions/retry.md",
		Wrong: "derived_from: [lost-events]  # a problem",
		Right: "derived_from: [backoff]  # a design",
	},
	Check: onSound(func(pass *checks.Pass, document *vault.Document) {
		for _, edge := range document.Edges {
			subject := edge.Kind + " " + edge.Target
			switch to := resolve(pass.View, document, edge); {
			case to == document:
				pass.Reportf(edge.Line, "%s names this very artifact", edge.Kind).About(subject).
					Hint("Remove the entry.")
			case to != nil && !fits(document, edge.Kind, to):
				const mismatch = "%s must name an artifact of type %s, but %q has type %s"
				wanted := wantedType(document, edge.Kind)
				pass.Reportf(edge.Line, mismatch, edge.Kind, wanted, edge.Target, to.Type).About(subject)
			}
		}
	}),
}

var edgeCycles = checks.Rule{
	Code:     "K-07",
	Severity: checks.Error,
	Summary:  "supersedes or depends_on forms a cycle",
	Why:      "No artifact on the cycle is the current one, or can come first.",
	Repair:   "Remove the edge that points back.",
	Example: checks.Example{
		File:  "vault/briefs/fixed-retries.md",
		Wrong: "supersedes: backoff  # which supersedes this one",
		Right: "superseded_by: backoff",
	},
	Check: checks.Together(cyclesOf("supersedes"), cyclesOf("depends_on")),
}

func cyclesOf(kind string) checks.Check {
	return checks.OnCycles(
		func(view checks.View, document *vault.Document) []checks.Link {
			var links []checks.Link
			for _, edge := range document.Edges {
				if edge.Kind == kind {
					if to := resolve(view, document, edge); to != nil && fits(document, kind, to) {
						links = append(links, checks.Link{To: to.Path, Line: edge.Line})
					}
				}
			}
			return links
		},
		func(pass *checks.Pass, cycle checks.Cycle) {
			route := cycle.Spell(func(path string) string {
				document, _ := checks.Get[*vault.Document](pass.View, path)
				return document.Name()
			})
			pass.Reportf(cycle.Route[0].Line, "%s forms a cycle: %s", kind, route).About(kind)
		},
	)
}
