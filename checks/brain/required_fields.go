package brain

import (
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model/brain"
	"brainwatch/model/dates"
	"brainwatch/model/front"
	"brainwatch/model/nearest"
)

var requiredFields = checks.Rule{
	Code:     "V-06",
	Severity: checks.Error,
	Summary:  "frontmatter is missing, does not parse, or lacks a required field",
	Why: "Every other check, the index and the graph are drawn from these fields. " +
		"A repeated key is only a note: the last one counts.",
	Repair: "Add the field, or correct its value.",
	Fix: "Quotes a value that needs it, takes `id` from the file's place and `title` from the H1, " +
		"and corrects a mistyped status. Resolves a merge conflict in an index file, or in `last_modified_at`.",
	Example: checks.Example{
		File:  exampleThread,
		Wrong: "created_at: last week",
		Right: "created_at: 2026-05-01T09:00:00Z",
	},
	Masks: true,
	Check: checks.Together(
		checks.OnDocuments(func(pass *checks.Pass, document *brain.Document) {
			if document.Fault != nil {
				reportFault(pass, document)
			} else if document.Sound() {
				checkRequired(pass, document)
				checkLifecycleStatus(pass, document)
				for _, repeat := range document.Repeats {
					const message = "%s is given again, which hides the one on line %d"
					pass.Reportf(repeat.Line, message, repeat.Key, repeat.Previous).
						As(checks.Note).About("repeated " + repeat.Key).Hint("Keep one of the two.")
				}
			}
		}),
		checks.OnDocuments(func(pass *checks.Pass, settings *brain.Settings) {
			if settings.Fault != nil {
				fields.ReportFault(pass, front.YAML, settings.Path, settings.Fault)
			}
		}),
	),
}

var required = func() map[brain.Kind][]string {
	const common = "id title created_at owner primary_project "
	return map[brain.Kind][]string{
		brain.Index:        strings.Fields("id title primary_project kind"),
		brain.Snapshot:     strings.Fields("id title primary_project kind"),
		brain.Artifact:     strings.Fields("id title kind created_at source_thread"),
		brain.DebateOutput: strings.Fields("id kind created_at"),
		brain.Node:         strings.Fields(common + "status node_type domain"),
		brain.Thread:       strings.Fields(common + "status"),
		brain.Spec:         strings.Fields(common + "kind source_leaf status"),
		brain.Leaf:         strings.Fields(common + "status node_type domain"),
	}
}()

func checkRequired(pass *checks.Pass, document *brain.Document) {
	for _, key := range required[document.Kind] {
		switch value := document.Get(key); {
		case len(value.List()) == 0 || value.Kind == front.Scalar && strings.TrimSpace(value.Text) == "":
			reportMissing(pass, document, key)
		case value.Kind != front.Scalar && key != "owner":
			pass.Reportf(value.Line, "%s must be text, but YAML reads this as a list or a map", key).About(key).
				Hint("Put the value in quotes.")
		case key == "created_at":
			if _, ok := dates.Parse(value.Text); !ok {
				pass.Reportf(value.Line, "created_at is %q, which is no time", value.Text).About(key).
					Hint("Write it as 2026-04-22T14:30:00Z, or as 2026-04-22.")
			}
		}
	}
}

func reportMissing(pass *checks.Pass, document *brain.Document, key string) {
	report := pass.Reportf(1, "the required field %s is missing or empty", key).About(key).
		Hint("Add a line `%s: …` to the frontmatter.", key)
	if key == "id" && document.Kind != brain.DebateOutput {
		report.Fix(*fields.SetFix(document.Path, key, document.Slug()))
	} else if key == "title" && document.H1.Text != "" {
		report.Fix(*fields.SetFix(document.Path, key, document.H1.Text))
	}
}

func checkLifecycleStatus(pass *checks.Pass, document *brain.Document) {
	isLeafOrSpec := document.Kind == brain.Leaf || document.Kind == brain.Spec
	if isLeafOrSpec && document.Status.Text != "" && !hasKnownStatus(document) {
		reportUnknownStatus(pass, document)
	}
}

func reportUnknownStatus(pass *checks.Pass, document *brain.Document) {
	known := lifecycles[document.Kind].Statuses()
	report := pass.Reportf(document.Status.Line, "status is %q, not %s", document.Status.Text, checks.OneOf(known)).
		About("status")
	if meant, ok := nearest.Only(document.Status.Text, known); ok {
		report.Fix(*fields.SetFix(document.Path, "status", string(meant)))
	}
}
