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
	Masks:    true,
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
	Why:      "Every artifact has id, type and created; most have a status, and some the edge that explains why they exist.",
	Repair:   "Add the field.",
	Fix:      "Takes `id` from the file's name.",
	Masks:    true,
	Check: onSound(func(pass *checks.Pass, document *vault.Document) {
		require := func(key string) {
			given := document.Get(key).Text != "" || key != "id" && len(document.Get(key).List()) > 0 // K-03 and K-08 judge a list
			if key != "frames" && slices.Contains(vault.EdgeKinds, key) {
				given = false // "none" will not do
			}
			if given || document.Has(key) {
				return
			}
			report := pass.Reportf(1, "the required field %s is missing or empty", key).About(key).Hint("Add a line `%s: …` to the frontmatter.", key)
			switch key {
			case "id":
				report.Fix(*fields.SetFix(document.Path, key, document.NameByPlace()))
			case "frames":
				report.Hint("Name the problem-brief that the design answers, or write `frames: none`.")
			}
		}
		require("id")
		require("type")
		if document.Type != vault.Schema && document.Path != vault.SchemaFile {
			require("created")
		}
		for _, key := range forms[document.Type].required {
			require(key)
		}
	}),
}

var knownValues = checks.Rule{
	Code:     "K-03",
	Severity: checks.Error,
	Summary:  "the type is unknown, or the status is not one of that type",
	Why:      "Pre-flights and proposals go by these two words, and pass over an artifact whose words they do not know.",
	Repair:   "Use one of the listed values.",
	Fix:      "Sets the one value within two edits, case ignored.",
	Masks:    true,
	Check: onSound(func(pass *checks.Pass, document *vault.Document) {
		switch stages := forms[document.Type].stages; {
		case len(document.Get("type").List()) > 0 && !document.Type.Known():
			reportUnknown(pass, document, "type", vault.Types)
		case len(stages) > 0 && len(document.Get("status").List()) > 0 && !hasKnownStatus(document):
			var known []status
			for _, stage := range stages {
				known = append(known, stage.status)
			}
			reportUnknown(pass, document, "status", known)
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

var schemaVersion = checks.Rule{
	Code:     "K-12",
	Severity: checks.Error,
	Summary:  "the schema has a version other than 1",
	Why:      "A later schema may mean other things by the same keys, so the vault is read but not written.",
	Repair:   "Use a brainwatch that knows this version, or correct it.",
	Check: checks.OnDocuments(func(pass *checks.Pass, document *vault.Document) {
		if version, unknown := unknownVersion(document); unknown {
			pass.Reportf(version.Line, "version is %q, and only 1 is known; nothing is written to this vault", version.Text)
		}
	}),
}

func unknownVersion(document *vault.Document) (front.Value, bool) {
	if document.Path != vault.SchemaFile {
		return front.Value{}, false
	}
	version := document.Get("version")
	return version, version.IsSet() && version.Text != "1"
}

func mayWrite(view checks.View) error {
	if schema, ok := checks.Get[*vault.Document](view, vault.SchemaFile); ok {
		if schema.Fault != nil {
			data, _ := view.Read(vault.SchemaFile) // what cannot be read states no version
			if version := front.Guess(data, "version"); version != "" && version != "1" {
				return checks.Refuse("K-12: %s does not parse, and seems to have version %q", vault.SchemaFile, version)
			}
		}
		if version, unknown := unknownVersion(schema); unknown {
			return checks.Refuse("K-12: %s has version %q, and only a vault of version 1 is written to", vault.SchemaFile, version.Text)
		}
	}
	return nil
}
