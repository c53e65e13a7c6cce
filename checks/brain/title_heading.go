package brain

import (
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
	Check: onSound(func(pass *checks.Pass, document *brain.Document) {
		value := document.Get("title")
		title := strings.TrimSpace(value.Text)
		if title == "" || document.Kind == brain.DebateOutput || brain.Composed(title) == brain.Composed(document.H1.Text) {
			return
		}
		var report checks.Report
		if document.H1.Line == 0 {
			report = pass.Reportf(value.Line, "title is %q, but the body has no H1", title)
		} else {
			report = pass.Reportf(document.H1.Line, "the H1 is %q, but title is %q", document.H1.Text, title)
		}
		if strings.HasPrefix(document.H1.Text, title+" #") {
			report.Hint("YAML takes the rest of the title, from its #, for a comment. Put the whole title in quotes.")
		} else if !strings.ContainsAny(title, "\r\n") {
			report.Fix(checks.Fix{Title: "make the H1 the title", Apply: func(draft *checks.Draft) error {
				return draft.Edit(document.Path, func(data []byte) ([]byte, error) { return withH1(data, title), nil })
			}})
		}
	}),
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
