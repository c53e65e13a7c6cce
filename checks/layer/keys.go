package layer

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model"
	"brainwatch/model/front"
	"brainwatch/model/layer"
	"brainwatch/model/nearest"
)

// eachMap visits a document's map, and those nested in it that have a shape. The line is where an absent key is reported.
func eachMap(of shape, value front.Value, line int, visit func(shape, front.Value, int)) {
	visit(of, value, line)
	for _, member := range value.Members() {
		if nested, ok := of.nested[member.Key]; ok {
			for _, entry := range member.List() {
				eachMap(nested, entry, entry.Line, visit)
			}
		}
	}
}

var wellFormed = checks.Rule{
	Code:     "L-01",
	Severity: checks.Error,
	Summary:  "a file does not parse, lacks a required key, or has a value outside its set",
	Why:      "The tool that runs the work refuses such a file, or reads it as something else.",
	Repair:   "Correct the line, or add the key.",
	Masks:    true,
	Check: checks.Together(
		checks.OnDocuments(func(pass *checks.Pass, document *layer.Document) {
			if document.Fault != nil {
				report := pass.Reportf(document.Fault.Line, "%s", document.Fault.Message)
				report.About("syntax").Unparsed().Hint("%s", document.Fault.Hint)
			} else if document.Bare && document.Kind != layer.Context {
				pass.Reportf(1, "%s", front.Missing().Message).About("syntax").Hint("%s", front.Missing().Hint)
			}
		}),
		on(func(pass *checks.Pass, document *layer.Document) {
			eachMap(shapes[document.Kind], document.Front, 1, func(of shape, value front.Value, line int) { checkShape(pass, of, value, line) })
			checkForms(pass, document)
		}),
	),
}

func checkShape(pass *checks.Pass, of shape, value front.Value, line int) {
	for _, key := range of.required {
		if member := value.Get(key); !member.IsSet() {
			pass.Reportf(max(line, member.Line), "the required key %s is missing or empty", key).About(key)
		} else if _, closed := of.sets[key]; member.Kind != front.Scalar && key != "providers" && key != "order" && !closed {
			pass.Reportf(member.Line, "%s must be text, but %s is read as a list or a map", key, member.Shown()).About(key).Hint("Put the value in quotes.")
		}
	}
	for _, member := range value.Members() {
		if allowed, closed := of.sets[member.Key]; closed && member.IsSet() && !slices.Contains(allowed, member.Text) {
			pass.Reportf(member.Line, "%s is %q, not %s", member.Key, member.Shown(), checks.OneOf(allowed)).About(member.Key)
		}
	}
}

var idForms = map[layer.Kind]struct {
	pattern *regexp.Regexp
	meaning string
}{
	layer.Decision: {regexp.MustCompile(`^adr-\d{4}$`), "adr- and four digits"},
	layer.Context:  {regexp.MustCompile(`^[a-z0-9]+([.-][a-z0-9]+)*$`), "lower-case words joined by dots and hyphens"},
}

func hasMalformedID(document *layer.Document) bool {
	form, ok := idForms[document.Kind]
	return ok && document.ID != "" && !form.pattern.MatchString(document.ID)
}

