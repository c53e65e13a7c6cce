package vault

import (
	"brainwatch/checks"
	"brainwatch/model/front"
	"brainwatch/model/vault"
)

var schemaVersion = checks.Rule{
	Code:     "K-12",
	Severity: checks.Error,
	Summary:  "the schema has a version other than 1",
	Why:      "A later schema may mean other things by the same keys, so the vault is read but not written.",
	Repair:   "Use a brainwatch that knows this version, or correct it.",
	Example: checks.Example{
		File:  "vault/SCHEMA.md",
		Wrong: "version: 2",
		Right: "version: 1",
	},
	Check: checks.OnDocuments(func(pass *checks.Pass, document *vault.Document) {
		if version, unknown := unknownVersion(document); unknown {
			const message = "version is %q, and only 1 is known; nothing is written to this vault"
			pass.Reportf(version.Line, message, version.Text)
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
	schema, ok := checks.Get[*vault.Document](view, vault.SchemaFile)
	if !ok {
		return nil
	}
	if schema.Fault != nil {
		data, _ := view.Read(vault.SchemaFile) // what cannot be read states no version
		if version := front.Guess(data, "version"); version != "" && version != "1" {
			return checks.Refuse("K-12: %s does not parse, and seems to have version %q", vault.SchemaFile, version)
		}
	}
	if version, unknown := unknownVersion(schema); unknown {
		const why = "K-12: %s has version %q, and only a vault of version 1 is written to"
		return checks.Refuse(why, vault.SchemaFile, version.Text)
	}
	return nil
}
