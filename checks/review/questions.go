package review

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"brainwatch/model/dates"
	"brainwatch/model/review"
)

// The choices that mean something to brainwatch itself.
const (
	stop       = "stop"
	carryOn    = "continue"
	appendTodo = "append"
)

// newQuestion words a question about a place in a file. Options alternate a choice with what it means.
func newQuestion(id, text, file string, at review.Node, options ...string) *Question {
	question := &Question{ID: id, Text: collapsed(text), file: file, line: at.Line}
	for pair := range slices.Chunk(append(options, stop, "end the unit here"), 2) {
		question.Choices = append(question.Choices, pair[0])
		question.labels = append(question.labels, pair[1])
	}
	return question
}

// ask raises a question in a file of the present round.
func (w *walk) ask(id, text, stage string, at review.Node, options ...string) *Question {
	return w.raise(newQuestion(id, text, fileOf(w.Unit, w.Round, stage), at, options...))
}

// raise puts a question to a person, and takes the answer if there is one.
func (w *walk) raise(question *Question) *Question {
	for _, answer := range w.answersTo(question) {
		choice := answer.Get("choice")
		if slices.Contains(question.Choices, choice.Text) {
			question.answer = choice.Text
		} else {
			offered := listed(question.Choices)
			offence := fmt.Sprintf("%s is %q, and %s offers %s", choice.Pointer, choice.Text, question.ID, offered)
			w.complain(badAnswer, fileOf(w.Unit, 0, review.Answers), choice.Line, offence)
		}
	}
	w.raised = append(w.raised, question)
	return question
}

func (w *walk) answersTo(question *Question) []review.Node {
	return slices.DeleteFunc(slices.Clone(w.answers.Items), func(answer review.Node) bool {
		at, _ := dates.Parse(answer.Get("at").Text)
		return answer.Get("question").Text != question.ID || at.Before(question.since)
	})
}

// asked returns a question that the walk has come by so far, or nil.
func (w *walk) asked(id string) *Question {
	for _, question := range slices.Backward(slices.Concat(w.lapsed, w.raised)) {
		if question.ID == id {
			return question
		}
	}
	return nil
}

func (q *Question) meaningOf(choice string) string {
	if i := slices.Index(q.Choices, choice); i >= 0 {
		return q.labels[i]
	}
	return choice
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

// lastQuestions are those that stand between a measured unit and its acceptance.
func (w *walk) lastQuestions(size review.Node) (questions []*Question) {
	for _, seat := range w.seats {
		if question := w.verdictQuestion(seat); question != nil {
			questions = append(questions, question)
		}
	}
	if status := size.Get("status"); status.Text == overLimit {
		ratio, file := size.Get("ratio").Text, fileOf(w.Unit, w.Round, review.Size)
		text := fmt.Sprintf("There are %s lines of code to lines of spec, and the limit is %d:1.", ratio, ratioLimit)
		question := newQuestion(w.roundID("size"), text, file, status, "approve", "accept it at this size")
		questions = append(questions, question)
	}
	return questions
}

// verdictQuestion is nil unless the seat's last result fails a criterion and gave the verifier nothing to decide.
func (w *walk) verdictQuestion(seat string) *Question {
	result := w.document(fileOf(w.Unit, w.reviewedIn, seat))
	failed := slices.DeleteFunc(slices.Clone(result.Get("verdicts").Items), func(verdict review.Node) bool {
		return verdict.Get("verdict").Text != "FAIL"
	})
	if len(failed) == 0 || len(result.Get("findings").Items) > 0 {
		return nil
	}
	var criteria []string
	for _, verdict := range failed {
		number, receipts := verdict.Get("criterion").Int(), listed(verdict.Get("receipts").Texts())
		criterion := w.unit.Get("criteria").Items[number-1].Text
		criteria = append(criteria, fmt.Sprintf("criterion %d (%s; see %s)", number, criterion, receipts))
	}
	const why = "%s says FAIL on %s, but lists no finding, so nobody has decided on it."
	text := fmt.Sprintf(why, seat, listed(criteria))
	at := failed[0].Get("verdict")
	question := newQuestion("verdict/"+seat, text, result.Path, at, "accept", "accept the change despite that")
	question.since, _ = dates.Parse(result.Get("at").Text)
	aboutOlderResult := func(q *Question) bool { return q.ID == question.ID && q.file != question.file }
	if slices.ContainsFunc(w.lapsed, aboutOlderResult) {
		// Times are in whole seconds, so an answer of the same second may have been to that question.
		question.since = question.since.Add(time.Second)
	}
	return question
}
