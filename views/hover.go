package views

import (
	"cmp"
	"strings"

	"brainwatch/checks"
)

// Hover says in a few lines of plain text what an artifact is: its title, what it asserts, its type and its status.
func Hover(artifact checks.Artifact) string {
	return hover(artifact, "", Clean)
}

// MarkdownHover is Hover as Markdown for an editor, in which text from the files stays text.
func MarkdownHover(artifact checks.Artifact) string {
	return hover(artifact, "**", func(text string) string { return escapeMarkup(Clean(text)) })
}

func hover(artifact checks.Artifact, emphasis string, asText func(string) string) string {
	if artifact.Sealed {
		return SealedNotice
	}
	line := func(text string) string { return asText(strings.Join(strings.Fields(text), " ")) }
	paragraphs := []string{emphasis + cmp.Or(line(artifact.Title), line(artifact.ID)) + emphasis}
	if artifact.Statement != "" {
		paragraphs = append(paragraphs, line(artifact.Statement))
	}
	facts := line(artifact.Type)
	if artifact.Status != "" {
		facts += " · " + line(artifact.Status)
	}
	return strings.Join(append(paragraphs, facts), "\n\n")
}

// escapeMarkup escapes no more than it must, since some editors show the backslashes.
func escapeMarkup(line string) string {
	const anywhere, atStart = "\\`*_~[]<&|$", "#>+-=.)"
	var text strings.Builder
	opening := true
	for _, r := range line {
		if strings.ContainsRune(anywhere, r) || opening && strings.ContainsRune(atStart, r) {
			text.WriteByte('\\')
		}
		text.WriteRune(r)
		opening = opening && '0' <= r && r <= '9'
	}
	return text.String()
}
