package layer

import (
	"slices"
	"strconv"

	"brainwatch/checks"
	"brainwatch/model/front"
	"brainwatch/model/layer"
)

var wellFormed = checks.Rule{
	Code:     "L-01",
	Severity: checks.Error,
	Summary:  "a file does not parse, lacks a required key, or has a value outside its set",
	Why:      "The tool that runs the work refuses such a file, or reads it as something else.",
	Repair:   "Correct the line, or add the key.",
	Masks:    true,
	Example: checks.Example{
		File:  ".ai/repo/profiles/quick.yaml",
		Wrong: "name: quick\ncapability: speedy",
		Right: "name: quick\ncapability: fast",
	},
	Check: checks.Together(
		checks.OnDocuments(func(pass *checks.Pass, document *layer.Document) {
			if fault := document.Fault; fault != nil {
				pass.Reportf(fault.Line, "%s", fault.Message).About("syntax").Unparsed().Hint("%s", fault.Hint)
			} else if document.Bare && document.Kind != layer.Context {
				pass.Reportf(1, "%s", front.Missing().Message).About("syntax").Hint("%s", front.Missing().Hint)
			}
		}),
		on(func(pass *checks.Pass, document *layer.Document) {
			eachMap(shapes[document.Kind], document.Front, 1, func(of shape, value front.Value, line int) {
				checkShape(pass, of, value, line)
			})
			checkForms(pass, document)
		}),
		declarationsWellFormed,
	),
}

func checkShape(pass *checks.Pass, of shape, value front.Value, line int) {
	for _, key := range of.required {
		member := value.Get(key)
		_, closed := of.sets[key]
		if !member.IsSet() {
			pass.Reportf(max(line, member.Line), "the required key %s is missing or empty", key).About(key)
		} else if member.Kind != front.Scalar && key != "providers" && key != "order" && !closed {
			pass.Reportf(member.Line, "%s must be text, but %s is read as a list or a map", key, member.Shown()).
				About(key).Hint("Put the value in quotes.")
		}
	}
	for _, member := range value.Members() {
		allowed, closed := of.sets[member.Key]
		if closed && member.IsSet() && !slices.Contains(allowed, member.Text) {
			pass.Reportf(member.Line, "%s is %q, not %s", member.Key, member.Shown(), checks.OneOf(allowed)).
				About(member.Key)
		}
	}
}

func checkForms(pass *checks.Pass, document *layer.Document) {
	if hasMalformedID(document) {
		pass.Reportf(document.LineOf("id"), "id is %q, not %s", document.ID, idForms[document.Kind].meaning).About("id")
	}
	isOrdered := document.Kind == layer.Context || document.Kind == layer.Milestone
	if order := document.Get("order"); order.IsSet() && isOrdered {
		if _, err := strconv.Atoi(order.Text); err != nil {
			pass.Reportf(order.Line, "order is %q, not a whole number", order.Shown()).About("order")
		}
	}
	for _, entry := range document.Get("evidence_required").List() {
		if entry.IsNested() && entry.Text == "" && isPlanned(document) {
			pass.Reportf(entry.Line, "evidence_required has %s, which is a map or a list and no name", entry.Inline()).
				About("evidence_required").Hint("Write the name alone, and any note after a #.")
		}
	}
	isExplicit := document.Kind == layer.Context && document.Text("scope") == "explicit"
	if isExplicit && len(document.Get("paths").Texts()) == 0 {
		pass.Reportf(document.LineOf("paths"), "scope is explicit, so paths is required").About("paths")
	}
}
