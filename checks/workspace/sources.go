package workspace

import (
	"fmt"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/brain"
	"brainwatch/checks/contracts"
	"brainwatch/checks/decisions"
	"brainwatch/checks/instructions"
	"brainwatch/checks/kinds"
	"brainwatch/checks/layer"
	"brainwatch/checks/layer/task"
	"brainwatch/checks/review"
	"brainwatch/checks/vault"
)

// Sources is the one list of sources, in the order in which they are shown and claim files.
func Sources() []*checks.Source {
	return []*checks.Source{
		brain.Source(), vault.Source(), contracts.Source(), task.Supervise(layer.Source()), review.Source(),
		instructions.Source(), decisions.Source(), kinds.Source(),
	}
}

// A Scope narrows a report to a thread or a path.
type Scope = brain.Scope

// scopedSource is the source whose roots resolve a Scope.
const scopedSource = brain.Name

// SourceNames are the values of --source.
func SourceNames() []string {
	var names []string
	for _, source := range Sources() {
		names = append(names, source.Name)
	}
	return names
}

// selectSources returns the named sources, and the list up to the last of them. No name stands for all.
func selectSources(names []string) (selected, upToLast []*checks.Source, err error) {
	for _, name := range names {
		if known := SourceNames(); !slices.Contains(known, name) {
			return nil, nil, fmt.Errorf("no source is called %q; choose from %s", name, strings.Join(known, ", "))
		}
	}
	all := Sources()
	for i, source := range all {
		if len(names) == 0 || slices.Contains(names, source.Name) {
			selected = append(selected, source)
			upToLast = all[:i+1]
		}
	}
	return selected, upToLast, nil
}

// What follows joins a command of one source to the workspace. No other file of this package names a source.

// A Promotion says how a thread's staged leaves reach the tree.
type Promotion = brain.Promotion

// Promote moves the staged leaves of the thread of that name into the tree.
func (s *State) Promote(name string, promotion Promotion) (Job, error) {
	thread, err := s.resolveAs(brain.Name, "thread", name)
	return Act(thread.Source, thread.Root, brain.Promote(thread), promotion.Values()), err
}

// Finalize records that the pull request of the thread of that name was merged.
func (s *State) Finalize(name string, archive bool) (Job, error) {
	thread, err := s.resolveAs(brain.Name, "thread", name)
	return Act(thread.Source, thread.Root, brain.Finalize(thread), brain.Archiving(archive)), err
}

// DeclareKind adds to the configuration a kind that it infers from the files below dir, which is absolute or
// from the workspace. Its remarks say what it inferred, and how many findings that gives.
func DeclareKind(name, dir string) Job {
	values := checks.Values{kinds.NameInput: name, kinds.DirInput: dir}
	return declaring(kinds.Name, name, Run(checks.InitKind, kinds.InitArgument, values))
}

// A TaskReport is the findings about a layer's task, and the task, which is nil without a sound record.
type TaskReport struct {
	Report
	Task *task.Summary
}

// CheckTask judges the task of one of the state's layers. With all, the layer's other findings are there too.
func (s *State) CheckTask(current *task.Context, all bool) (TaskReport, error) {
	keep := func(finding checks.Finding) bool {
		isWanted := current.Concerns(finding) || all && finding.Root == current.View.Dir()
		return isWanted && !current.Repeats(finding)
	}
	ofTask := func() ([]checks.Finding, error) { return current.Findings() }
	report, err := s.reportOn(layer.Name, keep, ofTask)
	if err != nil {
		return TaskReport{}, err
	}
	summary, err := current.Summary()
	return TaskReport{Report: report, Task: summary}, err
}

// ReviewPrompt is all that a fresh agent needs to fill one stage of a review unit.
func (w *Workspace) ReviewPrompt(unit, stage string) (string, error) {
	implicated := func(base, end string) ([]checks.Implicated, error) {
		// The units count as a source, so that a repository without contracts can be compared too.
		return w.implicatedBetween(base, end, contracts.Name, review.Name)
	}
	return review.PromptFor(w.ReviewView(), unit, stage, implicated)
}

// ReviewView is View for the review units.
func (w *Workspace) ReviewView() checks.View { return w.View(review.Name, review.Root(w.Dir())) }

// ReviewJob is Act for the review units.
func (w *Workspace) ReviewJob(action checks.Action, values checks.Values) Job {
	return Act(review.Name, review.Root(w.Dir()), action, values)
}

// Record is review.Record.Submit with Apply, or for a dry run a preview of the record's action.
func (w *Workspace) Record(record *review.Record, dryRun bool) (Plan, error) {
	if dryRun {
		return w.Preview(w.ReviewJob(record.Action(), nil))
	}
	var plans []Plan
	err := record.Submit(func(action checks.Action) error {
		plan, err := w.Apply(w.ReviewJob(action, nil))
		plans = append(plans, plan)
		return err
	})
	return plans[0], err
}
