package contracts

import (
	"strings"

	"brainwatch/checks"
	"brainwatch/model/contracts"
	"brainwatch/model/lazy"
)

var sectionsInOrder = checks.Rule{
	Code:     "I-01",
	Severity: checks.Error,
	Summary:  "a contract's sections cannot be read",
	Why: "A record's section gives its kind. " +
		"Until the file and both sections can be read, nothing else is said about its records.",
	Repair:  "Have `## Reality-based invariants` once, and after it `## Chosen invariants` once. Either may be empty.",
	Masks:   true,
	Example: contractExample("## Chosen rules", "## Chosen invariants"),
	Check: checks.OnDocuments(func(pass *checks.Pass, file *contracts.File) {
		if file.Contract != nil && file.Contract.Fault != nil {
			fault := file.Contract.Fault
			pass.Reportf(fault.Line, "%s", fault.Message).Unparsed().Hint("%s", fault.Hint)
		}
	}),
}

var localFormat = checks.Rule{
	Code:     "I-02",
	Severity: checks.Warning,
	Summary:  "a contract is in a format of its own",
	Why:      "Its headings can be annotated and linked, but it has no records whose fields could be checked.",
	Repair:   "Put the records under `## Reality-based invariants` and `## Chosen invariants`.",
	Example:  contractExample("## Facts", "## Reality-based invariants"),
	Check: onContracts(func(pass *checks.Pass, file *contracts.File) {
		if file.Contract.RealityLine == 0 {
			pass.Reportf(1, "there is no section Reality-based invariants, so the file has no records")
		}
	}),
}

var someRecord = checks.Rule{
	Code:     "I-03",
	Severity: checks.Error,
	Summary:  "a contract has no record",
	Why:      "It makes a subsystem look governed while promising nothing.",
	Repair:   "Add a `### ` record to either section, or delete the file.",
	Example: checks.Example{
		File:  "ui/ui.invariants.md",
		Wrong: "## Reality-based invariants\n\n## Chosen invariants",
		Right: "## Reality-based invariants\n\n## Chosen invariants\n\n### Drawing never blocks\n…",
	},
	Check: onContracts(func(pass *checks.Pass, file *contracts.File) {
		if file.Contract.RealityLine > 0 && len(file.Contract.Records) == 0 {
			pass.Reportf(file.Contract.RealityLine, "both sections are empty")
		}
	}),
}

func hasUsableSlug(record *contracts.Record) bool { return strings.Trim(record.Slug, "-") != "" }

var usableSlug = checks.Rule{
	Code:     "I-04",
	Severity: checks.Error,
	Summary:  "a record's name has no letter or digit",
	Why:      "Its anchor would be empty, so nothing could link to it.",
	Repair:   "Name the record in words.",
	Example:  contractExample("### ???", "### Packets get lost"),
	Check: onRecords(func(record recordPass) {
		if !hasUsableSlug(record.Record) {
			record.report(record.Line, "", "the name %q gives no anchor", record.Name)
		}
	}),
}

var uniqueSlug = checks.Rule{
	Code:     "I-05",
	Severity: checks.Error,
	Summary:  "two records of a contract have the same slug",
	Why:      "Links go by slug, and would all lead to the first.",
	Repair:   "Merge the two, or rename one in more than case and punctuation.",
	Example: checks.Example{
		File:  exampleContract,
		Wrong: "### Sends are retried\n…\n### Sends are retried!",
		Right: "### Sends are retried\n…\n### Reads are retried",
	},
	Check: onRecords(func(record recordPass) {
		if first, _ := record.file.Contract.Anchored(record.Slug); first != record.Record && hasUsableSlug(first) {
			const taken = "the slug %q is already that of the record on line %d"
			record.report(record.Line, "", taken, record.Slug, first.Line)
		}
	}),
}

var numberedSection = checks.Rule{
	Code:     "I-11",
	Severity: checks.Error,
	Summary:  "a numbered record is in the wrong section",
	Why:      "R stands for reality, and C or D for chosen; the letter and the section contradict each other.",
	Repair:   "Move the record to the other section, or give it a name in words.",
	Example:  contractExample("## Chosen invariants\n\n### NET-R001 — Sockets live only in net", exampleChosen),
	Check: onRecords(func(record recordPass) {
		m := contracts.Numbered.FindStringSubmatch(record.Name)
		if m != nil && !record.Generator && (m[1] == "R") == record.Chosen {
			const misplaced = "the letter %s does not belong to a record of the kind %s"
			record.report(record.Line, "", misplaced, m[1], record.Kind())
		}
	}),
}

var strayRecord = checks.Rule{
	Code:     "I-13",
	Severity: checks.Warning,
	Summary:  "something like a record lies outside both sections",
	Why:      "It is no record there: it is not checked, and cannot be annotated.",
	Repair:   "Move it into one of the two sections.",
	Example: checks.Example{
		File:  exampleContract,
		Wrong: "## Notes\n\n### Sends are retried\n**Invariant:** A lost packet is sent again.",
		Right: "### Sends are retried\n**Invariant:** A lost packet is sent again.\n\n## Notes",
	},
	Check: onContracts(func(pass *checks.Pass, file *contracts.File) {
		for _, stray := range file.Contract.Strays {
			pass.Reportf(stray.Line, "%q has an Invariant field, but is in neither section", stray.Name).
				About(stray.Slug)
		}
	}),
}

var inertHeading = checks.Rule{
	Code:     "I-14",
	Severity: checks.Note,
	Summary:  "a record's heading is inside a fence or a comment",
	Why:      "That is right for an example, but a fence that is never closed hides real records in the same way.",
	Repair:   "If it is meant as a record, close the fence or the comment above it.",
	Example: checks.Example{
		File:  exampleContract,
		Wrong: "<!-- To be measured\n\n### Sends are retried",
		Right: "<!-- To be measured -->\n\n### Sends are retried",
	},
	Check: onContracts(func(pass *checks.Pass, file *contracts.File) {
		for _, line := range file.Contract.InertHeadings {
			pass.Reportf(line, "this heading is in inert text, so it is no record")
		}
	}),
}

var plainWords = lazy.Regexp(`^(?:[\p{L}\p{Nd}]\p{M}*)+(?:[ -](?:[\p{L}\p{Nd}]\p{M}*)+)*$`)

func isPlainName(name string) bool {
	return plainWords().MatchString(name) && !contracts.Numbered.MatchString(name)
}

var plainName = checks.Rule{
	Code:     "I-15",
	Severity: checks.Note,
	Summary:  "a record's name is numbered, or has punctuation",
	Why:      "Annotations must repeat the name byte for byte, and editors rewrite quotes and dashes.",
	Repair:   "Use words of letters and digits; `brainwatch contracts rename` updates every reference.",
	Example:  contractExample("### Sends don't block", "### Sends never block"),
	Check: onRecords(func(record recordPass) {
		if !isPlainName(record.Name) {
			record.report(record.Line, "", "the name %q is not plain words", record.Name)
		}
	}),
}
