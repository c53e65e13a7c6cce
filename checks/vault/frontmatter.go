package vault

import (
	"slices"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model"
	"brainwatch/model/dates"
	"brainwatch/model/front"
	"brainwatch/model/nearest"
	"brainwatch/model/vault"
)

var readable = checks.Rule{
	Code:     "K-01",
	Severity: checks.Error,
	Summary:  "an artifact has no frontmatter, or it does not parse",
	Why:      "Without it the file has no type, status or edges, and drops out of every query.",
	Repair:   "Correct the YAML on that line.",
	Fix:      "Quotes a value that needs it.",
	Example: checks.Example{
		File:  "vault/briefs/backoff.md",
		Wrong: "title: Retries: back off",
		Right: `title: "Retries: back off"`,
	},
	Masks: true,
	Check: checks.OnDocuments(func(pass *checks.Pass, document *vault.Document) {
		if document.Fault != nil {
			fields.ReportFault(pass, front.Markdown, document.Path, document.Fault)
		}
	}),
}

var requiredFields = checks.Rule{
	Code:     "K-02",
	Severity: checks.Error,
	Summary:  "a required field is missing",
	Why: "Every artifact has id, type and created; most have a status, " +
		"and some the edge that explains why they exist.",
	Repair: "Add the field.",
	Fix:    "Takes `id` from the file's name.",
	Example: checks.Example{
		File:  "vault/briefs/backoff.md",
		Wrong: "type: design-brief\nstatus: proposed",
		Right: "type: design-brief\nstatus: proposed\nframes: lost-events",
	},
	Masks: true,
	Check: onSound(func(pass *checks.Pass, document *vault.Document) {
		keys := []string{"id", "type"}
		if document.Type != vault.Schema && document.Path != vault.SchemaFile {
			keys = append(keys, "created")
		}
		for _, key := range append(keys, specs[document.Type].required...) {
			if !isGiven(document, key) {
				reportMissing(pass, document, key)
			}
		}
	}),
}

func isGiven(document *vault.Document, key string) bool {
	value := document.Get(key)
	switch {
	case key == "id":
		return value.Text != ""
	case key != "frames" && slices.Contains(vault.EdgeKinds, key):
		return document.Has(key) // "none" will not do
	}
	return value.Text != "" || len(value.List()) > 0 || document.Has(key) // K-03 and K-08 judge a list
}

func reportMissing(pass *checks.Pass, document *vault.Document, key string) {
	report := pass.Reportf(1, "the required field %s is missing or empty", key).About(key)
	report.Hint("Add a line `%s: …` to the frontmatter.", key)
	switch key {
	case "id":
		report.Fix(*fields.SetFix(document.Path, key, document.NameByPlace()))
	case "frames":
		report.Hint("Name the problem-brief that the design answers, or write `frames: none`.")
	}
}

var knownValues = checks.Rule{
	Code:     "K-03",
	Severity: checks.Error,
	Summary:  "the type is unknown, or the status is not one of that type",
	Why: "Pre-flights and proposals go by these two words, " +
		"and pass over an artifact whose words they do not know.",
	Repair: "Use one of the listed values.",
	Fix:    "Sets the one value within two edits, case ignored.",
	Example: checks.Example{
		File:  "vault/briefs/backoff.md",
		Wrong: "type: design-brief\nstatus: in-review",
		Right: "type: design-brief\nstatus: proposed",
	},
	Masks: true,
	Check: onSound(func(pass *checks.Pass, document *vault.Document) {
		switch lifecycle := lifecycleOf(document); {
		case len(document.Get("type").List()) > 0 && !document.Type.Known():
			reportUnknown(pass, document, "type", vault.Types)
		case len(lifecycle) > 0 && len(document.Get("status").List()) > 0 && !hasKnownStatus(document):
			reportUnknown(pass, document, "status", lifecycle.Statuses())
		}
	}),
}

func reportUnknown[S ~string](pass *checks.Pass, document *vault.Document, key string, known []S) {
	value := document.Get(key)
	report := pass.Reportf(value.Line, "%s is %q, not %s", key, value.Shown(), checks.OneOf(known)).About(key)
	if meant, ok := nearest.Only(value.Shown(), known); ok {
		report.Fix(*fields.SetFix(document.Path, key, string(meant)))
	}
}

var uniqueIDs = checks.Rule{
	Code:     "K-04",
	Severity: checks.Error,
	Summary:  "an id is used twice",
	Why:      "Edges go to the first file by path, so the other one can never be reached.",
	Repair:   "Give one of the two another id.",
	Example: checks.Example{
		File:  "vault/briefs/lost-events.md",
		Wrong: "id: backoff  # as in backoff.md",
		Right: "id: lost-events",
	},
	Check: onSound(func(pass *checks.Pass, document *vault.Document) {
		for _, name := range document.Names() {
			for _, at := range pass.Lookup(model.Key{Space: vault.ByID, Name: name}) {
				if at >= document.Path || document.ID == "" {
					break
				}
				if first, _ := checks.Get[*vault.Document](pass.View, at); first.ID == document.ID {
					pass.Reportf(document.Get("id").Line, "the id %q is already that of %s", document.ID, at)
					return
				}
			}
		}
	}),
}

var realDates = checks.Rule{
	Code:     "K-08",
	Severity: checks.Error,
	Summary:  "a date field holds no date",
	Why:      "Momentum, staleness and order are all worked out from these dates.",
	Repair:   "Write a day of the calendar, such as 2026-04-22, or null.",
	Example: checks.Example{
		File:  "vault/arcs/outage.md",
		Wrong: "closed: last Friday",
		Right: "closed: 2026-05-29",
	},
	Check: onSound(func(pass *checks.Pass, document *vault.Document) {
		for _, key := range dateKeys {
			if value := document.Get(key); value.IsSet() {
				if _, ok := dates.Parse(value.Text); !ok {
					pass.Reportf(value.Line, "%s is %q, which is no date", key, value.Shown()).About(key)
				}
			}
		}
	}),
}
