package workspace

import (
	"cmp"
	"path/filepath"
	"slices"

	"brainwatch/checks"
)

// match pairs the findings of the two sides by identity, and returns those that are left over. Where several share
// one identity, the most alike are paired first, so that the one that is called new is the one that was written.
func (c *Comparison) match() (added, resolved []checks.Finding) {
	renamed := c.renamed()
	type likeness struct {
		checks.Identity
		message string
		line    int
	}
	added, resolved = slices.Clone(c.After.Findings()), slices.Clone(c.Before.Findings())
	for _, alike := range []func(f checks.Finding) likeness{
		func(f checks.Finding) likeness { return likeness{f.Identity(), f.Message, f.Line} },
		func(f checks.Finding) likeness { return likeness{Identity: f.Identity(), message: f.Message} },
		func(f checks.Finding) likeness { return likeness{Identity: f.Identity()} },
	} {
		carried := func(f checks.Finding) likeness {
			key := alike(f)
			key.Path = renamed(key.Path)
			return key
		}
		earlier, later := countBy(resolved, carried), countBy(added, alike)
		added, resolved = beyond(added, alike, earlier), beyond(resolved, carried, later)
	}
	return added, resolved
}

func countBy[K comparable](findings []checks.Finding, key func(checks.Finding) K) map[K]int {
	counts := make(map[K]int, len(findings))
	for _, finding := range findings {
		counts[key(finding)]++
	}
	return counts
}

// beyond drops, in place, as many findings of each key as counts has. It uses counts up.
func beyond[K comparable](findings []checks.Finding, key func(checks.Finding) K, counts map[K]int) []checks.Finding {
	return slices.DeleteFunc(findings, func(finding checks.Finding) bool {
		k := key(finding)
		counts[k]--
		return counts[k] >= 0
	})
}

// renamed returns where each path of the earlier side is on the later one. Git knows only files, so a directory
// that is gone went where a file of it went.
func (c *Comparison) renamed() func(path string) string {
	moves := map[string]string{}
	for _, file := range c.Files {
		from, to := file.From, file.To
		if from == "" || to == "" || from == to {
			continue
		}
		moves[from] = to
		for {
			from, to = filepath.Dir(from), filepath.Dir(to)
			if moves[from] != "" || from == to || c.After.Disk.Stat(from).Exists() {
				break
			}
			moves[from] = to
		}
	}
	return func(path string) string { return cmp.Or(moves[path], path) }
}
