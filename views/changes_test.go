package views

import (
	"bytes"
	"html"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
)

func noChanges() workspace.Changes {
	return workspace.Changes{Base: "0123456789abcdef", Before: new(workspace.State), After: new(workspace.State)}
}

func TestARemovalIsTheFirstLineOfBothReports(t *testing.T) {
	changes := noChanges()
	changes.Weakened = []checks.Weakening{
		{Rule: "check-silenced", Path: ".brainwatchignore", Message: "now ignores a"},
		{Rule: "record-removed", ID: new("z.invariants.md#last"), Path: "z.invariants.md", Message: "it is gone"},
	}
	for _, report := range []string{HumanChanges(changes, false, false), MarkdownChanges(changes, false)} {
		first, _, _ := strings.Cut(report, "\n")
		if !strings.Contains(first, "record-removed") || !strings.Contains(first, "z.invariants.md#last") {
			t.Errorf("the first line is %q, want the removed record", first)
		}
	}
}

func TestWeakerTiersAreCountedUnlessAllAreAskedFor(t *testing.T) {
	changes := noChanges()
	changes.Implicated = []checks.Implicated{
		{Tier: checks.TierHunk, Invariant: "Near"}, {Tier: checks.TierCites, Invariant: "Far"},
	}
	for _, all := range []bool{false, true} {
		for _, report := range []string{HumanChanges(changes, all, false), MarkdownChanges(changes, all)} {
			has := func(text string) bool { return strings.Contains(report, text) }
			if !has("Near") || has("Far") != all || has("(1 cites)") == all {
				t.Errorf("with all = %v, got:\n%s", all, report)
			}
		}
	}
}

func TestTextFromFilesStaysTextInMarkdown(t *testing.T) {
	foundByGitHub := regexp.MustCompile(`(?i)@\w|#\d|gh-\d|:\w+:|://|www\.`)
	for _, text := range []string{
		"<img src=x> </details> <!-- &amp; &#64;team", "**a** _b_ ~~c~~ `d` \\* $e$ | f",
		"[a](b) ![c](d) [^1] <https://example.com>", "@team @@a :@b a@example.com #12 GH-3 :tada: :+1:",
		"https://example.com www.example.com", "a\n\n# b\r\n- c",
	} {
		for _, escaped := range []string{markdownText(text), markdownPath(text)} {
			var page bytes.Buffer
			err := goldmark.New(goldmark.WithExtensions(extension.GFM)).Convert([]byte("x "+escaped), &page)
			inner := strings.TrimSuffix(strings.TrimPrefix(page.String(), "<p>x "), "</p>\n")
			shown := html.UnescapeString(inner)
			isSame := strings.ReplaceAll(shown, "\u200b", "") == Clean(text)
			if err != nil || !isSame || strings.Contains(inner, "<") || foundByGitHub.MatchString(shown) {
				t.Errorf("%q is written as %q, which renders as %q (%v)", text, escaped, inner, err)
			}
		}
	}
}

func TestMarkdownFitsInACommentWithEverySection(t *testing.T) {
	for _, text := range []string{"short", strings.Repeat("@", 5000)} {
		const many = 600
		changes := noChanges()
		changes.Weakened = slices.Repeat([]checks.Weakening{{Rule: "record-removed", Path: text, Message: text}}, many)
		changes.New = slices.Repeat([]checks.Finding{{Severity: checks.Error, File: text, Message: text}}, many)
		changes.Resolved = changes.New
		changes.Implicated = slices.Repeat([]checks.Implicated{{Name: text, Invariant: text}}, many)
		changes.Artifacts = slices.Repeat([]workspace.ArtifactChange{
			{Path: text, Change: workspace.ArtifactStatus}, {Path: text, Change: workspace.ArtifactAdded},
		}, many)
		report := MarkdownChanges(changes, true)
		cut, opened := strings.Count(report, "left out for length"), strings.Count(report, "<details>")
		if len(report) >= 60_000 || cut != 6 || opened != strings.Count(report, "</details>") {
			t.Errorf("got %d bytes and %d lists that are cut, want under 60,000 and 6", len(report), cut)
		}
	}
}
