package layer

import (
	"strings"

	"brainwatch/model/front"
	"brainwatch/model/layer"
)

// A shape is the keys of one map. Those that are only known serve to tell a slip from a key of a newer version.
type shape struct {
	required []string
	known    []string
	// sets lists the values that a key may have.
	sets map[string][]string
	// nested is the shape of the map at a key, or of each entry of its list.
	nested map[string]shape
}

var words = strings.Fields

// EvidenceTypes are the values of an evidence entry's type.
var EvidenceTypes = words("test build ci artifact manual")

var priorities = words("p0 p1 p2 p3")

const planKeys = "slug priority depends_on scope non_scope acceptance_criteria validation evidence_required evidence " +
	"cancelled created_at updated_at current_state desired_state owner status "

var evidenceShape = map[string]shape{"evidence": {
	known: words("covers type command result artifact url commit recorded_at"),
	sets:  map[string][]string{"type": EvidenceTypes},
}}

var shapes = map[layer.Kind]shape{
	layer.Manifest: {
		known: words("schema repo local sections context"),
		sets:  map[string][]string{"schema": {"ai-repository/v1"}},
		nested: map[string]shape{
			"repo":     {known: words("path")},
			"local":    {known: words("path tracked implicit_context")},
			"context":  {known: words("documents")},
			"sections": {known: words("policy scope profiles rules prompts skills workflows knowledge adrs project")},
		},
	},
	layer.Policy: {
		required: words("version"),
		known:    words("context profiles projections enforcement verification checkpoint handover ledger session"),
		sets:     map[string][]string{"version": {"1"}},
		nested: map[string]shape{
			"context":  {known: words("always_loaded_budget_lines")},
			"profiles": {known: words("default")},
			"projections": {
				required: words("target"), known: words("provider mode always_loaded"),
				sets: map[string][]string{"mode": words("file region")},
			},
			"enforcement": {known: words("name path args wired_by")},
		},
	},
	layer.Profile: {
		required: words("name"), known: words("description capability"),
		sets: map[string][]string{"capability": words("fast standard strong strongest")},
	},
	layer.Rule: {
		required: words("id version title statement status class"), known: words("kind description depends_on tags"),
		sets: map[string][]string{"status": words("active deprecated"), "class": words("blocking advisory")},
	},
	layer.Decision: {
		required: words("schema id title status date"),
		known:    words("kind tags supersedes superseded_by related provenance"),
		sets:     map[string][]string{"schema": {"adr/v1"}, "status": words("proposed accepted superseded rejected")},
	},
	layer.Skill: {
		required: words("schema id version title description status"), known: words("tags related inputs outputs"),
		sets: map[string][]string{"schema": {"skill/v1"}, "status": words("draft active deprecated")},
	},
	layer.VendorManifest: {
		nested: map[string]shape{"rules": {required: words("file sha256"), known: words("id version")}},
	},
	layer.Prompt:  {required: words("name description")},
	layer.Project: {sets: map[string][]string{"schema_version": {"1"}}},
	layer.Issue: {
		required: words("id milestone title"),
		known: words(planKeys + "profile parallel_safe risk objective why completion serves unsealed_stamps " +
			"started_at verified_at completed_at started_event verified_event completed_event"),
		sets: map[string][]string{"priority": priorities}, nested: evidenceShape,
	},
	layer.Milestone: {
		required: words("id title"),
		known:    words(planKeys + "order superseded_by problem outcome claims risks version"),
		nested:   evidenceShape,
	},
	layer.Context: {
		required: words("schema id kind title description status scope providers composition order"),
		known:    words("paths audience supersedes tracks children"),
		sets: map[string][]string{
			"schema": {"context/v1"}, "kind": {"context"}, "status": words("active deprecated"),
			"scope": words("directory subtree explicit"), "composition": words("extend replace final"),
		},
		nested: map[string]shape{"children": {
			known: words("require_contract exempt"),
			sets:  map[string][]string{"require_contract": words("true false")},
		}},
	},
}

// eachMap visits a document's map, and those nested in it that have a shape. The
// line is where an absent key is reported.
func eachMap(of shape, value front.Value, line int, visit func(shape, front.Value, int)) {
	visit(of, value, line)
	for _, member := range value.Members() {
		if nested, ok := of.nested[member.Key]; ok {
			for _, entry := range member.List() {
				eachMap(nested, entry, entry.Line, visit)
			}
		}
	}
}
