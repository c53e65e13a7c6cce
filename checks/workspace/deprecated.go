package workspace

import (
	"brainwatch/checks"
	"brainwatch/checks/vault"
	"brainwatch/model"
)

// StarterNames are the arguments of Init.
//
// Deprecated: use Arguments.
func StarterNames() []string { return Arguments(checks.InitKind) }

// TemplateKinds are the arguments of New.
//
// Deprecated: use Arguments.
func TemplateKinds() []string { return Arguments(checks.NewKind) }

// Moves lists the statuses that an artifact may legally take next.
//
// Deprecated: use ActionsOn.
func (s *State) Moves(artifact checks.Artifact) []checks.Move {
	return movesOf(s.Result(artifact.Source, artifact.Root), artifact)
}

// Settable lists the keys that can be changed in an artifact beside its status.
//
// Deprecated: use ActionsOn.
func (s *State) Settable(artifact checks.Artifact) []checks.Input {
	var inputs []checks.Input
	for _, action := range s.ActionsOn(artifact) {
		if action.Kind == checks.SetKind {
			inputs = append(inputs, action.Inputs...)
		}
	}
	return inputs
}

// Text reads what an artifact says on the real disk.
//
// Deprecated: use State.Text.
func Text(artifact checks.Artifact) (string, error) {
	return (&State{Disk: model.RealDisk{}}).Text(artifact)
}

// NeedsYou starts each remark of a dream that repeats a line of its note.
//
// Deprecated: use [vault.NeedsYou].
const NeedsYou = vault.NeedsYou

// Dream applies the clean proposals of each vault and writes the day's note, as one Change.
//
// Deprecated: use RunOnSource with [vault.DreamKind].
func Dream(windows vault.Windows) Job {
	return Job{func(p *planner) error {
		if len(p.w.State().Views(vault.Name)) == 0 {
			return nil
		}
		return RunOnSource(vault.Name, vault.DreamKind, windows.Values()).run(p)
	}}
}

// PrepareDreamCommit is PrepareCommit for today's dreams.
//
// Deprecated: use PrepareCommit with [vault.DreamCommit].
func (w *Workspace) PrepareDreamCommit() (commit func() (committed bool, err error), err error) {
	return w.PrepareCommit(vault.DreamKind, vault.DreamCommit)
}

// Hazard is the former name of PartialCheckout.
//
// Deprecated: use PartialCheckout.
func (s *State) Hazard() string { return s.PartialCheckout() }
