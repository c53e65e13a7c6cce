package agent

import (
	"brainwatch/checks"
	"brainwatch/checks/vault"
	"brainwatch/checks/workspace"
)

// addVaultTools adds the tools of the original vault server, under its names and with its arguments.
func (s server) addVaultTools() {
	ask(s, "vault_search", "Find vault artifacts. With no filter at all, nothing matches.", inVault(vaultSearch))
	ask(s, "vault_edges", "List the edges of a vault artifact, outgoing ones first.", inVault(vaultEdges))
	ask(s, "vault_check_transition", "Pre-flight a change of status: is it allowed, and what blocks it or speaks against it? Writes nothing.", inVault(s.checkTransition))
	ask(s, "vault_reflect", "Report the vault's activity by scope and arc, and its gaps.", inVault(reflect))
	ask(s, "vault_reindex", "Read the vault again, and count its artifacts. No other tool needs this.", inVault(s.reindex))
}

func inVault[In, Out any](answer func(*workspace.State, In) (Out, error)) func(*workspace.State, In) (Out, error) {
	return func(state *workspace.State, in In) (out Out, err error) {
		if state, err = need(state, vault.Name); err != nil {
			return out, err
		}
		return answer(state, in)
	}
}

type vaultSearchArguments struct {
	Topic string `json:"topic,omitempty" jsonschema:"words that must all occur in the id, title, tags or body"`
	Filters
}

func vaultSearch(state *workspace.State, in vaultSearchArguments) (searchResult, error) {
	if in.Topic+in.Type+in.Status+in.Author == "" {
		state = state.Only("")
	}
	return search(state, searchArguments{in.Topic, in.Filters})
}

func vaultEdges(state *workspace.State, in edgesArguments) (edgesResult, error) {
	if in.Limit == 0 {
		in.Limit = maxLimit // prompts for the original server do not page
	}
	return edges(state, in)
}

type checkTransitionArguments struct {
	ID        string `json:"id"`
	NewStatus string `json:"new_status"`
}

func (s server) checkTransition(state *workspace.State, in checkTransitionArguments) (workspace.Check, error) {
	artifact, err := state.Resolve(in.ID)
	if err != nil {
		return workspace.Check{}, err
	}
	plan, err := s.workspace.Preview(workspace.Transition(artifact.Ref, checks.Request{To: in.NewStatus}))
	if len(plan.Checks) == 0 {
		return workspace.Check{}, err
	}
	return plan.Checks[0], nil
}

type reflectArguments struct {
	Recent      *int `json:"window_days,omitempty" jsonschema:"what is at most this many days old is recent; 30 by default"`
	StaleDesign *int `json:"min_days_stale_design,omitempty" jsonschema:"14 by default"`
	StaleArc    *int `json:"min_days_stale_arc,omitempty" jsonschema:"60 by default"`
}

func reflect(state *workspace.State, in reflectArguments) (vault.Reflection, error) {
	windows := vault.DefaultWindows
	for days, given := range map[*int]*int{&windows.Recent: in.Recent, &windows.StaleDesign: in.StaleDesign, &windows.StaleArc: in.StaleArc} {
		if given != nil {
			*days = *given
		}
	}
	return vault.Reflect(windows, state.Views(vault.Name)...), windows.Validate()
}

type reindexResult struct {
	ArtifactCount int `json:"artifact_count"`
}

func (s server) reindex(*workspace.State, struct{}) (reindexResult, error) {
	count, _ := s.workspace.Rescan().Only(vault.Name).Counts()
	return reindexResult{count}, nil
}
