package kinds

import (
	"fmt"
	"slices"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model/front"
	"brainwatch/model/kinds"
	"brainwatch/model/nearest"
	"brainwatch/model/schema"
)

// The files of the rules' examples.
const (
	earlierExample = "docs/rfcs/RFC-001.md"
	laterExample   = "docs/rfcs/RFC-002.md"
)

var readable = checks.Rule{
	Code:     "S-01",
	Severity: checks.Error,
	Summary:  "the frontmatter does not parse, or the kind needs some and there is none",
	Why:      "Without it the file has no status or references, and no other rule can judge it.",
	Repair:   "Correct the YAML on that line. If the file is no artifact, narrow the kind's `files`.",
	Fix:      "Quotes a value that needs it.",
	Example:  checks.Example{File: laterExample, Wrong: "title: Jobs: a queue", Right: `title: "Jobs: a queue"`},
	Masks:    true,
	Check: checks.OnDocuments(func(pass *checks.Pass, document *kinds.Document) {
		if document.Fault != nil {
			fields.ReportFault(pass, front.Markdown, document.Path, document.Fault)
		}
	}),
}

var fitsSchema = checks.Rule{
	Code:     "S-02",
	Severity: checks.Error,
	Summary:  "a key breaks the kind's schema, or the id or the status is missing",
	Why:      "People and tools rely on the keys that the team has declared for this kind.",
	Repair:   "Correct the key, or the schema if the file is right.",
	Fix:      "Sets the one value of an enum that is within two edits, case ignored.",
	Example:  checks.Example{File: laterExample, Wrong: "area: stroage", Right: "area: storage"},
	Masks:    true,
	Check: onSound(func(pass *checks.Pass, document *kinds.Document) {
		kind, said := document.Kind, keysAtFault(pass.View, document)
		if !document.HasID {
			reportLack(pass, document, kind.IDKey)
			said = append(said, kind.IDKey)
		}
		if kind.Status != nil && lacksStatus(document) && !slices.Contains(said, kind.Status.Key) {
			reportLack(pass, document, kind.Status.Key)
			said = append(said, kind.Status.Key)
		}
		for _, problem := range document.Problems {
			if !slices.Contains(said, problem.Key) {
				reportProblem(pass, document, problem)
			}
		}
	}),
}

// keysAtFault are those that have a finding of S-04 or S-06.
func keysAtFault(view checks.View, document *kinds.Document) []string {
	if len(document.Problems) == 0 {
		return nil
	}
	var keys []string
	for _, edge := range danglingEdges(view, document) {
		keys = append(keys, edge.Key)
	}
	if hasUnknownStatus(document) {
		keys = append(keys, document.Kind.Status.Key)
	}
	return keys
}

func reportLack(pass *checks.Pass, document *kinds.Document, key string) {
	switch value := document.Get(key); value.Kind {
	case front.Absent, front.Null:
		pass.Reportf(1, "%s is required, and missing", key).About(key).Remedy(remedyForMissing(document, key))
	case front.Scalar:
		pass.Reportf(value.Line, "%s is required, and empty", key).About(key).Hint("Give it a value.")
	default:
		pass.Reportf(value.Line, "%s is %s, and must be one value", key, value.Shown()).About(key)
	}
}

func reportProblem(pass *checks.Pass, document *kinds.Document, problem schema.Problem) {
	report := pass.Reportf(max(1, problem.Line), "%s", problem.Message).About(problem.Key)
	switch {
	case problem.Key != "" && problem.Line == 0:
		report.Remedy(remedyForMissing(document, problem.Key))
	case problem.Unknown:
		report.Remedy(func(checks.View) checks.Remedy {
			return checks.Remedy{Hint: didYouMean(nearest.NewIndex(document.Kind.Schema.Keys()).Suggest(problem.Key))}
		})
	case len(problem.Choices) > 0:
		report.Remedy(func(checks.View) checks.Remedy { return checks.Remedy{Fix: enumFix(document, problem)} })
	}
}

func enumFix(document *kinds.Document, problem schema.Problem) *checks.Fix {
	meant, ok := nearest.Only(problem.Text, problem.Choices)
	if !ok || meant == problem.Text {
		return nil
	}
	title := fmt.Sprintf("change %q to %q in %s", problem.Text, meant, problem.Key)
	return fields.Fix(title, front.Markdown, document.Path, fields.SetAt(problem.Place, meant))
}

// remedyForMissing points at a key that is nearly the missing one, since that is the usual cause.
func remedyForMissing(document *kinds.Document, key string) func(checks.View) checks.Remedy {
	return func(checks.View) checks.Remedy {
		if document.Front.Has(key) {
			return checks.Remedy{Hint: fmt.Sprintf("Give %s a value, on line %d.", key, document.Get(key).Line)}
		}
		var others []string
		for _, member := range document.Front.Members() {
			if document.Kind.Schema == nil || !document.Kind.Schema.Names(member.Key) {
				others = append(others, member.Key)
			}
		}
		edits := min(nearest.MaxEdits, len(key)/3) // two edits turn any short word into another
		if near := nearest.NewIndex(others).Within(key, edits); len(near) > 0 {
			const slip = "Line %d has %q. Did you mean %s?"
			return checks.Remedy{Hint: fmt.Sprintf(slip, document.Get(near[0]).Line, near[0], key)}
		}
		return checks.Remedy{Hint: fmt.Sprintf("Add a line `%s: …` to the frontmatter.", key)}
	}
}

// didYouMean is empty without names, which leaves the rule's own advice.
func didYouMean(names []string) string {
	if len(names) == 0 {
		return ""
	}
	return "Did you mean " + checks.OneOf(names) + "?"
}
