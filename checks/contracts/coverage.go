package contracts

import (
	"path"
	"regexp"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/contracts"
)

var recordCovered = checks.Rule{
	Code:     "I-40",
	Severity: checks.Note,
	Summary:  "no code is annotated with a record",
	Why:      "Whoever edits the code that keeps it will not know that it does.",
	Repair:   "Annotate the place that enforces it, or add `**Enforcement:** review-time`.",
	Example:  annotationExample("// Packets get lost, so send again."),
	Check: onRecords(func(record recordPass) {
		if len(record.Lookup(contracts.AnnotationKey(record.file.Path, record.Name))) == 0 && !record.Exempt() {
			record.report(record.Line, "", "no annotation points at %q", record.Name)
		}
	}),
}

var namesCode = regexp.MustCompile(`/|\w\.(js|ts|mjs|py|go|rs|sh|rb|java)\b`)

var exemptWithCode = checks.Rule{
	Code:     "I-41",
	Severity: checks.Note,
	Summary:  "a record is exempt from annotations, yet its mechanism names code",
	Why:      "If code enforces it, that code should say so.",
	Repair:   "Annotate that code and drop the exemption, or reword the mechanism.",
	Example: checks.Example{
		File:  exampleContract,
		Wrong: "**Mechanism:** A check in `net/send.go`.\n**Enforcement:** review-time",
		Right: "**Mechanism:** Review.\n**Enforcement:** review-time",
	},
	Check: onRecords(func(record recordPass) {
		if record.Exempt() && namesCode.MatchString(record.Value(contracts.Mechanism)) {
			line := record.Field(contracts.Enforcement).Line
			record.report(line, "", "%q is exempt, but its Mechanism names a file", record.Name)
		}
	}),
}

var latticeComplete = checks.Rule{
	Code:     "I-42",
	Severity: checks.Note,
	Summary:  "a lattice never links some records of its contract",
	Why:      "It was probably written before they were.",
	Repair:   "Say in the lattice how they fit with the others.",
	Example: checks.Example{
		File:  exampleLattice,
		Wrong: exampleLink + ".",
		Right: exampleLink + ",\nso [one package retries](net.invariants.md#sockets-live-only-in-net).",
	},
	Check: checks.OnDocuments(func(pass *checks.Pass, lattice *contracts.File) {
		at, isLattice := contracts.ContractOf(lattice.Path)
		if !isLattice || contractAt(pass.View, at) == nil {
			return
		}
		contract, linked := contractAt(pass.View, at), map[string]bool{}
		for _, link := range lattice.Links {
			if l := resolveLink(pass.View, lattice, link); l.contract == contract && l.isUse() && l.record != nil {
				linked[l.record.Slug] = true
			}
		}
		var missing []string
		for _, record := range contract.Contract.Records {
			if !linked[record.Slug] {
				missing = append(missing, record.Name)
			}
		}
		if len(missing) > 0 {
			count := checks.Count(len(missing), "record")
			pass.Reportf(1, "the lattice never links %s: %s", count, checks.Some(missing))
		}
	}),
}

var almostContract = regexp.MustCompile(`(?i)invariants[^a-z0-9]*\.md$`)

var unscanned = checks.Rule{
	Code:     "I-43",
	Severity: checks.Note,
	Summary:  "a path is not scanned, or is named almost like a contract",
	Why:      "Annotations or records in it are not checked.",
	Repair:   "Nothing, if that is as meant; a line in .brainwatchignore silences it.",
	Example:  checks.Example{Wrong: "net/INVARIANTS.md", Right: exampleContract},
	Check: checks.Together(
		checks.OnDocuments(func(pass *checks.Pass, file *contracts.File) {
			if file.Unscanned != "" {
				pass.Reportf(0, "not scanned: %s", file.Unscanned).Unparsed()
			} else if file.Contract == nil && almostContract.MatchString(path.Base(file.Path)) {
				pass.Reportf(0, "this is no contract: its name would have to be NAME%s", contracts.ContractSuffix)
			}
		}),
		checks.OnDirectories(func(pass *checks.Pass, dir string) {
			for _, entry := range pass.List(dir) {
				switch at := model.Join(dir, entry.Name); {
				case entry.Link:
					pass.ReportAt(at, 0, "not scanned: it is a symbolic link")
				case entry.Kind == model.Special:
					pass.ReportAt(at, 0, "not scanned: it is a pipe, socket or device")
				case entry.IsDir() && !pass.Entered(at) && pass.Document(at) == nil:
					pass.ReportAt(at, 0, "not scanned: it is a repository of its own")
				}
			}
		}),
	),
}