func checkForms(pass *checks.Pass, document *layer.Document) {
	if hasMalformedID(document) {
		pass.Reportf(document.LineOf("id"), "id is %q, not %s", document.ID, idForms[document.Kind].meaning).About("id")
	}
	if order := document.Get("order"); order.IsSet() && (document.Kind == layer.Context || document.Kind == layer.Milestone) {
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
	if document.Kind == layer.Context && document.Text("scope") == "explicit" && len(document.Get("paths").Texts()) == 0 {
		pass.Reportf(document.LineOf("paths"), "scope is explicit, so paths is required").About("paths")
	}
}

var mistypedKeys = checks.Rule{
	Code:     "L-02",
	Severity: checks.Warning,
	Summary:  "a key looks mistyped",
	Why:      "Nothing reads it, so a dependency or a criterion is silently lost. Other unknown keys pass, since newer versions add some.",
	Repair:   "Correct the key.",
	Fix:      "Renames it.",
	Check: on(func(pass *checks.Pass, document *layer.Document) {
		eachMap(shapes[document.Kind], document.Front, 1, func(of shape, value front.Value, _ int) {
			for _, member := range value.Members() {
				if !slices.Contains(of.required, member.Key) && !slices.Contains(of.known, member.Key) {
					absent := slices.DeleteFunc(slices.Concat(of.required, of.known), func(key string) bool {
						return value.Has(key) || key == "status" && isPlanned(document)
					})
					reportMistyped(pass, document, member, nearest.NewIndex(absent).Within(member.Key, nearest.MaxEdits))
				}
			}
		})
	}),
}

func isPlanned(document *layer.Document) bool {
	return document.Kind == layer.Issue || document.Kind == layer.Milestone
}

func reportMistyped(pass *checks.Pass, document *layer.Document, member front.Value, near []string) {
	if len(near) == 0 {
		return
	}
	report := pass.Reportf(member.Line, "%s is no known key; did you mean %s?", member.Key, near[0]).About(member.Key)
	if len(near) == 1 {
		report.Fix(*fields.Fix("rename it to "+near[0], document.Dialect(), document.Path, func(d front.Dialect, data []byte) ([]byte, error) {
			return d.RenameKey(data, member.Line, near[0])
		}))
	}
}

var namesAgree = checks.Rule{
	Code:     "L-04",
	Severity: checks.Error,
	Summary:  "an id differs from its file's name, or is used twice",
	Why:      "Some tools go by the file and others by the id, and they would mean different things.",
	Repair:   "Rename the file, or change the id.",
	Check: on(func(pass *checks.Pass, document *layer.Document) {
		key, byPlace := document.NameKey(), document.NameByPlace()
		if document.ID == "" || hasMalformedID(document) {
			return
		}
		if byPlace != "" && byPlace != document.ID {
			pass.Reportf(document.LineOf(key), "%s is %q, but the file's place says %q", key, document.ID, byPlace)
			return
		}
		for _, other := range checks.Find[*layer.Document](pass.View, model.Key{Space: string(document.Kind), Name: document.ID}) {
			if other.Path < document.Path && other.Identity() == document.Identity() {
				pass.Reportf(document.LineOf(key), "%s is already the %s of %s", document.Identity(), key, other.Path)
				return
			}
		}
	}),
}

var documentShape = checks.Rule{
	Code:     "L-18",
	Severity: checks.Error,
	Summary:  "a decision or a skill lacks a heading, or supersession is one-sided",
	Why:      "Readers and tools look for those headings, and for the successor in the decision that they have open.",
	Repair:   "Add the heading, or the edge on the other decision.",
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
	for _, ref := range referencesOf(decision) {
		other := named(pass.View, ref.kind, ref.name)
		if back[ref.key] == "" || other == nil || !other.Sound() {
			continue
		}
		answers := func(name string) bool { return named(pass.View, layer.Decision, name) == decision }
		if !slices.ContainsFunc(other.Get(back[ref.key]).Texts(), answers) {
			pass.Reportf(ref.line, "%s names %s, whose %s does not name %s", ref.key, ref.name, back[ref.key], decision.Name()).About(ref.key + " " + ref.name)
		}
	}
}

func reportFlaws(pass *checks.Pass, document *layer.Document) {
	for _, flaw := range document.Flaws {
		pass.Reportf(flaw.Line, "%s", flaw.Message).About(flaw.Subject)
	}
}

var promptTokens = checks.Rule{
	Code:     "L-19",
	Severity: checks.Error,
	Summary:  "a prompt has an unknown token, or a block token that is not alone on its line",
	Why:      "The prompt would not render.",
	Repair:   fmt.Sprintf("Use %v anywhere, and %v on a line of their own.", layer.InlineTokens, layer.BlockTokens),
	Check:    on(reportFlaws, layer.Prompt),
}

var stateLines = checks.Rule{
	Code:     "L-20",
	Severity: checks.Error,
	Summary:  "a line of the ledger or of the open questions is malformed",
	Why:      "A question that cannot be read blocks nothing, and an event that cannot be read never happened.",
	Repair: "A ledger line is a JSON object with ts and event. A question is `- [unresolved] TASK — QUESTION (DATE)` " +
		"or `- [resolved DATE] TASK — TEXT`.",
	Check: on(reportFlaws, layer.Ledger, layer.Questions),
}
