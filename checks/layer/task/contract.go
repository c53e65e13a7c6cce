package task

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/layer"
	"brainwatch/model/layer/state"
)

// Verdict is the result of one line of the finish contract.
type Verdict string

// The verdicts.
const (
	Passed  Verdict = "pass"
	Failed  Verdict = "fail"
	Skipped Verdict = "skipped"
)

// A ContractLine is one condition for finishing a task, judged.
type ContractLine struct {
	Name    string  `json:"name"`
	Result  Verdict `json:"result"`
	Message string  `json:"message"`

	// rule is the full id of the layer's rule, and empty for a key that cannot be judged.
	rule   string
	remark string
}

// A Contract has every line, whichever fail.
type Contract []ContractLine

// Failures returns the lines that refuse the finish.
func (c Contract) Failures() Contract {
	return slices.DeleteFunc(slices.Clone(c), func(line ContractLine) bool { return line.Result != Failed })
}

func verdictf(result Verdict, format string, args ...any) ContractLine {
	return ContractLine{Result: result, Message: fmt.Sprintf(format, args...)}
}

// A clause is one line of the contract, before it is judged.
type clause struct {
	// key is what verification.finish_requires must list for the clause to apply, if anything.
	name, key, rule string
	completedOnly   bool
	judge           func(c *Context, finish *Finish) ContractLine
}

const verificationKey = "verification_ran"

var clauses = []clause{
	{name: "state", key: "state_updated", rule: "state-consistency", judge: judgeState},
	{name: "scope", key: "scope_respected", rule: "scope-integrity", judge: judgeScope},
	{name: "blockers", key: "no_open_blockers", rule: "blocker-resolution", judge: judgeBlockers},
	{name: "verification", key: verificationKey, rule: "verification-integrity", completedOnly: true, judge: judgeRun},
	{name: "note", key: "note_present", rule: "note-integrity", judge: judgeNote},
	{name: "profile", rule: "profile-requirements", completedOnly: true, judge: judgeProfile},
	{name: "obligations", rule: "obligation-closure", completedOnly: true, judge: judgeObligations},
}

// Contract judges a finish without a note or a verify command, and runs nothing. The error says why there can be
// no finish at all.
func (c *Context) Contract(outcome state.Outcome) (Contract, error) {
	return c.judgeContract(&Finish{Outcome: outcome})
}

// mayFinish is what must hold before the contract can be judged.
func (c *Context) mayFinish() error {
	if err := c.needSettings(); err != nil {
		return err
	}
	if err := c.needActive(); err != nil {
		return err
	}
	_, err := c.Touched()
	return err
}

func (c *Context) judgeContract(finish *Finish) (Contract, error) {
	if err := c.mayFinish(); err != nil {
		return nil, err
	}
	var contract Contract
	judged := []string{"obligations_met"}
	for _, clause := range clauses {
		line := c.judgeClause(clause, finish)
		line.Name, line.rule = clause.name, "majordomus."+clause.rule
		if line.Result == Failed && c.isAdvisory(line.rule) {
			line.Result, line.Message = Passed, line.rule+" is advisory here: "+line.Message
			line.remark = line.Message
		}
		contract, judged = append(contract, line), append(judged, clause.key)
	}
	for _, key := range c.Settings.FinishRequires {
		if slices.Contains(judged, key) {
			continue
		}
		line := verdictf(Failed, "verification.finish_requires lists it, and brainwatch cannot judge it")
		if finish.Outcome != state.Completed {
			line = onlyForCompleted
		}
		line.Name = key
		contract, judged = append(contract, line), append(judged, key)
	}
	return contract, nil
}

var onlyForCompleted = verdictf(Skipped, "only for the outcome completed")

func (c *Context) judgeClause(clause clause, finish *Finish) ContractLine {
	switch {
	case clause.key != "" && !slices.Contains(c.Settings.FinishRequires, clause.key):
		return verdictf(Skipped, "verification.finish_requires does not list %s", clause.key)
	case clause.completedOnly && finish.Outcome != state.Completed:
		return onlyForCompleted
	}
	return clause.judge(c, finish)
}

// isAdvisory reports whether the layer has a rule, and no version of it in force that blocks.
func (c *Context) isAdvisory(id string) bool {
	versions := checks.Find[*layer.Document](c.View, model.Key{Space: string(layer.Rule), Name: id})
	isDeprecated := func(rule *layer.Document) bool { return rule.Text("status") == "deprecated" }
	versions = slices.DeleteFunc(versions, isDeprecated)
	blocks := func(rule *layer.Document) bool { return rule.Text("class") != "advisory" }
	return len(versions) > 0 && !slices.ContainsFunc(versions, blocks)
}

