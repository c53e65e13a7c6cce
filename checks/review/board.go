package review

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"brainwatch/checks"
	"brainwatch/model/review"
)

var tones = map[State]checks.Tone{
	Waiting: checks.Attention, Accepted: checks.Good, Stopped: checks.Quiet, Aborted: checks.Bad,
}

var unitBoard = checks.Board{
	Pane:  checks.ReviewPane,
	Empty: "No unit is under review. Start one with: brainwatch review start UNIT --spec FILE",
	Rows: func(view checks.View) []checks.Row {
		var walks []*walk
		for _, unit := range Units(view) {
			walks = append(walks, walkOf(view, unit))
		}
		asks := func(w *walk) int { return min(len(w.Questions), 1) }
		slices.SortStableFunc(walks, func(a, b *walk) int { return cmp.Compare(asks(b), asks(a)) })
		var rows []checks.Row
		for _, w := range walks {
			rows = append(rows, w.unitRow())
			for _, question := range w.Questions {
				rows = append(rows, w.questionRow(question))
			}
			for _, id := range slices.Sorted(maps.Keys(w.findings)) {
				if w.State != Accepted && w.State != Stopped {
					rows = append(rows, w.findingRow(id))
				}
			}
		}
		return rows
	},
}

func (w *walk) unitRow() checks.Row {
	row := checks.Row{Key: w.Unit, Title: w.Unit, File: fileOf(w.Unit, 0, review.Unit), Line: 1, Detail: w.overview}
	row.Tags = []checks.Tag{{Text: string(w.State), Tone: cmp.Or(tones[w.State], checks.Active)}}
	if len(w.Problems) > 0 {
		row.Tags = append(row.Tags, checks.Tag{Text: checks.Count(len(w.Problems), "error"), Tone: checks.Bad})
	}
	row.Tags = append(row.Tags, checks.Tag{Text: fmt.Sprintf("round %d", w.Round), Tone: checks.Quiet},
		checks.Tag{Text: fmt.Sprintf("fixes %d/%d", w.FixPasses, w.Budget), Tone: checks.Quiet})
	if running := w.running(); len(running) > 0 {
		row.Tags = append(row.Tags, checks.Tag{Text: "running: " + fewStages(running), Tone: checks.Active})
	} else if len(w.Next) > 0 {
		row.Tags = append(row.Tags, checks.Tag{Text: "next: " + fewStages(w.Next), Tone: checks.Quiet})
	}
	if w.State == Sizing {
		row.Action = new(Measure(w.Unit, new(Size)))
		row.Action.Verb = "measure"
	}
	return row
}

func fewStages(stages []string) string {
	if len(stages) > 2 { // their names would not fit the row; the detail has them
		return checks.Count(len(stages), "seat")
	}
	return strings.Join(stages, ", ")
}

func (w *walk) questionRow(question *Question) checks.Row {
	choose := checks.Input{Name: ChoiceInput, Prompt: question.Text, Required: true}
	for i, choice := range question.Choices {
		offer := checks.Choice{Value: choice, Label: question.labels[i], Confirm: choice == stop}
		choose.Choices = append(choose.Choices, offer)
	}
	action := Answer(w.Unit, question.ID)
	action.Verb, action.Inputs = "answer", []checks.Input{choose, {Name: NoteInput, Prompt: "A note for the next seat"}}
	return checks.Row{
		Key: w.Unit + " " + question.ID, Depth: 1, Title: "? " + question.Text,
		File: question.file, Line: question.line, Action: &action,
		Tags:   []checks.Tag{{Text: "question", Tone: checks.Attention}},
		Detail: func() string { return w.questionText(question) },
	}
}

func (w *walk) findingRow(id string) checks.Row {
	finding, parts := w.findings[id], strings.Split(id, ":")
	round, _ := strconv.Atoi(parts[0][1:])
	fate := checks.Tag{Text: "undecided", Tone: checks.Active}
	if decided := w.decisionsOn(id); len(decided) > 0 {
		fate = checks.Tag{Text: decided[len(decided)-1].fate(), Tone: checks.Quiet}
	}
	return checks.Row{
		Key: w.Unit + " " + id, Depth: 1, Title: collapsed(finding.Get("claim").Text),
		File: fileOf(w.Unit, round, parts[1]), Line: finding.Line,
		Tags: []checks.Tag{fate, {Text: id, Tone: checks.Quiet}},
		Detail: func() string {
			text := w.findingText(id)
			for _, decided := range w.decisionsOn(id) {
				text += decided.text()
			}
			return text
		},
	}
}

// decisionsOn returns the decisions that name a finding, oldest first.
func (w *walk) decisionsOn(id string) []*decision {
	var found []*decision
	for round := 1; round <= w.Round; round++ {
		for i := 0; w.decisions[decisionKey(round, i)] != nil; i++ {
			if decided := w.decisions[decisionKey(round, i)]; slices.Contains(decided.sources(), id) {
				found = append(found, decided)
			}
		}
	}
	return found
}

// fate is the last word on a decision.
func (d *decision) fate() string {
	return cmp.Or(d.closure.Get("verdict").Text, d.disposition.Get("disposition").Text, d.action())
}
