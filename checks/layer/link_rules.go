package layer

import (
	"strings"

	"brainwatch/checks"
	"brainwatch/model/layer"
	"brainwatch/model/nearest"
)

var sectionOf = map[layer.Kind]string{layer.Profile: "profiles", layer.Rule: "rules"}

// isJudged is false for a reference into a section that is not named, or that L-03 reports.
func isJudged(view checks.View, ref link) bool {
	section, optional := sectionOf[ref.kind]
	dir := layoutOf(view).Sections[section]
	return !optional || dir != "" && view.Entry(dir).Exists()
}

var referencesResolve = checks.Rule{
	Code:     "L-05",
	Severity: checks.Error,
	Summary:  "a reference leads to nothing, or a rule depends on a deprecated one",
	Why: "A dependency on nothing blocks nothing, " +
		"so work would start too early; a dead path misleads whoever follows it.",
	Repair: "Correct the name, or remove the entry.",
	Example: checks.Example{
		File:  ".ai/repo/project/issues/B.yaml",
		Wrong: "depends_on: [Z]",
		Right: "depends_on: [A]",
	},
	Check: checks.Together(declaredSchemasExist, on(func(pass *checks.Pass, document *layer.Document) {
		for _, ref := range linksOf(document) {
			checkLink(pass, ref)
		}
	})),
}

func checkLink(pass *checks.Pass, ref link) {
	subject := ref.key + " " + ref.name
	if ref.kind == "" {
		if !pass.Exists(cleanPath(ref.name)) {
			pass.Reportf(ref.line, "%s names %s, which does not exist", ref.key, ref.name).About(subject)
		}
		return
	}
	switch target := named(pass.View, ref.kind, ref.name); {
	case target == nil && isJudged(pass.View, ref):
		pass.Reportf(ref.line, "%s names %q, and there is no such %s", ref.key, ref.name, ref.kind).About(subject).
			Remedy(func(view checks.View) checks.Remedy { return suggest(view, ref) })
	case target != nil && ref.kind == layer.Rule && ref.key == "depends_on" && target.Text("status") == "deprecated":
		pass.Reportf(ref.line, "depends_on names %s, which is deprecated", ref.name).About(subject)
	}
}

func suggest(view checks.View, ref link) checks.Remedy {
	index := checks.Memo(view, "names of "+string(ref.kind), func(view checks.View) nearest.Index {
		var names []string
		for _, document := range checks.All[*layer.Document](view) {
			if document.Kind == ref.kind {
				names = append(names, document.Identity())
			}
		}
		return nearest.NewIndex(names)
	})
	if near := index.Suggest(ref.name); len(near) > 0 {
		return checks.Remedy{Hint: "Did you mean " + strings.Join(near, " or ") + "?"}
	}
	return checks.Remedy{}
}

var dependencyCycles = checks.Rule{
	Code:     "L-06",
	Severity: checks.Error,
	Summary:  "depends_on forms a cycle",
	Why:      "Nothing on the cycle, or behind it, can ever start.",
	Repair:   "Remove one of the dependencies.",
	Example: checks.Example{
		File:  ".ai/repo/project/issues/B.yaml",
		Wrong: "depends_on: [A, B]",
		Right: "depends_on: [A]",
	},
	Check: checks.OnCycles(
		func(view checks.View, document *layer.Document) []checks.Link {
			var links []checks.Link
			for _, ref := range linksOf(document) {
				if ref.key == "depends_on" {
					if target := named(view, ref.kind, ref.name); target != nil {
						links = append(links, checks.Link{To: target.Path, Line: ref.line})
					}
				}
			}
			return links
		},
		func(pass *checks.Pass, cycle checks.Cycle) {
			pass.Reportf(cycle.Route[0].Line, "depends_on forms a cycle: %s", cycle.Spell(func(at string) string {
				document, _ := checks.Get[*layer.Document](pass.View, at)
				return document.Name()
			}))
		},
	),
}
