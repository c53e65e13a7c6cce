package agent

import (
	"slices"

	"brainwatch/checks/decisions"
	"brainwatch/checks/workspace"
)

type decisionsArguments struct {
	State string `json:"state,omitempty" jsonschema:"proposed, accepted, superseded, deprecated, rejected or other"`
	Paging
}

type decisionsResult struct {
	decisions.Listing
	Page
}

// decisionsList pages over the records, and keeps each log on every page.
func decisionsList(state *workspace.State, in decisionsArguments) (out decisionsResult, err error) {
	state, err = need(state, decisions.Name)
	if err != nil {
		return out, err
	}
	listing, err := decisions.List(state.Views(decisions.Name), in.State)
	type entry struct{ log, record int }
	var entries []entry
	for i, log := range listing.Logs {
		for j := range log.Records {
			entries = append(entries, entry{i, j})
		}
	}
	return paged(entries, in.Paging, func(shown []entry, page Page) decisionsResult {
		logs := slices.Clone(listing.Logs)
		for i := range logs {
			logs[i].Records = []decisions.ListedRecord{}
		}
		for _, at := range shown {
			logs[at.log].Records = append(logs[at.log].Records, listing.Logs[at.log].Records[at.record])
		}
		return decisionsResult{decisions.Listing{Logs: logs}, page}
	}), err
}
