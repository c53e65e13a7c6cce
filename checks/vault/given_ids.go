package vault

import (
	"maps"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model/dates"
	"brainwatch/model/vault"
)

// withFullIDs spells out the targets of edges that were given as a path, or without their date.
func withFullIDs(view checks.View, given checks.Values) checks.Values {
	values := maps.Clone(given)
	for _, kind := range vault.EdgeKinds {
		names := fields.Split(given[kind])
		ids := make([]string, len(names))
		for i, name := range names {
			ids[i] = fullID(view, name)
		}
		if !slices.Equal(ids, names) {
			values[kind] = strings.Join(ids, ", ")
		}
	}
	return values
}

// fullID is the id of the one artifact that a name can mean. Any other name stays, for the rules to judge.
func fullID(view checks.View, name string) string {
	namesNothing := name == "" || name == "none" || name == "null"
	if namesNothing || named(view, name) != nil || len(explorationsCalled(view, name)) > 0 {
		return name
	}
	var dated []string
	for _, document := range checks.All[*vault.Document](view) {
		day, fits := strings.CutSuffix(document.ID, "-"+name)
		if !fits {
			continue
		}
		if _, isDay := dates.Parse(day); isDay {
			dated = append(dated, document.ID)
		}
	}
	if len(dated) == 1 {
		return dated[0]
	}
	return idFor(view, name)
}
