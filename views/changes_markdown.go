package views

import (
	"fmt"
	"regexp"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/model/lazy"
)

// GitHub takes 65,536 characters in a comment. Each list has its own room, in bytes, so that a long one
// cannot crowd out the next; with the headings they stay below 60,000.
const (
	weakenedRoom   = 16_000
	findingsRoom   = 15_000
	statusRoom     = 6_000
	implicatedRoom = 15_000
	minorRoom      = 3_000

	// unfolded is how many entries of a list show without a click.
	unfolded = 10
	// longestText is the most characters of one name or message.
	longestText = 400
)

// MarkdownChanges is the report for a step summary or a comment on a pull request.
func MarkdownChanges(changes workspace.Changes, all bool) string {
	var statuses, others []string
	for _, artifact := range changes.Artifacts {
		place := markdownPath(placeOf(artifact.Path, &artifact.ID))
		switch artifact.Change {
		case workspace.ArtifactStatus:
			statuses = append(statuses, fmt.Sprintf("**status** %s: %s", place, markdownText(fromTo(artifact))))
		case workspace.ArtifactMoved:
			others = append(others, "**moved** "+markdownPath(*artifact.From)+" → "+markdownPath(*artifact.To))
		default:
			others = append(others, fmt.Sprintf("**%s** %s", artifact.Change, place))
		}
	}
	records, weaker := nearestRecords(changes.Implicated, all)
	implicated := markdownList(Each(records, markdownRecord), implicatedRoom)
	if weaker != "" {
		implicated += weaker + "\n\n"
	}
	found := markdownFindings(changes.After, GravestFirst(changes.New))
	resolved := markdownFindings(changes.Before, changes.Resolved)
	return markdownList(Each(removalsFirst(changes.Weakened), markdownWeakening), weakenedRoom) +
		markdownSection("New findings", markdownList(found, findingsRoom)) +
		markdownSection("Status changes", markdownList(statuses, statusRoom)) +
		markdownSection("Implicated records", implicated) +
		markdownSection("Artifacts", markdownList(others, minorRoom)) +
		markdownSection("Resolved", markdownList(resolved, minorRoom)) +
		changesSummary(changes) + "\n"
}

func markdownWeakening(weakening checks.Weakening) string {
	place := markdownPath(placeOf(weakening.Path, weakening.ID))
	return fmt.Sprintf("**Weakened** (`%s`) %s: %s", weakening.Rule, place, markdownText(weakening.Message))
}

func markdownFindings(state *workspace.State, findings []checks.Finding) []string {
	state = fromTop(state)
	return Each(findings, func(finding checks.Finding) string {
		place := markdownPath(fmt.Sprintf("%s:%d", state.Show(finding.Abs()), finding.Line))
		code, message := markdownText(finding.Code), markdownText(finding.Message)
		return fmt.Sprintf("**%s** %s %s: %s", finding.Severity, code, place, message)
	})
}

func markdownRecord(record checks.Implicated) string {
	place := markdownPath(fmt.Sprintf("%s:%d", record.Path, record.Line))
	name, invariant := markdownText(record.Name), markdownText(record.Invariant)
	return fmt.Sprintf("**%s** %s (%s): %s", record.Tier, name, place, invariant)
}

func markdownSection(title, body string) string {
	if body == "" {
		return ""
	}
	return "### " + title + "\n\n" + body
}

func markdownList(entries []string, room int) string {
	return foldedList(entries, room, "brainwatch changes")
}

// foldedList shows the first entries, folds those that follow, and leaves those that have no room to a command.
// Each entry must begin with words of ours, so that no text from a file stands where a block can start.
func foldedList(entries []string, room int, command string) string {
	var lines []string
	for _, entry := range entries {
		line := "- " + entry + "\n"
		room -= len(line)
		if room < 0 {
			break
		}
		lines = append(lines, line)
	}
	open := min(unfolded, len(lines))
	var text strings.Builder
	if open > 0 {
		text.WriteString(strings.Join(lines[:open], "") + "\n")
	}
	if folded := lines[open:]; len(folded) > 0 {
		const fold = "<details><summary>%d more</summary>\n\n%s\n</details>\n\n"
		fmt.Fprintf(&text, fold, len(folded), strings.Join(folded, ""))
	}
	if left := len(entries) - len(lines); left > 0 {
		fmt.Fprintf(&text, "%d left out for length; `%s` prints all.\n\n", left, command)
	}
	return text.String()
}

// zeroWidth breaks up what GitHub finds after it has parsed the Markdown, where a backslash is of no use.
const zeroWidth = "&#8203;"

var (
	// linkStart is what begins a mention, a reference to an issue, an address or an emoji.
	linkStart = regexp.MustCompile(`(?i)@|#\d|gh-\d|www\.|:\b|:[/+\\-]`)
	plainPath = lazy.Regexp(`^[\pL\pN_./#:-]{1,400}$`)

	markdownEscapes = strings.NewReplacer(
		"&", "&amp;", "<", "&lt;", ">", "&gt;", `\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "~", `\~`,
		"[", `\[`, "]", `\]`, "(", `\(`, "|", `\|`, "$", `\$`,
	)
)

// markdownText makes text read as it is written, inside a line.
func markdownText(text string) string {
	characters := []rune(Clean(text))
	if len(characters) > longestText {
		characters = append(characters[:longestText], '…')
	}
	return linkStart.ReplaceAllStringFunc(markdownEscapes.Replace(string(characters)), func(start string) string {
		return start[:1] + zeroWidth + start[1:]
	})
}

// markdownPath is code where nothing in the path can end that, and text otherwise.
func markdownPath(path string) string {
	if plainPath().MatchString(path) {
		return "`" + path + "`"
	}
	return markdownText(path)
}
