package brain

import (
	"path"
	"path/filepath"
	"strings"
	"unicode"
	"unicode/utf8"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/brain"
)

func isUnsafe(r rune) bool {
	switch r {
	case '\\', ':', '*', '?', '"', '<', '>', '|':
		return true
	}
	return r <= ' ' || r > '~' && (unicode.IsSpace(r) || unicode.IsControl(r))
}

var safeNames = checks.Rule{
	Code:     "V-21",
	Severity: checks.Error,
	Summary:  "a file's path has white space or a reserved character",
	Why: "Such names break links and shell commands, and cannot be checked out on every system. " +
		"Letters of any script are fine.",
	Repair: `Rename it, without white space, control characters or any of \ : * ? " < > |.`,
	Example: checks.Example{
		Wrong: "project-brain/threads/retries/why?.md",
		Right: "project-brain/threads/retries/why.md",
	},
	Check: checks.OnDocuments(func(pass *checks.Pass, document *brain.Document) {
		if i := strings.IndexFunc(document.Path, isUnsafe); i >= 0 && document.Fault == nil {
			start := strings.LastIndexByte(document.Path[:i], '/') + 1
			name, _, _ := strings.Cut(document.Path[start:], "/")
			offender, _ := utf8.DecodeRuneInString(document.Path[i:])
			pass.Reportf(0, "the name %q has the character %q", name, offender)
		}
	}),
}

const maxSlug = 40

var idSlug = checks.Rule{
	Code:     "N-01",
	Severity: checks.Warning,
	Summary:  "id is not a slug",
	Why:      "Ids become directory names, links and arguments of commands.",
	Repair:   "Use 2 to 40 characters, in lower case, with single hyphens between the words.",
	Example: checks.Example{
		File:  exampleLeaf,
		Wrong: "id: Queue Lanes",
		Right: "id: lanes",
	},
	Check: onSound(func(pass *checks.Pass, document *brain.Document) {
		if document.ID != "" && len(document.Keys) > 0 {
			if flaw := slugFlaw(brain.Composed(document.ID)); flaw != "" {
				pass.Reportf(document.LineOf("id"), "id %q is not a slug: %s", document.ID, flaw)
			}
		}
	}),
}

func slugFlaw(id string) string {
	switch length := utf8.RuneCountInString(id); {
	case length < 2 || length > maxSlug:
		return "it must have 2 to 40 characters"
	case strings.ContainsFunc(id, func(r rune) bool { return r >= 'A' && r <= 'Z' }):
		return "it has a capital letter"
	case strings.ContainsFunc(id, func(r rune) bool { return r == '/' || isUnsafe(r) }):
		return "it has white space or a reserved character"
	case id[0] == '-' || id[len(id)-1] == '-' || strings.Contains(id, "--"):
		return "a hyphen must stand between two words"
	}
	return ""
}

var fileCase = checks.Rule{
	Code:     "N-02",
	Severity: checks.Error,
	Summary:  "a reserved file name is in the wrong case",
	Why:      "Tools look for the exact name, which works on some systems and fails on others.",
	Repair:   "Rename the file.",
	Fix:      "Renames it.",
	Example: checks.Example{
		Wrong: "project-brain/tree/queue/node.md",
		Right: "project-brain/tree/queue/NODE.md",
	},
	Check: checks.OnDocuments(func(pass *checks.Pass, document *brain.Document) {
		if document.Canonical != document.Path && document.Fault == nil {
			checkCase(pass, document.Path, path.Base(document.Path))
		}
	}),
}

var directoryCase = checks.Rule{
	Code:     "N-03",
	Severity: checks.Error,
	Summary:  "a reserved directory name is in the wrong case",
	Why:      "Tools look for the exact name, which works on some systems and fails on others.",
	Repair:   "Rename the directory.",
	Fix:      "Renames it.",
	Example: checks.Example{
		Wrong: "project-brain/Threads",
		Right: "project-brain/threads",
	},
	Check: checks.OnDirectories(func(pass *checks.Pass, dir string) {
		if dir == "." {
			checkCase(pass, dir, filepath.Base(pass.Dir()))
		} else if !brain.IsMarkdown(dir) {
			checkCase(pass, dir, path.Base(dir))
		}
	}),
}

func checkCase(pass *checks.Pass, at, name string) {
	if right, _ := brain.Reserved(name); right != name {
		if report := pass.Reportf(0, "%s must be spelled %s", name, right); at != "." {
			report.Remedy(renaming(at, right))
		}
	}
}

func renaming(at, name string) func(checks.View) checks.Remedy {
	return func(view checks.View) checks.Remedy {
		to := model.Join(path.Dir(at), name)
		if view.Entry(to).Exists() {
			return checks.Remedy{Hint: to + " exists as well; merge the two."}
		}
		rename := func(draft *checks.Draft) error { return moveWithReferences(draft, at, to) }
		return checks.Remedy{Fix: &checks.Fix{Title: "rename it to " + name, Apply: rename}}
	}
}
