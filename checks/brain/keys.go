package brain

import (
	"maps"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model/dates"
	"brainwatch/model/front"
)

// listKeys are written as lists even with one entry, since other tools would read a text letter by letter.
var listKeys = strings.Fields(
	"assigned_to children promoted_at promoted_to related_projects soft_links tags tree_prs")

var knownKeys = slices.Concat(listKeys, strings.Fields(`
	id title kind created_at created_by owner primary_project project_title status last_modified_at last_modified_by
	maturity tree_domain tree_node_type review_requirement last_debate_round
	parked_at parked_by parked_reason unpark_trigger archived_at archived_by discard_reason
	node_type domain source_thread source_debate source_leaf artifact_kind
	impl_spec impl_thread built_in built_at superseded_by pre_hardening_status`))

// assign turns a person's key=value pairs into steps, in the forms that the original tool can read beside its own.
func assign(present front.Value, values checks.Values) []fields.Step {
	var steps []fields.Step
	for _, key := range slices.Sorted(maps.Keys(values)) {
		text := values[key]
		switch at, isTime := dates.Parse(text); {
		case key == "created_at" && isTime:
			steps = append(steps, fields.SetDate(key, dates.Format(at)))
		case text != "" && slices.Contains(listKeys, key):
			steps = append(steps, func(d front.Dialect, data []byte) ([]byte, error) {
				return d.SetList(data, key, fields.Split(text))
			})
		default:
			steps = append(steps, fields.Assign(present, checks.Values{key: text}, listKeys...)...)
		}
	}
	return steps
}
