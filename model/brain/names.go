package brain

import (
	"strings"

	"golang.org/x/text/unicode/norm"
)

// The files at the root that have a meaning.
const (
	ConventionsFile = "CONVENTIONS.md"
	IndexFile       = "thread-index.md"
	SnapshotFile    = "current-state.md"
	SettingsFile    = "config.yaml"
)

var reservedFiles = []string{
	"NODE.md", ConventionsFile, "README.md", "AUDIT-LOG.md", "CONTRIBUTING.md", "SECURITY.md", "QUICKSTART.md",
	"INSTALL.md", "RUNTIME.md", "thread.md", CandidatesFile, QuestionsFile, "feedback-in.md",
	"feedback-out.md", SnapshotFile, IndexFile, "transcript.md", "index.md",
}

var reservedDirectories = []string{
	"project-brain", "thoughts", "threads", "archive", "tree", "tree-staging", "debate", "tryouts", "diagrams",
	"attachments", "artifacts",
}

// Reserved returns the right spelling of a name that is reserved in any letter case.
func Reserved(name string) (string, bool) {
	names := reservedDirectories
	if IsMarkdown(name) {
		names = reservedFiles
	}
	for _, reserved := range names {
		if len(reserved) == len(name) && strings.EqualFold(reserved, name) {
			return reserved, true
		}
	}
	return name, false
}

// IsMarkdown reports whether a name ends in .md, in any letter case.
func IsMarkdown(name string) bool {
	return len(name) > 3 && strings.EqualFold(name[len(name)-3:], ".md")
}

// Composed returns text in NFC, the form in which names and titles are compared.
func Composed(text string) string {
	if IsASCII(text) {
		return text
	}
	return norm.NFC.String(text)
}

// IsASCII reports whether text has only one spelling in Unicode.
func IsASCII(text string) bool {
	for i := range len(text) {
		if text[i] >= 0x80 {
			return false
		}
	}
	return true
}

// Canonical returns the path that a path means: in NFC, with reserved names in their right case.
func Canonical(path string) string {
	path = Composed(path)
	start := 0
	for name := range strings.SplitSeq(path, "/") {
		if right, _ := Reserved(name); right != name {
			path = path[:start] + right + path[start+len(name):]
		}
		start += len(name) + 1
	}
	return path
}

// IsDebate reports whether a canonical directory name holds debate rounds.
func IsDebate(name string) bool { return name == "debate" || strings.HasSuffix(name, ".debate") }

// kindOf goes by the canonical path alone. For an open file, `kind: impl-spec` still decides.
func kindOf(canonical string) (kind Kind, open bool) {
	dir, name := parent(canonical), canonical[strings.LastIndexByte(canonical, '/')+1:]
	var attachment, artifact, debate, round, staged bool
	for segment := range strings.SplitSeq(dir, "/") {
		attachment = attachment || segment == "attachments"
		artifact = artifact || segment == "artifacts"
		round = round || debate && strings.HasPrefix(strings.ToLower(segment), "round-")
		debate = debate || IsDebate(segment)
		staged = staged || segment == "tree-staging"
	}
	switch {
	case name == ConventionsFile:
		return Conventions, false
	case name == IndexFile:
		return Index, false
	case name == SnapshotFile:
		return Snapshot, false
	case attachment || name == "transcript.md":
		return Exempt, false
	case artifact:
		return Artifact, false
	case debate && !round && name == "index.md", round && (name == "proposed-patches.md" || name == "open-issues.md"):
		return DebateOutput, false
	case debate:
		return Exempt, false
	case name == "NODE.md":
		return Node, false
	case name == "thread.md":
		return Thread, false
	case staged || strings.HasPrefix(canonical, "tree/"):
		return Leaf, true
	}
	return Exempt, true
}
