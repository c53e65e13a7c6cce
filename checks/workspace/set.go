package workspace

import (
	"maps"
	"slices"
	"strings"

	"brainwatch/checks"
)

// Set gives keys of an artifact new values. An empty value removes its key.
// A key that ends in checks.AddSign or checks.RemoveSign gains or loses entries.
func Set(ref checks.Ref, values checks.Values) Job {
	return Act(ref.Source, ref.Root, checks.SetAction(ref), values)
}

// AgentSet is Set, but refuses a sealed artifact, whose seal it could lift and whose text its diff would show.
func AgentSet(ref checks.Ref, values checks.Values) Job {
	return Job{func(p *planner) error {
		if _, artifact, err := p.artifact(ref); err == nil && artifact.Sealed {
			return checks.Refuse("%s is sealed, and only its author may change it", artifact.ID)
		}
		return Set(ref, values).run(p)
	}}
}

// Set drafts new values for keys of an artifact.
func (w work) Set(ref checks.Ref, values checks.Values) error {
	at, artifact, err := w.artifact(ref)
	keys, pairs := checks.Values{}, []string{}
	for _, signed := range slices.Sorted(maps.Keys(values)) {
		key, sign := checks.CutSign(signed)
		keys[key] += values[signed]
		if sign == "" {
			pairs = append(pairs, key+"="+values[key])
			continue
		}
		for _, entry := range values.Entries(signed) {
			pairs = append(pairs, signed+"="+entry)
		}
	}
	switch _, setsStatus := keys["status"]; {
	case err != nil:
		return err
	case setsStatus:
		const why = "a status changes only through its pre-flight: use `brainwatch transition %s STATUS`"
		return checks.Refuse(why, artifact.ID)
	case at.source.Set == nil:
		return checks.Refuse("this %s has no keys that can be set", artifact.Type)
	}
	if err := w.vetKeys(at.source, keys); err != nil {
		return err
	}
	w.summarize(artifact.ID + ": " + strings.Join(pairs, " "))
	return w.setKeys(at, artifact, values)
}
