package task

import (
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model/layer/state"
)

// verifiedFinish is how a person completes a task that needs a verify command, which only a command line may give.
const verifiedFinish = "brainwatch task finish --outcome completed --verify-command COMMAND"

var verdictSigns = map[Verdict]checks.Tag{Passed: goodSign, Failed: badSign, Skipped: quietSign}

// contractFields lists the lines that fail first, since a small screen shows only a few.
func contractFields(contract Contract, err error) []checks.Field {
	if err != nil {
		return []checks.Field{fact(badSign.Text+" refused", err.Error())}
	}
	var fields []checks.Field
	for _, verdict := range []Verdict{Failed, Passed, Skipped} {
		for _, line := range contract {
			if line.Result == verdict {
				fields = append(fields, fact(verdictSigns[verdict].Text+" "+line.Name, line.Message))
			}
		}
	}
	return fields
}

func outcomeRows(view checks.View) []checks.Row {
	c, err := Load(view)
	if err != nil || !c.Active() {
		return nil
	}
	var rows []checks.Row
	for _, outcome := range state.FinishedOutcomes {
		rows = append(rows, c.outcomeRow(outcome))
	}
	return rows
}

// outcomeRow can be chosen unless a line fails that neither a note nor a verify command would mend.
func (c *Context) outcomeRow(outcome state.Outcome) checks.Row {
	contract, err := c.Contract(outcome)
	row := checks.Row{Key: string(outcome), Sign: goodSign, Title: string(outcome)}
	row.Fields = facts(contractFields(contract, err)...)
	var failing []string
	for _, line := range contract.Failures() {
		failing = append(failing, line.Name)
	}
	needsNote, needsCommand := slices.Contains(failing, "note"), slices.Contains(failing, "verification")
	failing = slices.DeleteFunc(failing, func(name string) bool { return name == "note" || name == "verification" })
	switch {
	case err != nil:
		row.Sign, row.Tags = badSign, []checks.Tag{{Text: "blocked", Tone: checks.Bad}}
	case len(failing) > 0:
		row.Sign, row.Tags = badSign, []checks.Tag{{Text: "fails: " + strings.Join(failing, ", "), Tone: checks.Bad}}
	case needsCommand:
		row.Sign, row.Tags = attentionSign, []checks.Tag{{Text: "in a shell", Tone: checks.Attention}}
		row.Command = verifiedFinish
		if needsNote {
			row.Command += " --note FILE"
		}
		row.Detail = saying("The dashboard runs no command. In a shell, run:", "```\n"+row.Command+"\n```")
	case needsNote:
		row.Tags = []checks.Tag{{Text: "asks: note", Tone: checks.Good}}
		row.Action = withVerb("go on", c.onThisTask(c.finishAs(outcome, true)))
	default:
		row.Tags = []checks.Tag{{Text: "allowed", Tone: checks.Good}}
		row.Action = withVerb("go on", c.onThisTask(c.finishAs(outcome, false)))
	}
	return row
}

func (c *Context) obligationRows() []checks.Row {
	if !c.Active() || len(c.Flaws()) > 0 {
		return nil
	}
	var rows []checks.Row
	for _, obligation := range c.Obligations() {
		sign := attentionSign
		if obligation.State == Met {
			sign = goodSign
		}
		row := checks.Row{
			Key: "obligation " + obligation.Name, Sign: sign, Title: obligation.Name, File: c.RecordPath(),
			Line: c.Task.LineOf("requires"), Tags: []checks.Tag{{Text: string(obligation.State), Tone: sign.Tone}},
			Fields: facts(fact(string(obligation.State), obligation.Reason)),
		}
		if !obligation.ByGit {
			form := c.evidenceForm().WithDefaults(checks.Values{coversInput: obligation.Name})
			row.Action = withVerb("give evidence", c.onThisTask(form))
		}
		rows = append(rows, row)
	}
	return withUniqueKeys(rows)
}
