package views

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
)

// Governing shows what governs a path: a paragraph for each list that has entries.
func Governing(state *workspace.State, context checks.Context) string {
	parts := []string{
		contextDocuments(context),
		headedList("Instructions", contextInstructions(context.Instructions)),
		headedList("Invariants", contextRecords(state, context.Records)),
		headedList("Decisions", Table(nil, Each(context.Decisions, func(decision checks.ContextDecision) []string {
			return []string{cmp.Or(decision.Title, decision.ID), state.Show(decision.File)}
		}))),
	}
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	if len(parts) == 0 {
		return "No context document, instruction file, invariant or decision applies.\n"
	}
	return strings.Join(parts, "\n")
}

func headedList(heading, list string) string {
	if list == "" {
		return ""
	}
	return heading + ":\n" + Indent(list, "  ")
}

func contextDocuments(context checks.Context) string {
	if len(context.Documents)+len(context.Excluded) == 0 {
		return ""
	}
	return documentTables(context.Documents, context.Excluded)
}

// contextInstructions only counts the files on demand, since a repository's skills are the same for most paths.
func contextInstructions(files []checks.ContextInstruction) string {
	loaded := slices.DeleteFunc(slices.Clone(files), func(file checks.ContextInstruction) bool { return file.OnDemand })
	text := Table(nil, Each(loaded, func(file checks.ContextInstruction) []string {
		return []string{file.When, file.Path}
	}))
	if offered := len(files) - len(loaded); offered > 0 {
		text += checks.Count(offered, "file") + " on demand; see `brainwatch instructions for`\n"
	}
	return text
}

func contextRecords(state *workspace.State, records []checks.ContextRecord) string {
	return strings.Join(Each(records, func(record checks.ContextRecord) string {
		why := strings.Join(record.Why, ", ")
		text := Clean(fmt.Sprintf("%s  %s:%d (%s)", record.Name, state.Show(record.File), record.Line, why)) + "\n"
		if record.Invariant != "" {
			text += "  " + Clean(record.Invariant) + "\n"
		}
		return text
	}), "")
}

func documentTables(documents, excluded []checks.ContextDocument) string {
	row := func(document checks.ContextDocument) []string {
		return []string{document.ID, document.Path, document.Reason}
	}
	text := Table(nil, Each(documents, row))
	if text == "" {
		text = "No context document applies.\n"
	}
	if len(excluded) > 0 {
		text += "\nLeft out:\n" + Indent(Table(nil, Each(excluded, row)), "  ")
	}
	return text
}
