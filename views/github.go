package views

import (
	"fmt"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/model"
)

var (
	annotationData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	annotationProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	annotationLevels   = map[checks.Severity]string{
		checks.Error: "error", checks.Warning: "warning", checks.Note: "notice",
	}
)

// GitHub writes a workflow command for each finding, which GitHub shows as an annotation. It shows
// only ten of a level, so each message has its place for those who read the log, and the count ends it.
func GitHub(report workspace.Report) string {
	var text strings.Builder
	top := report.Top()
	for _, finding := range report.Selected {
		path := model.Relative(top, finding.Abs())
		properties, place := "file="+annotationProperty.Replace(CleanLines(path)), Clean(path)
		if finding.Line > 0 {
			properties += fmt.Sprintf(",line=%d", finding.Line)
			place += fmt.Sprintf(":%d", finding.Line)
		}
		message := strings.TrimSpace(place + ": " + finding.Message + "\n" + report.Remedy(finding).Hint)
		fmt.Fprintf(&text, "::%s %s,title=%s::%s\n", annotationLevels[finding.Severity], properties,
			annotationProperty.Replace(Clean(finding.Code)), annotationData.Replace(CleanLines(message)))
	}
	for _, caveat := range caveats(report) {
		fmt.Fprintf(&text, "::notice title=brainwatch::%s\n", annotationData.Replace(Clean(caveat)))
	}
	// What is resolved goes to the log alone, where the runner would take "##[" for a command.
	text.WriteString(strings.ReplaceAll(resolvedLines(report, false), "##[", "## ["))
	return text.String() + countLine(report)
}
