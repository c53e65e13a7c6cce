package brain

import (
	"regexp"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model/brain"
	"brainwatch/model/dates"
	"brainwatch/model/markdown"
)

var staleIndex = checks.Rule{
	Code:         "IDX-01",
	Severity:     checks.Note,
	Summary:      "an index file is missing or stale",
	Why:          "Agents read the index first, and trust it.",
	Repair:       "Run `brainwatch --rebuild-index`, or apply it in the Rebuild pane.",
	Fix:          "Rebuilds the index, but only by `fix IDX-01` or on its row.",
	FixOnRequest: true,
	Example: checks.Example{
		File:  exampleThread,
		Wrong: "maturity: locking # since the last rebuild",
		Right: "maturity: refining",
	},
	Check: checks.Later(func(pass *checks.Pass) {
		for _, name := range indexNames {
			switch file := inspect(pass.View, name); {
			case !file.exists:
				pass.ReportAt(name, 0, "%s is missing", name).Fix(*rebuildFix(name, true))
			case file.stale:
				fix := rebuildFix(file.path, true)
				fix.Removes = file.edited
				pass.ReportAt(file.path, 0, "%s no longer agrees with the frontmatter", name).Fix(*fix)
			}
		}
	}),
}

var editedIndex = checks.Rule{
	Code:     "IDX-02",
	Severity: checks.Note,
	Summary:  "an index file was edited by hand",
	Why:      "The next rebuild replaces the file, and transitions leave it alone until then.",
	Repair:   "Move what is worth keeping into a thread, then rebuild.",
	Example: checks.Example{
		File:  exampleIndex,
		Wrong: "## Parked\n\nAsk Mira about these.",
		Right: "## Parked\n\n_None._",
	},
	Check: checks.Later(func(pass *checks.Pass) {
		for _, name := range indexNames {
			if file := inspect(pass.View, name); file.edited {
				pass.ReportAt(file.path, 0, "%s was edited by hand since it was generated", name)
			}
		}
	}),
}

var indexNames = []string{brain.IndexFile, brain.SnapshotFile}

// An inspection compares an index file with what a rebuild would write.
type inspection struct {
	path                  string
	data                  []byte
	exists, stale, edited bool
}

func inspect(view checks.View, name string) inspection {
	at, entry := locate(view, name)
	if !entry.Exists() {
		return inspection{path: name}
	}
	data, _ := view.Read(at) // what cannot be read is stale, and V-06 says why
	file := inspection{path: at, data: data, exists: true}
	text := strings.ReplaceAll(strings.TrimPrefix(string(data), markdown.BOM), "\r\n", "\n")
	wanted := indexFiles(view)[slices.Index(indexNames, name)].text
	comment, rest, _ := strings.Cut(text, "-->\n")
	_, hash, hashed := strings.Cut(comment, hashLabel)
	conflicted := strings.Contains(text, "\n<<<<<<<") || strings.HasPrefix(text, "<<<<<<<")
	file.edited = hashed && !conflicted && strings.TrimSpace(hash) != hashOf(rest)
	if hashed && !file.edited || conflicted {
		file.stale = text != wanted
	} else {
		file.stale = !strings.Contains(text, "\n## ") || !slices.Equal(rowsOf(text), rowsOf(wanted))
	}
	return file
}

var writtenTime = regexp.MustCompile(`\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:?\d\d)?)?`)

// rowsOf returns, sorted, what the original tool's index files have in common with ours.
func rowsOf(text string) []string {
	var rows []string
	section := ""
	for line := range strings.Lines(text) {
		line = strings.ReplaceAll(strings.TrimSpace(line), `\`, "") // the original escapes less than we do
		if title, ok := strings.CutPrefix(line, "## "); ok {
			section = title
		}
		if !strings.HasPrefix(line, "| `") && !strings.HasPrefix(line, "- **") {
			continue
		}
		if section == "Threads in review" || section == "Leaves building" {
			line, _, _ = strings.Cut(line, "** ")
		}
		rows = append(rows, section+writtenTime.ReplaceAllStringFunc(line, func(written string) string {
			if at, ok := dates.Parse(written); ok {
				return dates.Format(at)
			}
			return written
		}))
	}
	slices.Sort(rows)
	return rows
}

func generated(view checks.View) []checks.GeneratedFile {
	var files []checks.GeneratedFile
	for _, name := range indexNames {
		file := inspect(view, name)
		row := checks.GeneratedFile{Path: file.path, State: checks.Fresh}
		row.Note = "It is made from the frontmatter of threads and leaves."
		switch {
		case !file.exists:
			row.State = checks.Absent
		case file.edited:
			row.State = checks.EditedByHand
			row.Note = "A rebuild replaces what was written here by hand; undo brings it back."
		case file.stale:
			row.State = checks.Stale
		}
		files = append(files, row)
	}
	return files
}
