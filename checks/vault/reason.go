package vault

import (
	"fmt"
	"strings"

	"brainwatch/checks"
	"brainwatch/model/dates"
	"brainwatch/model/front"
	"brainwatch/model/markdown"
	"brainwatch/model/vault"
)

// appendReason keeps the reason for a move in the file, since the ledger stays in one clone.
func appendReason(change *checks.Draft, document *vault.Document, to status, reason string) error {
	reason = strings.TrimSpace(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(reason))
	if reason == "" {
		return nil
	}
	heading := fmt.Sprintf("## %s: %s → %s", dates.FormatDay(change.Now()), document.Status, to)
	section := append([]string{heading, ""}, asProse(reason)...)
	return change.Edit(document.Path, func(data []byte) ([]byte, error) {
		if endsInert(data) {
			return nil, checks.Refuse("its body ends in an open code fence or comment, which would swallow the reason")
		}
		if endsBlank(data) {
			return markdown.InsertLines(data, len(data), section...), nil
		}
		return markdown.InsertLines(data, len(data), append([]string{""}, section...)...), nil
	})
}

// asProse escapes the lines that would start a heading, a fence or a comment, and so reach beyond their section.
func asProse(text string) []string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		content := strings.TrimLeft(line, " \t")
		isRule := content != "" && strings.Trim(content, "-= \t") == ""
		isFence := strings.HasPrefix(content, "```") || strings.HasPrefix(content, "~~~")
		if isRule || isFence || strings.HasPrefix(content, "#") || strings.HasPrefix(content, "<") {
			lines[i] = `\` + content
		}
	}
	return lines
}

func endsBlank(data []byte) bool {
	blank := false
	for line := range markdown.Lines(data) {
		blank = strings.TrimSpace(string(line.Text)) == ""
	}
	return blank
}

// endsInert reports whether a heading after the last line would be code or comment.
func endsInert(data []byte) bool {
	probe, inert := markdown.InsertLines(data, len(data), "", "## heading"), false
	for _, region := range markdown.Regions(probe, front.Parse(probe).BodyStart()) {
		inert = region.Inert()
	}
	return inert
}
