package review

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"brainwatch/model/review"
)

// The choices that mean something to brainwatch itself.
const (
	stop       = "stop"
	carryOn    = "continue"
	appendTodo = "append"
)

// ask raises a question in a file of the present round. Options alternate a choice with what it means.
func (w *walk) ask(id, text, stage string, at review.Node, options ...string) *Question {
	question := &Question{ID: id, Text: collapsed(text), file: fileOf(w.Unit, w.Round, stage), line: at.Line}
	for pair := range slices.Chunk(append(options, stop, "end the unit here"), 2) {
		question.Choices = append(question.Choices, pair[0])
		question.labels = append(question.labels, pair[1])
	}
	for _, answer := range w.answers.Items {
		if choice := answer.Get("choice"); answer.Get("question").Text != id {
			continue
		} else if slices.Contains(question.Choices, choice.Text) {
			question.answer = choice.Text
		} else {
			offered := listed(question.Choices)
			offence := fmt.Sprintf("%s is %q, and %s offers %s", choice.Pointer, choice.Text, id, offered)
			w.complain(badAnswer, fileOf(w.Unit, 0, review.Answers), choice.Line, offence)
		}
	}
	w.raised = append(w.raised, question)
	return question
}

func (q *Question) on(decisions ...*decision) *Question {
	q.about = decisions
	return q
}

func (w *walk) roundID(topic string) string { return fmt.Sprintf("%s/r%d", topic, w.Round) }

// askAboutDecisions returns the questions that hold up the round. Others stay open until the end.
func (w *walk) askAboutDecisions(decided []*decision) (urgent []*Question) {
	var cleanups []*decision
	for _, d := range decided {
		switch d.action() {
		case "needs-decision":
			var options []string
			text := d.Get("question").Text
			for i, alternative := range d.Get("alternatives").Texts() {
				options = append(options, strconv.Itoa(i+1), alternative)
				text += fmt.Sprintf(" (%d) %s", i+1, alternative)
			}
			w.carry(d)
			urgent = append(urgent, w.ask("decision/"+d.key, text, review.Verify, d.Node, options...).on(d))
		case "root-action":
			w.carry(d)
			text := "Something must be done outside the code: " + d.Get("evidence").Text
			question := w.ask("root-action/"+d.key, text, review.Verify, d.Node, carryOn, "it is done; verify again")
			urgent = append(urgent, question.on(d))
		case "cleanup":
			cleanups = append(cleanups, d)
		}
		if fromInverseSpec(d.Node) {
			text := "The code does what the spec does not authorize: " + d.Get("evidence").Text
			w.ask(review.InverseSpec+"/"+d.key, text, review.Verify, d.Node,
				"spec-corrected", "the spec now says so", "decided", "a person has ruled on it").on(d)
		}
	}
	if len(cleanups) > 0 {
		text := fmt.Sprintf("Where should the cleanups of round %d go?", w.Round)
		w.ask(w.roundID("cleanup"), text, review.Verify, cleanups[0].Node,
			appendTodo, "add them to "+todoFile, "recorded", "they are noted elsewhere").on(cleanups...)
	}
	return urgent
}

func (w *walk) askAboutLimitations(limitations review.Node) *Question {
	text := "The verifier could not check everything: " + strings.Join(limitations.Texts(), "; ")
	return w.ask(w.roundID("limitation"), text, review.Verify, limitations, carryOn, "verify again")
}

func (w *walk) askAboutClosure(fixed *decision) *Question {
	text := fmt.Sprintf("The fix of %s did not hold: %s", fixed.key, fixed.closure.Get("evidence").Text)
	return w.ask("closure/"+fixed.key, text, review.Verify, fixed.closure, carryOn, "decide it again").on(fixed)
}

func (w *walk) askBudget(approved []*decision) *Question {
	text := fmt.Sprintf("More fixes are approved, and %d of %d fix passes are used.", w.FixPasses, w.Budget)
	question := w.ask(w.roundID("budget"), text, review.Verify, approved[0].Node, carryOn, "allow one more pass")
	return question.on(approved...)
}

func (w *walk) askAboutFix(result review.Node) (questions []*Question) {
	for _, entry := range result.Get("dispositions").Items {
		if key, disposition := entry.Get("key").Text, entry.Get("disposition").Text; disposition != "fixed" {
			text := fmt.Sprintf("The fixer reports %s as %s: %s", key, disposition, entry.Get("evidence").Text)
			question := w.ask("disagreement/"+key, text, review.Fix, entry, carryOn, "decide it again")
			questions = append(questions, question.on(w.decisions[key]))
		}
	}
	if proof := result.Get("proofPassed"); !proof.True() {
		text := "The checks fail: " + result.Get("proof").Text
		question := w.ask(w.roundID("proof"), text, review.Fix, proof, carryOn, "go on to the next round")
		questions = append(questions, question)
	}
	return questions
}

func (w *walk) askAboutSize(size review.Node) {
	ratio := size.Get("ratio").Text
	text := fmt.Sprintf("There are %s lines of code to lines of spec, and the limit is %d:1.", ratio, ratioLimit)
	w.ask(w.roundID("size"), text, review.Size, size.Get("status"), "approve", "accept it at this size")
}
