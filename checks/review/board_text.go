package review

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"brainwatch/model/dates"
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

// grid shows the last rounds by stage. The time of a result runs from the last one of the step before.
func (w *walk) grid() string {
	const widest = 4
	steps := w.steps()
	stages, cells := slices.Concat(steps...), map[string][]string{}
	first := max(1, w.Round-widest+1)
	var since time.Time
	for round := 0; round <= w.Round; round++ {
		for _, step := range steps {
			began := since
			for _, stage := range step {
				cell, at := w.cell(round, stage, began)
				cells[stage] = append(cells[stage], cell)
				if at.After(since) {
					since = at
				}
			}
		}
	}
	text := "\n## Rounds\n\n| stage |"
	for round := first; round <= max(w.Round, 1); round++ {
		text += fmt.Sprintf(" round %d |", round)
	}
	text += "\n|---|" + strings.Repeat("---|", max(w.Round, 1)-first+1) + "\n"
	for _, stage := range stages {
		row := slices.Concat(cells[stage], []string{""})
		row[1] = cmp.Or(row[0], row[1]) // the steps before the rounds show in the first
		row = row[first : max(w.Round, 1)+1]
		if strings.Join(row, "") != "" {
			text += "| " + markdown.Cell(stage) + " | " + strings.Join(row, " | ") + " |\n"
		}
	}
	return text
}

func (w *walk) cell(round int, stage string, began time.Time) (string, time.Time) {
	path := fileOf(w.Unit, round, stage)
	isDue := round == w.Round && (slices.Contains(w.Next, stage) || w.refusals(stage) > 0)
	isRunning := isDue && slices.Contains(w.running(), stage)
	switch {
	case w.read[path] && !w.hasError(path):
		at, _ := dates.Parse(w.document(path).Get("at").Text)
		if began.IsZero() || at.Sub(began) < time.Minute {
			return "in", at
		}
		return "in, " + dates.Age(at, began), at
	case w.read[path]:
		return "refused", time.Time{}
	case isRunning && w.refusals(stage) > 0:
		return fmt.Sprintf("**running**, refused ×%d", w.refusals(stage)), time.Time{}
	case isRunning:
		return "**running**", time.Time{}
	case isDue && w.refusals(stage) > 0:
		return fmt.Sprintf("refused ×%d", w.refusals(stage)), time.Time{}
	case isDue:
		return "**due**", time.Time{}
	case w.reused[round] && slices.Contains(w.seats, stage):
		return "reused", time.Time{}
	}
	return "", time.Time{}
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
