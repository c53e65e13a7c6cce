package agent

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/vault"
	"brainwatch/checks/workspace"
)

// addVaultTools adds the tools of the original vault server, under its names and with its arguments.
func (s server) addVaultTools() {
	ask(s, "vault_search", "Find vault artifacts. With no filter at all, nothing matches.", inVault(vaultSearch))
	ask(s, "vault_edges", "List the edges of a vault artifact, outgoing ones first; or those that name a missing id.",
		inVault(vaultEdges))
	ask(s, "vault_check_transition", "Pre-flight a change of status: is it allowed, "+
		"and what blocks it or speaks against it? Writes nothing.", inVault(s.checkTransition))
	ask(s, "vault_reflect", "Report the vault's activity by scope and arc, and its gaps.", inVault(reflect))
	ask(s, "vault_reindex",
		"Read the vault again, and count its artifacts. No other tool needs this.", inVault(s.reindex))
}

func inVault[In, Out any](answer func(*workspace.State, In) (Out, error)) func(*workspace.State, In) (Out, error) {
	return func(state *workspace.State, in In) (out Out, err error) {
		state, err = need(state, vault.Name)
		if err != nil {
			return out, err
		}
		return answer(state, in)
	}
}

const queryHelp = `Write it like (retry OR "back off") NOT draft*, with other signs in quotes`

type vaultSearchArguments struct {
	Topic string `json:"topic,omitempty" jsonschema:"words, or an FTS5 query: OR, AND, NOT, quoted phrases, prefix*"`
	Filters
}

func vaultSearch(state *workspace.State, in vaultSearchArguments) (searchResult, error) {
	topic := strings.TrimSpace(in.Topic)
	if topic+in.Type+in.Status+in.Author == "" {
		return in.page(nil), nil
	}
	hits, err := state.SearchFullText(in.query(topic))
	if err != nil {
		return searchResult{}, fmt.Errorf("the topic is no valid query: %w. %s", err, queryHelp)
	}
	return in.page(hits), nil
}

func vaultEdges(state *workspace.State, in edgesArguments) (edgesResult, error) {
	if in.Limit == 0 {
		in.Limit = maxLimit // prompts for the original server do not page
	}
	found, unknown := edges(state, in)
	filter, badFilter := workspace.NewEdgeFilter(in.Kind, in.Direction)
	if unknown == nil || badFilter != nil {
		return found, unknown
	}
	spokes := danglingInto(state, in.ID)
	if len(spokes) == 0 {
		return found, unknown
	}
	return in.page(checks.Artifact{ID: in.ID}, slices.DeleteFunc(spokes, func(spoke workspace.Spoke) bool {
		return filter.Direction == checks.Outgoing || filter.Kind != "" && filter.Kind != spoke.Kind
	})), nil
}

// danglingInto lists the edges that name an id which no artifact has, by kind and id.
func danglingInto(state *workspace.State, id string) []workspace.Spoke {
	var spokes []workspace.Spoke
	for _, artifact := range state.Artifacts() {
		for _, edge := range state.Edges(artifact) {
			if edge.Neighbour == nil && edge.Target == id {
				incoming := checks.Edge{Kind: edge.Kind, Direction: checks.Incoming, Neighbour: &artifact}
				spokes = append(spokes, workspace.Spoke{Hub: checks.Artifact{ID: id}, Edge: incoming})
			}
		}
	}
	slices.SortStableFunc(spokes, func(a, b workspace.Spoke) int {
		return cmp.Or(strings.Compare(a.Kind, b.Kind), strings.Compare(a.NeighbourID(), b.NeighbourID()))
	})
	return spokes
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
	Recent      *int `json:"window_days,omitempty" jsonschema:"how many days back counts as recent; 30 by default"`
	StaleDesign *int `json:"min_days_stale_design,omitempty" jsonschema:"14 by default"`
	StaleArc    *int `json:"min_days_stale_arc,omitempty" jsonschema:"60 by default"`
}

func reflect(state *workspace.State, in reflectArguments) (vault.Reflection, error) {
	windows := vault.DefaultWindows
	windows.Recent = *cmp.Or(in.Recent, &windows.Recent)
	windows.StaleDesign = *cmp.Or(in.StaleDesign, &windows.StaleDesign)
	windows.StaleArc = *cmp.Or(in.StaleArc, &windows.StaleArc)
	return vault.Reflect(windows, state.Views(vault.Name)...), windows.Validate()
}

type reindexResult struct {
	Status        string `json:"status"`
	ArtifactCount int    `json:"artifact_count"`
}

func (s server) reindex(*workspace.State, struct{}) (reindexResult, error) {
	count, _ := s.workspace.Rescan().Only(vault.Name).Counts()
	return reindexResult{"rebuilt", count}, nil
}