func judgeState(c *Context, _ *Finish) ContractLine {
	if findings := c.run(stateConsistent); len(findings) > 0 {
		return verdictf(Failed, "%s (%s)", findings[0].Message, c.State())
	}
	return verdictf(Passed, "the checkout continues the task (%s)", c.State())
}

func judgeScope(c *Context, finish *Finish) ContractLine {
	outside, _ := c.Outside() // mayFinish has returned the error
	strays := "touched outside the scope: " + strings.Join(outside, ", ")
	switch {
	case finish.Outcome != state.Completed:
		line := onlyForCompleted
		if len(outside) > 0 {
			line.remark = strays
		}
		return line
	case len(outside) > 0:
		return verdictf(Failed, "touched outside the scope: %s", checks.Some(outside))
	}
	return verdictf(Passed, "nothing outside the scope is touched")
}

func judgeBlockers(c *Context, finish *Finish) ContractLine {
	var faults, open []string
	if questions, found := checks.Get[*layer.Document](c.View, c.QuestionsPath()); found {
		if questions.Fault != nil {
			faults = append(faults, questions.Path+": "+questions.Fault.Message)
		}
		for _, flaw := range questions.Flaws {
			faults = append(faults, fmt.Sprintf("%s:%d: %s", questions.Path, flaw.Line, flaw.Message))
		}
	}
	for _, question := range c.OpenQuestions() {
		open = append(open, question.Text)
	}
	if len(open) > 0 && finish.Outcome == state.Completed {
		faults = append(faults, "unresolved: "+checks.Some(open))
	}
	switch {
	case len(faults) > 0:
		return verdictf(Failed, "%s", strings.Join(faults, "; "))
	case len(open) > 0:
		return verdictf(Passed, "%s left open, which this outcome allows", checks.Count(len(open), "question"))
	}
	return verdictf(Passed, "no question is unresolved")
}

// noteSections are those that the contract wants in the note for an outcome.
func (c *Context) noteSections(outcome state.Outcome) []string {
	switch outcome {
	case state.Completed:
		return c.Settings.RequiredSections
	case state.Partial, state.Blocked:
		return []string{"Next Action"}
	}
	return []string{"Reason"}
}

func judgeNote(c *Context, finish *Finish) ContractLine {
	sections := c.noteSections(finish.Outcome)
	note := finish.Note
	if note == nil {
		note = c.handoverAsNote()
	}
	switch {
	case note == nil:
		return verdictf(Failed, "the task has no handover, so it needs --note with the sections %q", sections)
	case note.Absent:
		return verdictf(Failed, "%s does not exist", note.Name)
	}
	if missing := state.MissingSections(note.Text, sections); len(missing) > 0 {
		return verdictf(Failed, "%s has nothing under # %s", note.Name, strings.Join(missing, ", # "))
	}
	return verdictf(Passed, "%s has every section", note.Name)
}

func (c *Context) handoverAsNote() *Note {
	for _, handover := range c.Handovers() {
		if handover.TaskID == c.Task.ID {
			return &Note{Name: "the handover " + path.Base(handover.Path), Text: handover.Body}
		}
	}
	return nil
}

var testPath = regexp.MustCompile(`(?i)(^|/)(tests?|specs?)([/_.]|$)|[_.](test|spec)\.`)

func judgeProfile(c *Context, _ *Finish) ContractLine {
	touched, _ := c.Touched() // mayFinish has returned the error
	var lacks []string
	if c.Settings.DecisionRecord && len(c.Decisions(c.Task.ID)) == 0 {
		lacks = append(lacks, "a decision of this task (`brainwatch task decide`)")
	}
	if c.Settings.RegressionTest && !slices.ContainsFunc(touched, testPath.MatchString) {
		lacks = append(lacks, "a touched test file")
	}
	switch {
	case len(lacks) > 0:
		return verdictf(Failed, "the profile %s requires %s", c.Task.Profile, strings.Join(lacks, " and "))
	case c.Settings.DecisionRecord || c.Settings.RegressionTest:
		return verdictf(Passed, "the task has what the profile %s requires", c.Task.Profile)
	}
	return verdictf(Skipped, "the profile %s requires no decision and no test", c.Task.Profile)
}

func judgeObligations(c *Context, _ *Finish) ContractLine {
	var unmet []string
	for _, obligation := range c.Obligations() {
		if obligation.State != Met {
			unmet = append(unmet, obligation.String())
		}
	}
	switch {
	case len(unmet) > 0:
		return verdictf(Failed, "%s", strings.Join(unmet, "; "))
	case len(c.Task.Requires) > 0:
		return verdictf(Passed, "met: %s", strings.Join(c.Task.Requires, ", "))
	}
	return verdictf(Skipped, "the task has no obligation")
}
