package brain

import (
	"slices"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model/brain"
)

var evidencePrompts = map[status]string{
	specified: "Which impl-spec? Give its id or path.",
	building:  "Which active thread builds it?",
	built:     "In which commit or pull request was it built?",
}

func leafInputs(leaf *brain.Document, to status) []checks.Input {
	if to == superseded {
		const prompt = "Which leaf replaces it? Give its id or path."
		return []checks.Input{{Name: checks.SuccessorInput, Prompt: prompt, Required: leaf.Text("superseded_by") == ""}}
	}
	if key := evidenceKeys[to]; key != "" && leaf.Text(key) == "" {
		return []checks.Input{{Name: key, Prompt: evidencePrompts[to], Required: true}}
	}
	return nil
}

func transitionLeaf(change *checks.Draft, leaf *brain.Document, to status, values checks.Values) error {
	view := change.View()
	steps := []fields.Step{fields.Set("status", string(to))}
	if to == hardening {
		steps = append(steps, fields.Set(returnKey, leaf.Status.Text))
	} else if statusOf(leaf) == hardening {
		steps = append(steps, fields.Remove(returnKey))
	}
	if successor := values[checks.SuccessorInput]; to == superseded && successor != "" {
		steps = append(steps, fields.Set("superseded_by", successor))
	}
	if err := edit(change, leaf, append(steps, assign(leaf.Front, fields.Extra(values))...)...); err != nil {
		return err
	}
	spec := specOf(view, leaf)
	if to == superseded && spec != nil && (statusOf(spec) == draft || statusOf(spec) == building) {
		return edit(change, spec, fields.Set("status", string(stale)))
	}
	return nil
}

// follower is the leaf that moves along when its impl-spec takes a status, or nil.
func follower(view checks.View, spec *brain.Document, to status) *brain.Document {
	leaf := referred(view, spec, spec.Text("source_leaf"), brain.Leaf)
	if leaf == nil || leaf.Kind != brain.Leaf || !slices.Contains(buildChain, statusOf(leaf)) {
		return nil
	}
	if leafFor[to] == "" || leafFor[to] == statusOf(leaf) {
		return nil
	}
	if named := specOf(view, leaf); named != nil && named != spec {
		return nil
	}
	return leaf
}

func transitionSpec(change *checks.Draft, spec *brain.Document, to status, values checks.Values) error {
	leaf, own := follower(change.View(), spec, to), fields.Extra(values)
	if leaf != nil {
		steps := []fields.Step{fields.Set("status", string(leafFor[to]))}
		if to != stale && leaf.Text("impl_spec") == "" {
			steps = append(steps, fields.Set("impl_spec", spec.Path))
		}
		if key := evidenceKeys[leafFor[to]]; own[key] != "" {
			steps = append(steps, fields.Set(key, own[key]))
			delete(own, key)
		}
		if err := edit(change, leaf, steps...); err != nil {
			return err
		}
	}
	return edit(change, spec, append(assign(spec.Front, own), fields.Set("status", string(to)))...)
}
