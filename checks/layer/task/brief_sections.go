package task

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/layer"
	"brainwatch/model/dates"
	"brainwatch/model/layer/state"
)

// A briefPart is one section that a brief may have.
type briefPart struct {
	id        string
	needsTask bool
	// off is set where the profile does not ask for it.
	off    bool
	gather func() (gathered, error)
}

// gathered is a section, or why there can be none.
type gathered struct {
	BriefSection
	invalid string
}

func sectionOf(lines ...string) gathered {
	return gathered{BriefSection: BriefSection{Text: strings.Join(lines, "\n")}}
}

func (c *Context) briefParts(query BriefQuery) []briefPart {
	wants := c.Settings.Context
	listing := func(lines func() []string) func() (gathered, error) {
		return func() (gathered, error) { return sectionOf(lines()...), nil }
	}
	return []briefPart{
		{id: "git", gather: c.gitSection},
		{id: "task", off: !wants.Task, gather: listing(c.taskLines)},
		{id: "profile", needsTask: true, gather: listing(c.profileLines)},
		{id: "documents", needsTask: true, gather: func() (gathered, error) { return c.documentsSection(query) }},
		{id: "questions", gather: listing(c.questionLines)},
		{
			id: "decisions", needsTask: true, off: !wants.Decisions && !wants.ArchitectureNotes,
			gather: listing(func() []string { return c.decisionLines(wants.ArchitectureNotes) }),
		},
		{
			id: "checkpoint", needsTask: true, off: !wants.CurrentState,
			gather: func() (gathered, error) { return c.recordSection(c.Checkpoint()), nil },
		},
		{
			id: "handover", off: !wants.CurrentState,
			gather: func() (gathered, error) { return c.recordSection(c.briefedHandover()), nil },
		},
		{id: "files", needsTask: true, off: !wants.RelevantFiles, gather: c.filesSection},
		{id: "history", needsTask: true, off: wants.HistoryDepth == 0, gather: listing(c.historyLines)},
		{id: "prompt", gather: func() (gathered, error) { return c.promptSection(query) }},
	}
}

func (c *Context) gitSection() (gathered, error) {
	now, err := c.Identity()
	lines := []string{
		"Repository: " + now.RepositoryID,
		"Worktree: " + now.Worktree,
		fmt.Sprintf("Branch: %s, at %s, %s", now.Branch, now.Head, now.WorkingTree),
	}
	if c.Active() {
		lines = append(lines, "State of the task: "+string(c.State()))
	}
	if c.Active() && !c.State().Consistent() {
		const warning = "Warning (L-28): the task began on %s at %.7s, which this checkout does not continue. " +
			"Trust git over the records below."
		lines = append(lines, fmt.Sprintf(warning, c.Task.Branch, c.Task.Head))
	}
	return sectionOf(lines...), err
}

func (c *Context) taskLines() []string {
	const howToStart = "`brainwatch task start TITLE --scope PATH` begins one."
	var lines []string
	if len(c.Flaws()) > 0 {
		lines = append(lines, "Warning (L-27): "+c.RecordPath()+" is not sound; `brainwatch task check` says why.")
	} else if c.Task == nil {
		return []string{"There is no task. " + howToStart}
	}
	if c.Task == nil {
		return lines
	}
	task := c.Task
	lines = append(lines,
		task.ID+": "+strings.Join(strings.Fields(task.Title), " "),
		fmt.Sprintf("Outcome: %s; owner: %s; profile: %s", task.Outcome, cmp.Or(task.Owner, absent), task.Profile),
		"Scope: "+strings.Join(task.Scope, ", "),
		fmt.Sprintf("Started: %s; last checkpoint: %s",
			cmp.Or(task.StartedAt, absent), cmp.Or(task.CheckpointAt, absent)),
	)
	if len(task.Requires) > 0 {
		lines = append(lines, "Requires: "+strings.Join(task.Requires, ", "))
	}
	if c.Foreign() {
		lines = append(lines, "It belongs to the worktree "+task.Worktree+".")
	}
	if !c.Active() {
		lines = append(lines, "No task is active here. "+howToStart)
	}
	return lines
}

func (c *Context) profileLines() []string {
	lines := []string{c.Task.Profile}
	if c.Profile != nil && c.Profile.Fault != nil {
		lines = append(lines, "Warning (L-01): "+c.Profile.Path+" does not parse, so these are the defaults.")
	}
	if description := keysOf(c.Profile).Get("description").Text; description != "" {
		lines[0] += ": " + strings.Join(strings.Fields(description), " ")
	}
	// The keys that brainwatch does not act on, such as the effort, are for the worker.
	var others []string
	shownApart := []string{"name", "description", "context", "verification", "checkpoint_interval"}
	for _, member := range keysOf(c.Profile).Members() {
		if member.IsSet() && !slices.Contains(shownApart, member.Key) {
			others = append(others, member.Key+": "+strings.Join(strings.Fields(member.Inline()), " "))
		}
	}
	if len(others) > 0 {
		lines = append(lines, strings.Join(others, "; "))
	}
	const verification = "verify_command_required: %s; regression_test_required: %t; decision_record_required: %t"
	return append(lines,
		fmt.Sprintf(verification, c.Settings.VerifyCommand, c.Settings.RegressionTest, c.Settings.DecisionRecord),
		"checkpoint_interval: "+c.writtenInterval(),
	)
}

