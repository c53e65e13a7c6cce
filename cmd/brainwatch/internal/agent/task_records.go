package agent

import (
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"brainwatch/checks"
	"brainwatch/checks/layer"
	"brainwatch/checks/layer/task"
	"brainwatch/checks/workspace"
	"brainwatch/views"
)

// addTaskWrites has no tool to answer: a question is there for a person.
func (s server) addTaskWrites(tool func(name, description string) *mcp.Tool) {
	add(s, tool("task_checkpoint", "Note in a few lines where the active task stands."), s.checkpoint)
	add(s, tool("task_decide", "Record a decision of the task, with its reason."), s.decide)
	add(s, tool("task_ask", "Open a question for a person. No task is completed until it is answered."), s.askPerson)
	add(s, tool("task_handover", "Leave the next worker what they need. "+
		"A refusal names the sections that the policy requires."), s.handover)
}

func (s server) actOnTask(
	state *workspace.State, action checks.Action, values checks.Values, in Rehearsal,
) (views.Write, error) {
	layers, err := need(state, layer.Name)
	if err != nil {
		return views.Write{}, err
	}
	root := layer.Nearest(layers.Views(layer.Name), state.WorkDir).Dir()
	plan, err := s.perform(workspace.Act(layer.Name, root, action, values), in)
	return views.NewWrite(state, plan, nil), err
}

type checkpointArguments struct {
	Body string `json:"body,omitempty" jsonschema:"what is done and what is next; without it, only the time is noted"`
	Rehearsal
}

func (s server) checkpoint(state *workspace.State, in checkpointArguments) (views.Write, error) {
	return s.actOnTask(state, task.CheckpointAction(), checks.Values{checks.BodyInput: in.Body}, in.Rehearsal)
}

type decideArguments struct {
	Title      string `json:"title" jsonschema:"what is decided, in one line"`
	Why        string `json:"why" jsonschema:"the reason, in one line"`
	Rejected   string `json:"rejected,omitempty" jsonschema:"what else was considered"`
	Evidence   string `json:"evidence,omitempty" jsonschema:"what shows that it is right"`
	Supersedes string `json:"supersedes,omitempty" jsonschema:"a part of the title of the decision that it replaces"`
	Rehearsal
}

func (s server) decide(state *workspace.State, in decideArguments) (views.Write, error) {
	return s.actOnTask(state, task.DecideAction(), checks.Values{
		checks.TitleInput: in.Title, task.WhyInput: in.Why, task.RejectedInput: in.Rejected,
		task.GroundsInput: in.Evidence, task.SupersedesInput: in.Supersedes,
	}, in.Rehearsal)
}

type askArguments struct {
	Question string `json:"question" jsonschema:"one line"`
	Rehearsal
}

func (s server) askPerson(state *workspace.State, in askArguments) (views.Write, error) {
	return s.actOnTask(state, task.AskAction(), checks.Values{task.QuestionInput: in.Question}, in.Rehearsal)
}

type handoverArguments struct {
	Body  string `json:"body" jsonschema:"Markdown; by default with # Objective, # Current State and # Next Action"`
	Close bool   `json:"close,omitempty" jsonschema:"also end the active task, as handed_over"`
	Rehearsal
}

func (s server) handover(state *workspace.State, in handoverArguments) (views.Write, error) {
	return s.actOnTask(state, task.HandoverAction(), task.HandoverValues(in.Body, in.Close), in.Rehearsal)
}
