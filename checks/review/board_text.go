package review

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"brainwatch/model/markdown"
	"brainwatch/model/review"
)

func (w *walk) overview() string {
	text := fmt.Sprintf("**%s** at `%.8s`, with %d of %d fix passes used\n", w.State, w.Snapshot, w.FixPasses, w.Budget)
	var problems, questions, refusals, findings []string
	for _, stage := range w.Next {
		if cause := w.lastRefusal(stage); cause != "" {
			refusals = append(refusals, fmt.Sprintf("`%s` %s", stage, collapsed(cause)))
		}
	}
	for _, problem := range w.Problems {
		problems = append(problems, fmt.Sprintf("%s in `%s`: %s", problem.Code, problem.File, problem.Message))
	}
	for _, question := range w.Questions {
		questions = append(questions, fmt.Sprintf("`%s` %s", question.ID, question.Text))
	}
	for _, id := range slices.Sorted(maps.Keys(w.findings)) {
		steps := []string{"undecided"}
		for _, d := range w.decisionsOn(id) {
			steps = []string{d.action(), d.disposition.Get("disposition").Text, d.closure.Get("verdict").Text}
			steps = slices.DeleteFunc(steps, func(step string) bool { return step == "" })
		}
		claim := collapsed(w.findings[id].Get("claim").Text)
		findings = append(findings, fmt.Sprintf("`%s` %s **%s**", id, claim, strings.Join(steps, " → ")))
	}
	return text + markdown.Bullets("Errors", problems) + markdown.Bullets("Open questions", questions) + w.grid() +
		markdown.Bullets("Refused", refusals) + markdown.Bullets("Verdicts", w.verdicts()) +
		markdown.Bullets("Findings", findings) + w.sizeText()
}

// verdicts gives, for each criterion, what each seat last said of it.
func (w *walk) verdicts() []string {
	var lines []string
	for i, criterion := range w.unit.Get("criteria").Texts() {
		bySeat := map[string]string{}
		for round := 1; round <= w.Round; round++ {
			for _, seat := range w.seats {
				if path := fileOf(w.Unit, round, seat); w.read[path] && !w.hasError(path) {
					for _, verdict := range w.document(path).Get("verdicts").Items {
						if verdict.Get("criterion").Int() == i+1 {
							bySeat[seat] = verdict.Get("verdict").Text
						}
					}
				}
			}
		}
		lines = append(lines, collapsed(criterion)+" — "+tallyVerdicts(bySeat))
	}
	return lines
}

func tallyVerdicts(bySeat map[string]string) string {
	var doubts []string
	for _, seat := range slices.Sorted(maps.Keys(bySeat)) {
		if bySeat[seat] != "PASS" {
			doubts = append(doubts, fmt.Sprintf("**%s** (%s)", bySeat[seat], seat))
		}
	}
	if len(bySeat) == 0 {
		return "no verdict yet"
	}
	return strings.Join(append(doubts, fmt.Sprintf("%d PASS", len(bySeat)-len(doubts))), ", ")
}

func (w *walk) sizeText() string {
	if !w.Size.Exists() {
		return ""
	}
	const text = "\n## Size\n\n%s against the limit of %d:1, with %s lines of code and %s of tests added: **%s**\n"
	ratio := cmp.Or(w.Size.Get("ratio").Text, "No spec to weigh")
	code, tests := w.Size.Get("codeAdded").Text, w.Size.Get("testAdded").Text
	return fmt.Sprintf(text, ratio, ratioLimit, code, tests, w.Size.Get("status").Text)
}

func (w *walk) questionText(question *Question) string {
	text := question.Text + "\n"
	for _, decided := range question.about {
		text += decided.text()
		for _, id := range decided.sources() {
			text += "\n" + w.findingText(id)
		}
	}
	var choices []string
	for i, choice := range question.Choices {
		choices = append(choices, fmt.Sprintf("**%s**: %s", choice, collapsed(question.labels[i])))
	}
	return text + markdown.Bullets("Choices", choices)
}

func (w *walk) findingText(id string) string {
	finding := w.findings[id]
	place := strings.TrimSuffix(finding.Get("file").Text+":"+finding.Get("line").Text, ":")
	return fmt.Sprintf("## %s (%s)\n\n`%s` %s\n", id, finding.Get("severity").Text, place, finding.Get("claim").Text)
}

func (d *decision) text() string {
	var lines []string
	for _, key := range []string{"evidence", "correction", "constraints", "acceptance"} {
		if value := d.Get(key); value.Exists() {
			lines = append(lines, fmt.Sprintf("**%s:** %s", key, collapsed(value.Text)))
		}
	}
	for _, authority := range d.Get("authority").Items {
		quote := collapsed(authority.Get("quote").Text)
		lines = append(lines, fmt.Sprintf("**%s says:** %s", authority.Get("source").Text, quote))
	}
	for _, later := range []review.Node{d.disposition, d.closure} {
		if later.Exists() {
			outcome := later.Get("disposition").Text + later.Get("verdict").Text
			lines = append(lines, fmt.Sprintf("**%s:** %s", outcome, collapsed(later.Get("evidence").Text)))
		}
	}
	return markdown.Bullets(d.key+" "+d.action(), lines)
}
