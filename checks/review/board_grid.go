package review

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"brainwatch/model/dates"
	"brainwatch/model/markdown"
)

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