func (c *Context) writtenInterval() string {
	return strings.NewReplacer("h0m0s", "h", "m0s", "m").Replace(c.Settings.CheckpointInterval.String())
}

func (c *Context) documentsSection(query BriefQuery) (gathered, error) {
	var lines []string
	for _, entry := range c.Task.Scope {
		context, err := layer.ContextOf(c.View, c.View.Abs(entry), layer.Reader{Provider: query.Provider})
		if _, refused := errors.AsType[*checks.Refusal](err); refused {
			return gathered{invalid: "the context tree is broken; `brainwatch --once` says where"}, nil
		}
		// Any other error is that of an entry outside the layer, to which no document applies.
		var named []string
		for _, document := range context.Documents {
			named = append(named, document.ID+" ("+document.Path+")")
		}
		if len(named) > 0 {
			lines = append(lines, "- "+entry+": "+strings.Join(named, ", "))
		}
	}
	return sectionOf(lines...), nil
}

// limited makes a list that stops at max_list_items.
func (c *Context) limited(items []string, seeAll string) []string {
	var lines []string
	for _, item := range items[:min(len(items), c.Settings.MaxListItems)] {
		lines = append(lines, "- "+item)
	}
	if more := len(items) - len(lines); more > 0 {
		lines = append(lines, fmt.Sprintf("And %d more; see `brainwatch task %s`.", more, seeAll))
	}
	return lines
}

func (c *Context) questionLines() []string {
	var items []string
	for _, question := range c.OpenQuestions() {
		items = append(items, fmt.Sprintf("%s (%s, %s)", question.Text, question.TaskID, question.Date))
	}
	return c.limited(items, "questions")
}

func (c *Context) decisionLines(ofAllTasks bool) []string {
	var newest []state.Decision
	if ofAllTasks {
		newest = c.Decisions("")
	} else if c.Task != nil {
		newest = c.Decisions(c.Task.ID)
	}
	var lines []string
	for _, decision := range newest[:min(len(newest), c.Settings.RecentDecisions)] {
		lines = append(lines, fmt.Sprintf("- %s (%s, %s)", decision.Title, decision.TaskID, decision.Date))
		for _, detail := range [][2]string{
			{"Why", decision.Why}, {"Rejected", decision.Rejected}, {"Superseded by", decision.SupersededBy},
		} {
			if detail[1] != "" {
				lines = append(lines, "  "+detail[0]+": "+detail[1])
			}
		}
	}
	return lines
}

func (c *Context) briefedHandover() *Resolved {
	if c.Task != nil {
		if own := c.Handover(c.Task.ID); own != nil {
			return own
		}
	}
	return c.Handover("")
}

func (c *Context) recordSection(record *Resolved) gathered {
	if record == nil {
		return gathered{}
	}
	age := dates.Age(c.View.Now(), record.CreatedAt)
	head := fmt.Sprintf("%s\nTask: %s; age: %s; state: %s", record.Path, record.TaskID, age, record.State)
	section := sectionOf(head, "", record.Body)
	section.stub = head
	return section
}

func (c *Context) filesSection() (gathered, error) {
	files, err := c.Inside()
	return sectionOf(c.limited(files, "check --format json")...), err
}

func (c *Context) historyLines() []string {
	events := layer.Events(c.View)
	unshown := strings.Fields("ts event head branch by inputs_hash scope_hash policy_sha256 contract")
	var lines []string
	for _, event := range events[max(0, len(events)-c.Settings.Context.HistoryDepth):] {
		line := "- " + event.TS + " " + event.Name
		for _, field := range event.Fields() {
			if field.Text != "" && !slices.Contains(unshown, field.Key) {
				line += "; " + field.Key + ": " + field.Text
			}
		}
		lines = append(lines, strings.Join(strings.Fields(line), " "))
	}
	return lines
}

func (c *Context) promptSection(query BriefQuery) (gathered, error) {
	if query.Prompt == "" {
		return gathered{}, nil
	}
	body, err := c.promptBody(query.Prompt)
	if err != nil {
		return gathered{}, err
	}
	if strings.Contains(body, "{{CONTEXT}}") {
		return gathered{invalid: "it holds {{CONTEXT}}, which is this brief; use `brainwatch task prompt`"}, nil
	}
	text, err := c.fillPrompt(body)
	return sectionOf(text), err
}
