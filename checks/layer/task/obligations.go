package task

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/layer"
	"brainwatch/model/layer/state"
)

// Standing says whether an obligation is met.
type Standing string

// The standings.
const (
	Met   Standing = "pass"
	Owed  Standing = "owed"
	Stale Standing = "stale"
)

// An Obligation is one entry of a task's requires, as it stands now.
type Obligation struct {
	Name  string
	State Standing
	// Reason says why it stands so.
	Reason string
	// ByGit is set where git alone decides, so that evidence changes nothing.
	ByGit bool
}

func (o Obligation) String() string {
	if o.State == Met {
		return o.Name + " is met: " + o.Reason
	}
	return fmt.Sprintf("%s is %s: %s", o.Name, o.State, o.Reason)
}

// Obligations judges what the task requires, in the record's order. It runs nothing but git, and fetches nothing.
func (c *Context) Obligations() []Obligation { return c.obligations() }

func (c *Context) judgeObligations() []Obligation {
	if c.Task == nil || len(c.Task.Requires) == 0 {
		return nil
	}
	evidence := c.lastEvidence()
	var obligations []Obligation
	for _, name := range c.Task.Requires {
		obligation, decided := c.decideByGit(name)
		if !decided {
			obligation = c.decideByEvidence(name, evidence)
		}
		obligations = append(obligations, obligation)
	}
	return obligations
}

// obligationStates is Obligations as a Summary has them.
func (c *Context) obligationStates() []ObligationState {
	states := []ObligationState{}
	for _, obligation := range c.Obligations() {
		states = append(states, ObligationState{Name: obligation.Name, State: string(obligation.State)})
	}
	return states
}

func (c *Context) decideByGit(name string) (obligation Obligation, decided bool) {
	var met bool
	var reason string
	switch name {
	case "commit":
		met, reason = c.isCommitted()
	case "push":
		if len(c.remotes()) == 0 {
			return Obligation{}, false
		}
		met, reason = c.isOnRemote("refs/remotes/", "any branch of a remote")
	case "target":
		target := c.targetRef()
		if target == "" {
			return Obligation{}, false
		}
		met, reason = c.isOnRemote(target, strings.TrimPrefix(target, "refs/remotes/"))
	default:
		return Obligation{}, false
	}
	obligation = Obligation{Name: name, State: Owed, Reason: reason, ByGit: true}
	if met {
		obligation.State = Met
	}
	return obligation, true
}

func (c *Context) isCommitted() (met bool, reason string) {
	changed, err := c.Status()
	changed = slices.DeleteFunc(slices.Clone(changed), func(file string) bool { return !c.Task.InScope(file) })
	switch head := c.Position().Head; {
	case err != nil:
		return false, err.Error()
	case len(changed) > 0:
		return false, "the scope has uncommitted changes in " + checks.Some(changed)
	case head == state.NoHead, head == c.Task.Head:
		return false, "there is no commit since the task began"
	}
	return true, "everything in the scope is committed"
}

// isOnRemote asks whether a ref that a pattern matches contains HEAD.
func (c *Context) isOnRemote(pattern, called string) (met bool, reason string) {
	head := c.Position().Head
	if head == state.NoHead {
		return false, "there is no commit yet"
	}
	ref, err := askGit(c.View, "for-each-ref", "--count=1", "--format=%(refname:lstrip=2)", "--contains", head, pattern)
	if err != nil {
		return false, err.Error()
	} else if ref == "" {
		return false, "HEAD is not on " + called + ", as of the last fetch or push"
	}
	return true, "HEAD is on " + ref
}

func (c *Context) remotes() []string {
	names, _ := askGit(c.View, "remote") // no answer, no remote
	return strings.Fields(names)
}

// targetRef is the default branch of the upstream's remote, or else of the first. It is "" where git knows none.
func (c *Context) targetRef() string {
	remotes := c.remotes()
	if len(remotes) == 0 {
		return ""
	}
	remote, _ := askGit(c.View, "config", "--get", "branch."+c.Position().Branch+".remote") // it may be unset
	if !slices.Contains(remotes, remote) {
		remote = remotes[0]
	}
	head := "refs/remotes/" + remote + "/HEAD"
	if target, err := askGit(c.View, "symbolic-ref", "--quiet", head); err == nil {
		return target
	}
	plain, _ := askGit(c.View, "for-each-ref", "--format=%(refname)", head) // no answer, no ref
	return plain
}

// lastEvidence maps each obligation to the task's last evidence for it.
func (c *Context) lastEvidence() map[string]state.Event {
	name := state.TaskEvidence{}.EventName()
	ledger, _ := c.View.Read(layer.LedgerPath(c.View)) // without a ledger there is no evidence
	last := map[string]state.Event{}
	for _, event := range state.EventsHolding(ledger, name) {
		if event.Name == name && event.TaskID == c.Task.ID {
			covers, _ := event.Text("covers")
			last[covers] = event
		}
	}
	return last
}

func (c *Context) decideByEvidence(name string, evidence map[string]state.Event) Obligation {
	event, recorded := evidence[name]
	if !recorded {
		return Obligation{Name: name, State: Owed, Reason: "no evidence is recorded"}
	}
	if err := c.vetEvidence(name, event); err != nil {
		return Obligation{Name: name, State: Stale, Reason: err.Error()}
	}
	return Obligation{Name: name, State: Met, Reason: "the evidence of " + event.TS + " still holds"}
}

// vetEvidence says why evidence no longer describes the checkout.
func (c *Context) vetEvidence(name string, event state.Event) error {
	if inputPathspecs[name] == nil {
		if head := c.Position().Head; event.Head != head {
			return fmt.Errorf("the evidence is for the commit %.12s, and HEAD is %.12s", event.Head, head)
		}
		return nil
	}
	if then, has := event.Text("scope_hash"); has {
		if now, err := scopeHash(c.View, c.Task.Scope); err != nil || now != then {
			return cmp.Or(err, errors.New("a file in the scope has changed since the evidence"))
		}
	}
	then, _ := event.Text("inputs_hash")
	if now, err := inputsHash(c.View, name); err != nil || now != then {
		return cmp.Or(err, errors.New("the tracked files that the evidence is about have changed"))
	}
	return nil
}

var obligationsMet = Rule{
	Rule: checks.Rule{
		Code:     "L-32",
		Severity: checks.Note,
		Summary:  "an obligation of the task is owed, or its evidence is stale",
		Why:      "The task cannot be completed until each is met for the files and the commit as they are then.",
		Repair: "Commit, push or merge where git decides. For any other, do the work and run " +
			"`brainwatch task evidence --covers NAME --command COMMAND`.",
		Example: checks.Example{
			File:  ".ai/local/state/ledger.jsonl",
			Wrong: `{"event":"task.evidence","head":"an earlier commit","covers":"deploy", …}`,
			Right: `{"event":"task.evidence","head":"the present commit","covers":"deploy", …}`,
		},
	},
	Judge: func(pass *checks.Pass, c *Context) {
		for _, obligation := range c.Obligations() {
			if obligation.State == Met {
				continue
			}
			line := c.obligationLine(obligation.Name)
			report := pass.ReportAt(c.RecordPath(), line, "%s", obligation).About(obligation.Name)
			if !obligation.ByGit {
				report.Hint("Run `brainwatch task evidence --covers %s --command COMMAND`.", obligation.Name)
			}
		}
	},
}

// obligationLine is the line of the record that requires an obligation.
func (c *Context) obligationLine(name string) int {
	for _, entry := range c.Task.Front.Get("requires").List() {
		if entry.Text == name {
			return entry.Line
		}
	}
	return c.Task.LineOf("requires")
}
