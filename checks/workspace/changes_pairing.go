package workspace

import (
	"cmp"
	"slices"
	"strings"

	"brainwatch/checks"
)

// A trait is something that an artifact keeps through a change. The zero value matches nothing.
type trait struct{ source, name, detail string }

// pairArtifacts matches the two sides by what is surest first: the place, through git's renames;
// then the id, for a file that was moved and rewritten; then what a record states, for a renamed one.
func (c *Comparison) pairArtifacts() []artifactPair {
	renames := c.renames()
	byPlace := func(a *checks.Artifact) trait { return trait{a.Source, a.Abs(), a.Anchor} }
	byNewPlace := func(a *checks.Artifact) trait {
		return trait{a.Source, cmp.Or(renames[a.Abs()], a.Abs()), a.Anchor}
	}
	byID := func(a *checks.Artifact) trait { return trait{a.Source, a.ID, a.Type} }
	byStatement := func(a *checks.Artifact) trait {
		return trait{a.Source, strings.Join(strings.Fields(a.Statement), " "), a.Type}
	}
	sides := pairing{before: listedArtifacts(c.Before), after: listedArtifacts(c.After)}
	sides.match(byNewPlace, byPlace)
	sides.match(byID, byID)
	sides.match(byStatement, byStatement)
	for _, removed := range sides.before {
		sides.pairs = append(sides.pairs, artifactPair{before: removed})
	}
	for _, added := range sides.after {
		sides.pairs = append(sides.pairs, artifactPair{after: added})
	}
	return sides.pairs
}

func listedArtifacts(state *State) []*checks.Artifact {
	var listed []*checks.Artifact
	byParts := map[string]bool{}
	for _, source := range Sources() {
		byParts[source.Name] = source.ListedByParts
	}
	all := state.Artifacts()
	for i := range all {
		if !all[i].Incidental && (!byParts[all[i].Source] || all[i].Anchor != "") {
			listed = append(listed, &all[i])
		}
	}
	return listed
}

// A pairing holds the pairs that were made, and what is left of each side.
type pairing struct {
	pairs         []artifactPair
	before, after []*checks.Artifact
}

func (p *pairing) match(ofBefore, ofAfter func(*checks.Artifact) trait) {
	waiting := make(map[trait][]*checks.Artifact, len(p.after))
	for _, after := range p.after {
		if key := ofAfter(after); key.name != "" {
			waiting[key] = append(waiting[key], after)
		}
	}
	paired := map[*checks.Artifact]bool{}
	for _, before := range p.before {
		key := ofBefore(before)
		if alike := waiting[key]; len(alike) > 0 {
			p.pairs = append(p.pairs, artifactPair{before, alike[0]})
			paired[before], paired[alike[0]] = true, true
			waiting[key] = alike[1:]
		}
	}
	isPaired := func(artifact *checks.Artifact) bool { return paired[artifact] }
	p.before, p.after = slices.DeleteFunc(p.before, isPaired), slices.DeleteFunc(p.after, isPaired)
}
