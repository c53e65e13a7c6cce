package workspace

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"brainwatch/checks"
	"brainwatch/model"
)

// ContextSources names the sources that can say something about what governs a path.
func ContextSources() []string {
	var names []string
	for _, source := range Sources() {
		if source.Context != nil {
			names = append(names, source.Name)
		}
	}
	return names
}

// Context asks every source what governs a path of the workspace. No list of the answer is nil.
func (s *State) Context(query checks.ContextQuery) (checks.Context, error) {
	if !model.Within(s.Dir, query.Path) {
		resolved := withoutLinks(query.Path)
		if !model.Within(s.Dir, resolved) {
			return checks.Context{}, fmt.Errorf("%s lies outside the workspace %s", query.Path, s.Dir)
		}
		query.Path = resolved
	}
	all := checks.Context{
		Documents: []checks.ContextDocument{}, Excluded: []checks.ContextDocument{},
		Instructions: []checks.ContextInstruction{},
		Records:      []checks.ContextRecord{}, Decisions: []checks.ContextDecision{},
	}
	for _, source := range Sources() {
		if source.Context == nil {
			continue
		}
		part, err := source.Context(s.Views(source.Name), query)
		if err != nil {
			return checks.Context{}, err
		}
		all.Documents = append(all.Documents, part.Documents...)
		all.Excluded = append(all.Excluded, part.Excluded...)
		all.Instructions = append(all.Instructions, part.Instructions...)
		all.Records = append(all.Records, part.Records...)
		all.Decisions = append(all.Decisions, part.Decisions...)
	}
	slices.SortStableFunc(all.Records, func(a, b checks.ContextRecord) int { return cmp.Compare(a.ID, b.ID) })
	slices.SortStableFunc(all.Decisions, func(a, b checks.ContextDecision) int { return cmp.Compare(a.ID, b.ID) })
	return all, nil
}

// withoutLinks resolves as much of an absolute path as exists, since a client may know the workspace by a link to it.
func withoutLinks(abs string) string {
	if resolved, err := filepath.EvalSymlinks(abs); err == nil {
		return resolved
	}
	if parent := filepath.Dir(abs); parent != abs {
		return filepath.Join(withoutLinks(parent), filepath.Base(abs))
	}
	return abs
}
