package layer

import (
	"cmp"
	"slices"
	"strings"
)

// numberWaves goes through the issues in the order of their dependencies, and so
// never reaches one on or behind a cycle.
func (p *Plan) numberWaves() {
	pending := make(map[*Issue]int, len(p.issues))
	var queue []*Issue
	for _, issue := range p.issues {
		pending[issue] = len(issue.needs)
		if len(issue.needs) == 0 {
			queue = append(queue, issue)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		issue, wave := queue[0], 0
		for _, need := range issue.needs {
			wave = max(wave, *need.Wave+1)
		}
		issue.Wave = &wave
		for _, next := range issue.unlocks {
			pending[next]--
			if pending[next] == 0 {
				queue = append(queue, next)
			}
		}
	}
}

// Waves lists the issues that have a wave, by wave and id.
func (p *Plan) Waves() [][]*Issue {
	waves := [][]*Issue{}
	for _, issue := range p.Issues {
		if issue.Wave == nil {
			continue
		}
		for len(waves) <= *issue.Wave {
			waves = append(waves, []*Issue{})
		}
		waves[*issue.Wave] = append(waves[*issue.Wave], issue)
	}
	return waves
}

// Next is the READY issue of the active milestone, else of any, by wave, priority and id. It is nil when none is READY.
func (p *Plan) Next() *Issue {
	ready := slices.DeleteFunc(slices.Clone(p.Issues), func(issue *Issue) bool { return issue.Status != Ready })
	if len(ready) == 0 {
		return nil
	}
	rank := func(issue *Issue) (elsewhere, wave int) {
		if p.ActiveMilestone == nil || issue.milestone == nil || issue.milestone.ID != *p.ActiveMilestone {
			elsewhere = 1
		}
		if issue.Wave == nil {
			return elsewhere, len(p.Issues)
		}
		return elsewhere, *issue.Wave
	}
	return slices.MinFunc(ready, func(a, b *Issue) int {
		aElsewhere, aWave := rank(a)
		bElsewhere, bWave := rank(b)
		byRank := cmp.Or(cmp.Compare(aElsewhere, bElsewhere), cmp.Compare(aWave, bWave))
		return cmp.Or(byRank, strings.Compare(a.Priority, b.Priority), strings.Compare(a.ID, b.ID))
	})
}

// DependsOn lists the ids of the issues that exist among an issue's dependencies.
func (i *Issue) DependsOn() []string {
	ids := make([]string, len(i.needs))
	for n, need := range i.needs {
		ids[n] = need.ID
	}
	slices.Sort(ids)
	return ids
}

// criticalPath is the longest chain of unfinished issues, if there is one of two or more.
func (p *Plan) criticalPath() map[*Issue]bool {
	length, previous := map[*Issue]int{}, map[*Issue]*Issue{}
	var last *Issue
	for _, issue := range slices.Concat(p.Waves()...) {
		if issue.settled {
			continue
		}
		length[issue] = 1
		for _, need := range issue.needs {
			if length[need] >= length[issue] {
				length[issue] = length[need] + 1
				previous[issue] = need
			}
		}
		if length[issue] > max(1, length[last]) {
			last = issue
		}
	}
	path := map[*Issue]bool{}
	for ; last != nil; last = previous[last] {
		path[last] = true
	}
	return path
}
