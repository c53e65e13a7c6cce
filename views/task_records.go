package views

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/layer/task"
	"brainwatch/model/dates"
	"brainwatch/model/layer/state"
)

// ShownRecord is the answer of task checkpoint --show and task handover --show.
type ShownRecord struct {
	Record *TaskRecord `json:"record"`

	kind string
}

// A TaskRecord is a checkpoint or a handover that resolves.
type TaskRecord struct {
	Path      string         `json:"path"`
	TaskID    string         `json:"task_id"`
	CreatedAt string         `json:"created_at"`
	Match     task.Closeness `json:"match"`
	State     state.State    `json:"state"`
	Body      string         `json:"body"`
}

// NewShownRecord describes a record of some kind, which may be nil.
func NewShownRecord(kind string, record *task.Resolved) ShownRecord {
	if record == nil {
		return ShownRecord{kind: kind}
	}
	return ShownRecord{kind: kind, Record: &TaskRecord{
		Path: record.Path, TaskID: record.TaskID, CreatedAt: dates.Format(record.CreatedAt),
		Match: record.Match, State: record.State, Body: record.Body,
	}}
}

var recordStateMeanings = map[state.State]string{
	state.Exact:    "written at this commit",
	state.Advanced: "there are commits since",
	state.Diverged: "its commit is not in the history of HEAD, so check what it says",
}

// Human says how far the record can be trusted, and then what it says.
func (s ShownRecord) Human() string {
	record := s.Record
	if record == nil {
		return fmt.Sprintf("There is no %s to continue from on this branch.\n", s.kind)
	}
	origin := "this worktree"
	if record.Match == task.SameBranch {
		origin = "another worktree"
	}
	return CleanLines(fmt.Sprintf("%s\ntask %s, at %s, in %s\n%s: %s\n\n%s\n",
		record.Path, record.TaskID, record.CreatedAt, origin,
		record.State, recordStateMeanings[record.State], strings.TrimRight(record.Body, "\n")))
}

// TaskDecisions is the answer of task decisions.
type TaskDecisions struct {
	Decisions []TaskDecision `json:"decisions"`
}

// A TaskDecision is one entry of decisions.md.
type TaskDecision struct {
	Date         string  `json:"date"`
	Title        string  `json:"title"`
	TaskID       string  `json:"task_id"`
	Why          string  `json:"why"`
	SupersededBy *string `json:"superseded_by"`
}

// NewTaskDecisions keeps their order.
func NewTaskDecisions(decisions []state.Decision) TaskDecisions {
	listed := make([]TaskDecision, len(decisions))
	for i, d := range decisions {
		listed[i] = TaskDecision{d.Date, d.Title, d.TaskID, d.Why, checks.NilIfZero(d.SupersededBy)}
	}
	return TaskDecisions{listed}
}

// Human gives each decision a short paragraph.
func (d TaskDecisions) Human() string {
	if len(d.Decisions) == 0 {
		return "No decision is recorded.\n"
	}
	return CleanLines(strings.Join(Each(d.Decisions, func(decision TaskDecision) string {
		text := fmt.Sprintf("%s  %s\n  task: %s\n  why: %s\n",
			cmp.Or(decision.Date, "undated"), decision.Title, decision.TaskID, decision.Why)
		if decision.SupersededBy != nil {
			text += "  superseded by: " + *decision.SupersededBy + "\n"
		}
		return text
	}), "\n"))
}

// TaskQuestions is the answer of task questions.
type TaskQuestions struct {
	Questions []TaskQuestion `json:"questions"`
}

// A TaskQuestion has a number while it is unresolved.
type TaskQuestion struct {
	Number   *int    `json:"number"`
	TaskID   string  `json:"task_id"`
	Question string  `json:"question"`
	Answer   *string `json:"answer"`
}

// NewTaskQuestions keeps their order.
func NewTaskQuestions(questions []state.Question) TaskQuestions {
	listed := make([]TaskQuestion, len(questions))
	for i, q := range questions {
		listed[i] = TaskQuestion{checks.NilIfZero(q.Number), q.TaskID, q.Text, checks.NilIfZero(q.Answer)}
	}
	return TaskQuestions{listed}
}

// Human gives each question a row, with its answer if it has one.
func (q TaskQuestions) Human() string {
	if len(q.Questions) == 0 {
		return "No question is open.\n"
	}
	return Table([]string{"N", "TASK", "QUESTION"}, Each(q.Questions, func(question TaskQuestion) []string {
		number, text := "resolved", question.Question
		if question.Number != nil {
			number = strconv.Itoa(*question.Number)
		}
		if question.Answer != nil {
			text += state.QuestionSeparator + *question.Answer
		}
		return []string{number, question.TaskID, text}
	}))
}
