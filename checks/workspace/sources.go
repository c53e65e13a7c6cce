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
