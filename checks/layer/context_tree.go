package layer

import (
	"path"
	"slices"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/front"
	"brainwatch/model/layer"
)

var contextTree = checks.Rule{
	Code:     "L-17",
	Severity: checks.Error,
	Summary:  "the context tree is broken",
	Why: "The context of a path is the chain of documents above it; with a gap or a forbidden override, " +
		"no chain can be trusted.",
	Repair: "Give the directory a document with the context/v1 contract, or exempt it in `children` of one above.",
	Example: checks.Example{
		File:  ".ai/repo/rules/README.md",
		Wrong: "# Rules",
		Right: `---
schema: context/v1
id: rules
kind: context
title: Rules
description: What every change obeys.
status: active
scope: subtree
providers: ["*"]
composition: extend
order: 10
---
# Rules`,
	},
	Check: checks.Together(
		checks.OnDirectories(func(pass *checks.Pass, dir string) {
			layout := layoutOf(pass.View)
			inTree := len(layout.ContextNames) > 0 && model.Within(layer.Dir, dir) && !model.Within(layout.Local, dir)
			if inTree && len(contextIn(pass.View, dir)) == 0 && owes(pass.View, dir) {
				pass.Reportf(0, "the directory has no context document (%s)", layout.ContextNames[0])
			}
		}),
		checks.OnDocuments(func(pass *checks.Pass, document *layer.Document) {
			if document.Kind == layer.Context && document.Fault == nil && !hasContract(document) {
				pass.Reportf(1, "the document has no contract").
					About("contract").Hint("Start it with frontmatter that has `schema: context/v1`.")
			}
		}),
		on(checkOverrides, layer.Context),
	),
}

func hasContract(document *layer.Document) bool {
	return document.Text("schema") != "" || document.Text("kind") == string(layer.Context)
}

func contextIn(view checks.View, dir string) []*layer.Document {
	var found []*layer.Document
	for _, entry := range view.List(dir) {
		if path.Ext(entry.Name) == ".yaml" {
			continue // a plan's thousands of files are no reason to run again
		}
		document, ok := checks.Get[*layer.Document](view, model.Join(dir, entry.Name))
		if ok && document.Kind == layer.Context {
			found = append(found, document)
		}
	}
	return found
}

// contextAbove lists the documents of the directories above one, the nearest first.
func contextAbove(view checks.View, dir string) []*layer.Document {
	var found []*layer.Document
	for _, above := range lineage(dir)[1:] {
		found = append(found, contextIn(view, above)...)
	}
	return found
}

func requireContract(document *layer.Document) front.Value {
	return document.Get("children").Get("require_contract")
}

func owes(view checks.View, dir string) bool {
	required := ""
	for _, above := range contextAbove(view, dir) {
		exempts := func(listed string) bool { return model.Within(cleanPath(listed), dir) }
		if above.Fault != nil || slices.ContainsFunc(above.Get("children").Get("exempt").Texts(), exempts) {
			return false
		}
		if required == "" {
			required = requireContract(above).Text
		}
	}
	return required != "false"
}

func checkOverrides(pass *checks.Pass, document *layer.Document) {
	above := contextAbove(pass.View, path.Dir(document.Path))
	for _, entry := range document.Get("supersedes").List() {
		switch target := named(pass.View, layer.Context, entry.Text); {
		case target == nil:
		case !slices.Contains(above, target):
			pass.Reportf(entry.Line, "%s is no ancestor, so it cannot be superseded from here", entry.Text).
				About(entry.Text).Hint("Remove the entry.")
		case target.Text("composition") == "final":
			pass.Reportf(entry.Line, "%s is final, so it cannot be superseded", entry.Text).
				About(entry.Text).Hint("Remove the entry.")
		}
	}
	insists := slices.IndexFunc(above, func(ancestor *layer.Document) bool {
		return requireContract(ancestor).Text == "true"
	})
	if own := requireContract(document); own.Text == "false" && insists >= 0 {
		pass.Reportf(own.Line, "require_contract cannot be false beneath %s, which sets it true", above[insists].Path).
			About("require_contract").Hint("Remove the key.")
	}
}
