package vault

import (
	"maps"
	"slices"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model/front"
	"brainwatch/model/vault"
)

var dateKeys = []string{"created", "opened", "closed", "retired", "submitted", "established"}

func listKeys() []string { return append([]string{"tags", "participants"}, vault.EdgeKinds...) }

func knownKeys() []string {
	return slices.Concat([]string{"id", "type", "status", "author", "title", "version"}, dateKeys, listKeys())
}

func set(change *checks.Draft, artifact checks.Artifact, values checks.Values) error {
	document, _ := checks.Get[*vault.Document](change.View(), artifact.Path)
	if document.Fault != nil {
		return checks.Refuse("%s has no frontmatter that can be edited", document.Path)
	}
	var steps []fields.Step
	others := maps.Clone(values)
	for _, key := range dateKeys {
		if values[key] != "" {
			steps = append(steps, fields.SetDate(key, values[key]))
			delete(others, key)
		}
	}
	steps = append(steps, fields.Assign(document.Front, others, listKeys()...)...)
	return fields.Edit(change, front.Markdown, document.Path, steps...)
}
