package contracts

import (
	"path"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/history"
	"brainwatch/model/contracts"
)

// citationsOf keeps the words whose first segment is a scanned directory at the root.
func citationsOf(view checks.View, record *contracts.Record) []contracts.Citation {
	return slices.DeleteFunc(slices.Clone(record.Citations), func(citation contracts.Citation) bool {
		return !isScanned(view, citation)
	})
}

func isScanned(view checks.View, citation contracts.Citation) bool {
	top, _, _ := strings.Cut(citation.Path, "/")
	return top != "." && view.Entered(top)
}

var citedFiles = checks.Rule{
	Code:     "I-44",
	Severity: checks.Warning,
	Summary:  "a record cites a file that does not exist",
	Why:      "Its mechanism or its evidence has moved, or is gone.",
	Repair:   "Correct the path, or restore the file.",
	Fix:      "Takes the path that git renamed it to, or else the one file of that name.",
	Example: checks.Example{
		File:  exampleContract,
		Wrong: "**Evidence:** `net/sent_test.go:3` drops packets.",
		Right: "**Evidence:** `net/send_test.go:3` drops packets.",
	},
	Check: onRecords(func(record recordPass) {
		var reported []string
		for _, citation := range citationsOf(record.View, record.Record) {
			if record.Exists(citation.Path) || slices.Contains(reported, citation.Path) {
				continue
			}
			reported = append(reported, citation.Path)
			const gone = "%s cites %s, which does not exist"
			record.report(citation.Line, citation.Path, gone, citation.Field, citation.Path).
				Remedy(followCitation(member{record.file, record.Record}, citation.Path))
		}
	}),
}

// followCitation corrects every citation of one path in a record, since they share a finding.
func followCitation(record member, lost string) func(checks.View) checks.Remedy {
	return func(view checks.View) checks.Remedy {
		meant := history.MovedTo(view, lost)
		if namesakes := filesByName(view)[path.Base(lost)]; meant == "" && len(namesakes) == 1 {
			meant = namesakes[0]
		}
		if meant == "" || strings.ContainsAny(meant, "`\r\n") {
			return checks.Remedy{}
		}
		var edits []replacement
		for _, citation := range record.Citations {
			if citation.Path == lost {
				edits = append(edits, replacement{citation.Span, meant})
			}
		}
		return checks.Remedy{Fix: replacingAll(changing("the path", lost, meant), record.file.Path, edits)}
	}
}

func filesByName(view checks.View) map[string][]string {
	return checks.Memo(view, "files by name", func(view checks.View) map[string][]string {
		files := map[string][]string{}
		for _, file := range checks.All[*contracts.File](view) {
			name := path.Base(file.Path)
			files[name] = append(files[name], file.Path)
		}
		return files
	})
}
