package task

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/layer"
	"brainwatch/model"
	"brainwatch/model/dates"
	documents "brainwatch/model/layer"
	"brainwatch/model/layer/state"
)

// The inputs of AskAction and AnswerAction. To answer, the question is its number or a part of its text.
const (
	QuestionInput = "QUESTION"
	AnswerInput   = "ANSWER"
)

// QuestionsPath is that of open-questions.md.
func (c *Context) QuestionsPath() string { return layer.QuestionsPath(c.View) }

// Questions lists those of every task, the resolved too, in the order of the file.
func (c *Context) Questions() []state.Question { return questionsIn(c.View) }

// OpenQuestions lists the unresolved ones of every task, by number.
func (c *Context) OpenQuestions() []state.Question { return unresolved(c.Questions()) }

// MalformedQuestions lists the lines that look like questions and are none.
func (c *Context) MalformedQuestions() []int {
	var lines []int
	if document, ok := checks.Get[*documents.Document](c.View, c.QuestionsPath()); ok {
		for _, flaw := range document.Flaws {
			lines = append(lines, flaw.Line)
		}
	}
	return lines
}

func questionsIn(view checks.View) []state.Question {
	data, _ := view.Read(layer.QuestionsPath(view)) // L-01 reports one that cannot be read
	return state.ParseQuestions(data)
}

func unresolved(questions []state.Question) []state.Question {
	return slices.DeleteFunc(questions, func(question state.Question) bool { return !question.Open() })
}

var questionsAnswered = Rule{
	Rule: checks.Rule{
		Code:     "L-31",
		Severity: checks.Error,
		Summary:  "a question is unresolved, whichever task asked it",
		Why:      "Work that goes on without the answer rests on a guess, so no task is completed meanwhile.",
		Repair:   "Run `brainwatch task answer N ANSWER`; `brainwatch task questions` gives the numbers.",
		Example: checks.Example{
			File:  ".ai/local/state/open-questions.md",
			Wrong: "- [unresolved] none — Which queue? (2026-05-01)",
			Right: "- [resolved 2026-05-02] none — Which queue? (2026-05-01) — The durable one.",
		},
	},
	Judge: func(pass *checks.Pass, c *Context) {
		for _, question := range c.OpenQuestions() {
			pass.ReportAt(c.QuestionsPath(), question.Line, "this question is unresolved: %s", question.Text).
				About(question.TaskID+" "+question.Text).
				Hint("Run `brainwatch task answer %d ANSWER`.", question.Number)
		}
	},
}

// AskAction opens a question, which keeps every task from being completed until it is answered.
func AskAction() checks.Action {
	question := entryInput(QuestionInput, "What must a person answer?", true)
	question.Check = func(_ checks.View, text string) error {
		if strings.Contains(" "+text+" ", state.QuestionSeparator) {
			return errors.New("the question holds a — between spaces, which starts the answer in the file; reword it")
		}
		return vetEntryText("question", text)
	}
	action := recordAction("ask", "asked a question", writeQuestion, question)
	action.Summary = func(values checks.Values) string { return "asked: " + entryText(values, QuestionInput) }
	return action
}

func writeQuestion(c *Context, draft *checks.Draft, values checks.Values) error {
	question := state.Question{
		TaskID: cmp.Or(c.activeID(), withoutTask), Text: entryText(values, QuestionInput),
		Date: dates.FormatDay(draft.Now()),
	}
	if err := c.appendEntry(draft, c.QuestionsPath(), "# Questions for a person\n", question.Asked()); err != nil {
		return err
	}
	return layer.AppendEvent(draft, state.QuestionOpened{TaskID: c.activeID(), Question: question.Text})
}

func answerInput() checks.Input { return entryInput(AnswerInput, "What is the answer?", true) }

// AnswerAction resolves the question that QuestionInput names.
func AnswerAction() checks.Action {
	which := entryInput(QuestionInput, "Which question? Its number, or a part of it", true)
	which.Suggest = func(view checks.View, _ checks.Values) []string {
		var texts []string
		for _, question := range unresolved(questionsIn(view)) {
			texts = append(texts, question.Text)
		}
		return texts
	}
	write := func(c *Context, draft *checks.Draft, values checks.Values) error {
		question, err := pickQuestion(c.OpenQuestions(), entryText(values, QuestionInput))
		if err != nil {
			return err
		}
		return c.writeAnswer(draft, question, entryText(values, AnswerInput))
	}
	return answerAction(write, which, answerInput())
}

// answerTo resolves a question that a person has in sight, whatever number it has by then. Its input is AnswerInput.
func answerTo(shown state.Question) checks.Action {
	write := func(c *Context, draft *checks.Draft, values checks.Values) error {
		for _, question := range c.OpenQuestions() {
			if question.Asked() == shown.Asked() {
				return c.writeAnswer(draft, question, entryText(values, AnswerInput))
			}
		}
		return checks.Refuse("the question %q is no longer open", shown.Text)
	}
	return answerAction(write, answerInput())
}

func answerAction(write recordWrite, inputs ...checks.Input) checks.Action {
	action := recordAction("answer", "answered a question", write, inputs...)
	action.Verb = "answer"
	action.Summary = func(values checks.Values) string { return "answered: " + entryText(values, AnswerInput) }
	return action
}

func pickQuestion(open []state.Question, which string) (state.Question, error) {
	const listed = "`brainwatch task questions` lists them"
	if strings.Trim(which, "0123456789") == "" {
		number, err := strconv.Atoi(which)
		if err != nil || number < 1 || number > len(open) {
			return state.Question{}, fmt.Errorf("there is no question %s among the %d unresolved; %s",
				which, len(open), listed)
		}
		return open[number-1], nil
	}
	holding := slices.DeleteFunc(open, func(q state.Question) bool { return !strings.Contains(q.Text, which) })
	switch len(holding) {
	case 0:
		return state.Question{}, fmt.Errorf("no unresolved question holds %q; %s", which, listed)
	case 1:
		return holding[0], nil
	}
	return state.Question{}, fmt.Errorf("%d unresolved questions hold %q, so give a number; %s",
		len(holding), which, listed)
}

func (c *Context) writeAnswer(draft *checks.Draft, question state.Question, answer string) error {
	err := draft.Edit(c.QuestionsPath(), func(data []byte) ([]byte, error) {
		// The question was read apart from these bytes, and its place holds only if they are the same.
		if !slices.Contains(state.ParseQuestions(data), question) {
			return nil, model.ErrMovedOn
		}
		return question.Resolve(data, dates.FormatDay(draft.Now()), answer), nil
	})
	if err != nil {
		return err
	}
	event := state.QuestionResolved{TaskID: c.activeID(), Question: question.Text, Answer: answer}
	return layer.AppendEvent(draft, event)
}
