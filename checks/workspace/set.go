package workspace

import (
	"maps"
	"slices"
	"strings"

	"brainwatch/checks"
)

// Set gives keys of an artifact new values. An empty value removes its key.
func Set(ref checks.Ref, values checks.Values) Job {
	return Act(ref.Source, ref.Root, checks.SetAction(ref), values)
}

// Set drafts new values for keys of an artifact.
func (w work) Set(ref checks.Ref, values checks.Values) error {
	at, artifact, err := w.artifact(ref)
	switch _, setsStatus := values["status"]; {
	case err != nil:
		return err
	case setsStatus:
		const why = "a status changes only through its pre-flight: use `brainwatch transition %s STATUS`"
		return checks.Refuse(why, artifact.ID)
	case at.source.Set == nil:
		return checks.Refuse("this %s has no keys that can be set", artifact.Type)
	}
	if err := w.vetKeys(at.source, values); err != nil {
		return err
	}
	var pairs []string
	for _, key := range slices.Sorted(maps.Keys(values)) {
		pairs = append(pairs, key+"="+values[key])
	}
	w.summarize(artifact.ID + ": " + strings.Join(pairs, " "))
	return w.setKeys(at, artifact, values)
}
