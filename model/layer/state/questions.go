package state

import (
	"regexp"
	"strings"

	"brainwatch/model/markdown"
)

// QuestionSeparator parts a question's task, text and answer.
const QuestionSeparator = " — "

const unresolvedMark = "- [unresolved]"

// A Question is one well-formed line of open-questions.md.
type Question struct {
	Line int
	// Number counts the unresolved ones from 1, and is 0 for a resolved one.
	Number int
	// Text is without the Date on which it was asked.
	TaskID, Text, Date string
	// Answer is empty too for a line that was ticked by hand.
	Answer string

	span markdown.Span
	rest string // what follows the bracket
}

var (
	questionLine = regexp.MustCompile(`^- \[(unresolved|resolved \d{4}-\d\d-\d\d[^\]]*)\]( (\S.*?) — (\S.*))$`)
	askedText    = regexp.MustCompile(`^(.*) \((\d{4}-\d\d-\d\d[^()]*)\)$`)
	answeredText = regexp.MustCompile(`^(.*?) \((\d{4}-\d\d-\d\d[^()]*)\) — (.*)$`)
)

// Open reports whether it is unresolved.
func (q Question) Open() bool { return q.Number > 0 }

// Asked is the line of a new question.
func (q Question) Asked() string {
	return unresolvedMark + " " + q.TaskID + QuestionSeparator + q.Text + " (" + q.Date + ")"
}

// Resolve returns the file that the question was read from, with the question answered.
func (q Question) Resolve(data []byte, date, answer string) []byte {
	return markdown.Replace(data, q.span, "- [resolved "+date+"]"+q.rest+QuestionSeparator+answer)
}

// ParseQuestions reads open-questions.md, in the order of the file. It leaves out the malformed lines.
func ParseQuestions(data []byte) []Question {
	var questions []Question
	open := 0
	for line := range uncommented(data) {
		parts := questionLine.FindStringSubmatch(strings.TrimRight(string(line.Text), " \t"))
		if parts == nil {
			continue
		}
		question := Question{Line: line.Number, TaskID: parts[3], rest: parts[2]}
		question.span = markdown.Span{Start: line.Offset, End: line.Offset + len(line.Text)}
		if parts[1] != "unresolved" {
			question.Text, question.Date, question.Answer = splitResolved(parts[4])
		} else if asked := askedText.FindStringSubmatch(parts[4]); asked != nil {
			open++
			question.Number, question.Text, question.Date = open, asked[1], asked[2]
		} else {
			continue
		}
		questions = append(questions, question)
	}
	return questions
}

func splitResolved(text string) (question, date, answer string) {
	if parts := answeredText.FindStringSubmatch(text); parts != nil {
		return parts[1], parts[2], parts[3]
	}
	if parts := askedText.FindStringSubmatch(text); parts != nil {
		return parts[1], parts[2], ""
	}
	question, answer, _ = strings.Cut(text, QuestionSeparator)
	return question, "", answer
}
