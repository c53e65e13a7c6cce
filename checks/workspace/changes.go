package workspace

import (
	"cmp"
	"slices"
	"strings"

	"brainwatch/checks"
)

// Changes is what an edit, a commit or a pull request did to the memory.
type Changes struct {
	// Base is the hash of the commit that was compared, and "" before the first one.
	Base          string
	Before, After *State
	// Weakened and Artifacts are by path, and then by id.
	Weakened  []checks.Weakening
	Artifacts []ArtifactChange
	// New are findings of After, and Resolved findings of Before.
	New, Resolved []checks.Finding
	// Implicated is strongest first.
	Implicated []checks.Implicated
}

// Changes judges the comparison. It reads the files that differ.
func (c *Comparison) Changes() Changes {
	return Changes{
		Base: c.Base, Before: c.Before, After: c.After,
		Weakened: c.weakened(), Artifacts: c.changedArtifacts(),
		New: c.New(), Resolved: c.Resolved(), Implicated: c.Implicated(),
	}
}

// AtLeast leaves out the findings that are milder than severity.
func (c Changes) AtLeast(severity checks.Severity) Changes {
	c.New = AtLeast(severity, c.New)
	c.Resolved = AtLeast(severity, c.Resolved)
	return c
}

// Empty reports whether there is nothing to say.
func (c Changes) Empty() bool {
	return len(c.Weakened)+len(c.Artifacts)+len(c.New)+len(c.Resolved)+len(c.Implicated) == 0
}

// Passes reports whether the change allows an exit status of 0.
func (c Changes) Passes(failOnWeakened bool) bool {
	isError := func(finding checks.Finding) bool { return finding.Severity == checks.Error }
	return !slices.ContainsFunc(c.New, isError) && (len(c.Weakened) == 0 || !failOnWeakened)
}

func (c *Comparison) weakened() []checks.Weakening {
	all := c.silenced()
	for _, source := range c.sources {
		if source.Weakened != nil {
			all = append(all, source.Weakened(c.Diff(source.Name))...)
		}
	}
	idOf := func(weakening checks.Weakening) string { return *cmp.Or(weakening.ID, new("")) }
	slices.SortStableFunc(all, func(a, b checks.Weakening) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), strings.Compare(idOf(a), idOf(b)), cmp.Compare(a.Rule, b.Rule))
	})
	return all
}

// renames gives the new absolute path of each renamed file, by its old one.
func (c *Comparison) renames() map[string]string {
	renames := map[string]string{}
	for _, file := range c.Files {
		if file.From != "" && file.To != "" && file.From != file.To {
			renames[file.From] = file.To
		}
	}
	return renames
}
