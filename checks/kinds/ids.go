package kinds

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model/front"
	"brainwatch/model/kinds"
	"brainwatch/model/markdown"
	"brainwatch/model/nearest"
)

var uniqueIDs = checks.Rule{
	Code:     "S-03",
	Severity: checks.Error,
	Summary:  "an id is used twice in a kind",
	Why:      "References go to the first file by path, so the other one can never be reached.",
	Repair:   "Give one of the two another id.",
	Example:  checks.Example{File: laterExample, Wrong: "id: RFC-001", Right: "id: RFC-002"},
	Check: onSound(func(pass *checks.Pass, document *kinds.Document) {
		if !document.HasID {
			return
		}
		if first := named(pass.View, []string{document.Kind.Name}, document.ID); first.Path != document.Path {
			pass.Reportf(document.Get(document.Kind.IDKey).Line, "the id %q is already that of %s", first.ID,
				first.Path)
		}
	}),
}

var targetsExist = checks.Rule{
	Code:     "S-04",
	Severity: checks.Error,
	Summary:  "a reference names nothing of the kinds that it leads to",
	Why:      "The graph loses the edge, and a gate on that reference stays shut.",
	Repair:   "Write the id of an artifact that exists, or remove the entry.",
	Fix:      "Sets the one id within two edits, case ignored.",
	Example:  checks.Example{File: laterExample, Wrong: "depends_on: [RCF-001]", Right: "depends_on: [RFC-001]"},
	Masks:    true,
	Check: onSound(func(pass *checks.Pass, document *kinds.Document) {
		for _, edge := range danglingEdges(pass.View, document) {
			reference, _ := document.Kind.Reference(edge.Key)
			among, subject := strings.Join(reference.To, " or "), edge.Key+": "+edge.Target
			if edge.Nested {
				const nested = "%s holds %s, where it must have the id of one %s"
				pass.Reportf(edge.Line, nested, edge.Key, edge.Target, among).About(subject)
				continue
			}
			report := pass.Reportf(edge.Line, "%s names %q, and no %s has that id", edge.Key, edge.Target, among)
			report.About(subject).Remedy(func(view checks.View) checks.Remedy {
				return remedyForTarget(view, document, edge, reference.To)
			})
		}
	}),
}

// danglingEdges leaves out the repeats of an entry on one line.
func danglingEdges(view checks.View, document *kinds.Document) []kinds.Edge {
	var dangling []kinds.Edge
	seen := map[kinds.Edge]bool{}
	for _, edge := range document.Edges {
		entry := kinds.Edge{Key: edge.Key, Target: edge.Target, Line: edge.Line}
		if !seen[entry] && resolve(view, document, edge) == nil {
			seen[entry] = true
			dangling = append(dangling, edge)
		}
	}
	return dangling
}

func remedyForTarget(view checks.View, document *kinds.Document, edge kinds.Edge, among []string) checks.Remedy {
	other, exists := checks.First[*kinds.Document](view, kinds.Called(edge.Target))
	if exists && !slices.Contains(among, other.Kind.Name) {
		const otherKind = "%s is of the kind %s. If %s may name that kind, add it to the reference's `to`."
		return checks.Remedy{Hint: fmt.Sprintf(otherKind, other.ID, other.Kind.Name, edge.Key)}
	}
	ids := idsAmong(view, among)
	if meant, ok := ids.Only(edge.Target); ok && meant != document.ID {
		return checks.Remedy{Hint: didYouMean([]string{meant}), Fix: targetFix(view, document, edge, meant)}
	}
	isOwn := func(id string) bool { return id == document.ID }
	return checks.Remedy{Hint: didYouMean(slices.DeleteFunc(ids.Suggest(edge.Target), isOwn))}
}

func idsAmong(view checks.View, among []string) nearest.Index {
	return checks.Memo(view, "ids of "+strings.Join(among, "\n"), func(view checks.View) nearest.Index {
		var ids []string
		for _, document := range checks.All[*kinds.Document](view) {
			if !document.Auxiliary && slices.Contains(among, document.Kind.Name) {
				ids = append(ids, document.ID)
			}
		}
		return nearest.NewIndex(ids)
	})
}

// targetFix changes a wiki link without quotes as bytes, since to the YAML editor that is a list in a list.
func targetFix(view checks.View, document *kinds.Document, edge kinds.Edge, id string) *checks.Fix {
	title := fmt.Sprintf("change %q to %q in %s", edge.Target, id, edge.Key)
	if document.Front.Find(edge.Place()).Kind == front.Scalar {
		return fields.Fix(title, front.Markdown, document.Path, fields.SetAt(edge.Place(), edge.Naming(id)))
	}
	data, _ := view.Read(document.Path) // a file that is gone has no line to fix
	for line := range markdown.Lines(data) {
		if at := bytes.Index(line.Text, []byte(edge.Written)); line.Number == edge.Line && at >= 0 {
			span := markdown.Span{Start: line.Offset + at, End: line.Offset + at + len(edge.Written)}
			return checks.ReplaceFix(title, document.Path, span, edge.Naming(id))
		}
	}
	return nil
}
