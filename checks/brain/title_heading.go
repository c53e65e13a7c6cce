package brain

import (
	"fmt"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model/brain"
	"brainwatch/model/front"
	"brainwatch/model/markdown"
)

var titleHeading = checks.Rule{
	Code:     "V-01",
	Severity: checks.Error,
	Summary:  "the title and the H1 differ",
	Why:      "Indexes show the title and readers see the H1, so one file would go by two names.",
	Repair:   "Change the heading or the title, so that they are the same.",
	Fix:      "Makes the H1 the title, or adds it.",
	Example: checks.Example{
		File:  exampleThread,
		Wrong: "# Retry policy",
		Right: "# Retries",
	},
	Check: onSound(func(pass *checks.Pass, document *brain.Document) {
		value := document.Get("title")
		title := strings.TrimSpace(value.Text)
		agrees := brain.Composed(title) == brain.Composed(document.H1.Text)
		if agrees || title == "" || document.Kind == brain.DebateOutput {
			return
		}
		var report checks.Report
		if document.H1.Line == 0 {
			report = pass.Reportf(value.Line, "title is %q, but the body has no H1", title)
		} else {
			report = pass.Reportf(document.H1.Line, "the H1 is %q, but title is %q", document.H1.Text, title)
		}
		report.Remedy(func(view checks.View) checks.Remedy { return remedyHeading(view, document, title) })
	}),
}

func remedyHeading(view checks.View, document *brain.Document, title string) checks.Remedy {
	if isCutByYAML(view, document) {
		const hint = "YAML takes a part of the title for a comment or an anchor. Put the whole title in quotes."
		return checks.Remedy{Hint: hint}
	}
	if strings.ContainsAny(title, "\r\n") {
		return checks.Remedy{}
	}
	fix := checks.Fix{Title: "add the title as H1", Apply: func(draft *checks.Draft) error {
		return draft.Edit(document.Path, func(data []byte) ([]byte, error) { return withH1(data, title), nil })
	}}
	if document.H1.Text != "" {
		fix.Title = fmt.Sprintf("replace the H1 %q with the title", document.H1.Text)
	}
	return checks.Remedy{Fix: &fix}
}

// isCutByYAML reports whether the H1 has words that are written on the title's line, and are not read as its value.
func isCutByYAML(view checks.View, document *brain.Document) bool {
	title := document.Get("title")
	data, _ := view.Read(document.Path) // a fix of what cannot be read fails anyway
	for line := range markdown.Lines(data) {
		if line.Number != title.Line {
			continue
		}
		_, written, _ := strings.Cut(brain.Composed(string(line.Text)), ":")
		onLine, read := strings.Fields(written), strings.Fields(brain.Composed(title.Text))
		return slices.ContainsFunc(strings.Fields(brain.Composed(document.H1.Text)), func(word string) bool {
			return slices.Contains(onLine, word) && !slices.Contains(read, word)
		}) || strings.HasPrefix(document.H1.Text, title.Text+" #")
	}
	return false
}

func withH1(data []byte, title string) []byte {
	body := front.Parse(data).BodyStart()
	heading, found := markdown.FirstHeading(data, body)
	switch {
	case !found:
		return markdown.InsertLines(data, body.Line-1, "", fields.H1(title))
	case heading.Text == "" || fields.H1(title) != "# "+title:
		return markdown.ReplaceLine(data, heading.Line, fields.H1(title))
	}
	return markdown.Replace(data, heading.Span, title)
}
