package contracts

import (
	"path"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model/contracts"
	"brainwatch/model/git"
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
		meant := renamedTo(view, lost)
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

// renamedTo follows a file through git's renames, staged or committed, to a path that exists. It gives "" for none.
func renamedTo(view checks.View, lost string) string {
	const mostRenames = 10
	at := lost
	for range mostRenames {
		at = nextName(view, at)
		if at == "" || view.Exists(at) {
			return at
		}
	}
	return ""
}

func nextName(view checks.View, old string) string {
	if staged := renames(view, "--cached")[old]; staged != "" {
		return staged
	}
	return checks.Memo(view, "next name of "+old, func(view checks.View) string {
		output, _ := view.Git(nil, "rev-list", "-1", "HEAD", "--", old) // without git, nothing was renamed
		last := strings.TrimSpace(string(output))
		if last == "" {
			return ""
		}
		return renames(view, last+"^", last)[old]
	})
}

// renames maps old paths to new ones in what git diff shows of some sides.
func renames(view checks.View, sides ...string) map[string]string {
	return checks.Memo(view, "renames "+strings.Join(sides, " "), func(view checks.View) map[string]string {
		args := []string{"diff", "-z", "--name-status", "--find-renames", "--diff-filter=R", "--relative"}
		output, _ := view.Git(nil, slices.Concat(args, sides, []string{"--"})...) // as above
		found := map[string]string{}
		for names := git.Names(output); len(names) >= 3; names = names[3:] {
			found[names[1]] = names[2]
		}
		return found
	})
}
