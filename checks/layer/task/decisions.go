package task

import (
	"cmp"
	"fmt"
	"slices"

	"brainwatch/checks"
	"brainwatch/checks/layer"
	"brainwatch/model/dates"
	"brainwatch/model/layer/state"
)

// The inputs of DecideAction, after checks.TitleInput.
const (
	WhyInput        = "WHY"
	RejectedInput   = "rejected"
	GroundsInput    = "evidence"
	SupersedesInput = "supersedes"
)

// DecisionsPath is that of decisions.md.
func (c *Context) DecisionsPath() string { return layer.DecisionsPath(c.View) }

// Decisions lists, newest first, those of one task, or with "" all.
func (c *Context) Decisions(taskID string) []state.Decision {
	data, _ := c.readEntries(c.DecisionsPath()) // L-21 reports one that cannot be read
	decisions := slices.DeleteFunc(state.ParseDecisions(data), func(decision state.Decision) bool {
		return taskID != "" && decision.TaskID != taskID
	})
	slices.Reverse(decisions)
	return decisions
}

// DecideAction records a decision, with its reason.
func DecideAction() checks.Action {
	supersedes := entryInput(SupersedesInput, "Which earlier decision does it replace?", false)
	supersedes.Suggest = standingTitles
	action := recordAction("decide", "recorded a decision", writeDecision,
		entryInput(checks.TitleInput, "What is decided?", true),
		entryInput(WhyInput, "What is the reason?", true),
		entryInput(RejectedInput, "What else was considered?", false),
		entryInput(GroundsInput, "What shows that it is right?", false),
		supersedes,
	)
	action.Summary = func(values checks.Values) string { return "decided: " + entryText(values, checks.TitleInput) }
	return action
}

func standingTitles(view checks.View, _ checks.Values) []string {
	data, _ := view.Read(layer.DecisionsPath(view)) // there may be none yet
	var titles []string
	for _, decision := range slices.Backward(state.ParseDecisions(data)) {
		if decision.SupersededBy == "" {
			titles = append(titles, decision.Title)
		}
	}
	return titles
}

func writeDecision(c *Context, draft *checks.Draft, values checks.Values) error {
	replaced, err := c.titleHolding(entryText(values, SupersedesInput))
	if err != nil {
		return err
	}
	decision := state.Decision{
		Date: dates.FormatDay(draft.Now()), Title: entryText(values, checks.TitleInput),
		TaskID: cmp.Or(c.activeID(), withoutTask), Head: c.Position().Head, Why: entryText(values, WhyInput),
		Rejected: entryText(values, RejectedInput), Evidence: entryText(values, GroundsInput), Supersedes: replaced,
	}
	lines := append([]string{""}, decision.Lines()...)
	if err := c.appendEntry(draft, c.DecisionsPath(), "# What tasks decided, oldest first", lines...); err != nil {
		return err
	}
	return layer.AppendEvent(draft, state.DecisionRecorded{TaskID: c.activeID(), Decision: decision.Title})
}

// titleHolding returns the one title that has a text in it, and "" for no text.
func (c *Context) titleHolding(text string) (string, error) {
	if text == "" {
		return "", nil
	}
	decisions := c.Decisions("")
	var titles []string
	for _, i := range state.DecisionsHolding(decisions, text) {
		titles = append(titles, decisions[i].Title)
	}
	switch len(titles) {
	case 0:
		return "", fmt.Errorf("no decision has %q in its title; `brainwatch task decisions` lists them", text)
	case 1:
		return titles[0], nil
	}
	return "", fmt.Errorf("%d decisions have %q in their titles, and only one can be superseded: %s",
		len(titles), text, checks.Some(titles))
}
