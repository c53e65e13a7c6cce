package checks

import (
	"slices"
	"strings"

	"brainwatch/model"
	"brainwatch/model/parallel"
)

// A Link is an edge of a graph that must have no cycle.
type Link struct {
	// To is the path of the document that it leads to.
	To string
	// Line is where the link is written.
	Line int
}

// A Cycle is a group of documents that can all reach each other.
// Pass.Reportf reports in the first of them.
type Cycle struct {
	// Members are the paths, sorted.
	Members []string
	// Route is a shortest way from the first member back to itself. Its first link is written in that member.
	Route []Link
}

type relation struct {
	links  func(View, model.Document) []Link
	report func(*Pass, Cycle)
}

func (o *outcome) linksOf(relation int) []Link {
	if o == nil || o.links == nil {
		return nil
	}
	return o.links[relation]
}

// cyclesFrom returns the groups that can be reached from starts. It calls linksOf from several goroutines.
func cyclesFrom(starts []string, linksOf func(path string) []Link) []*Cycle {
	paths, next := reach(starts, linksOf)
	var cycles []*Cycle
	for _, group := range loopingGroups(next) {
		members := make([]string, len(group))
		for i, number := range group {
			members[i] = paths[number]
		}
		cycles = append(cycles, newCycle(members, linksOf))
	}
	return cycles
}

// reach numbers what can be reached from starts, and gives the numbers that each leads to. Dead ends are left out.
// Nearly all the time goes into looking up paths, so each step outwards does that in parallel.
func reach(starts []string, linksOf func(path string) []Link) (paths []string, next [][]int) {
	numbers := make(map[string]int, len(starts))
	paths, next = make([]string, 0, len(starts)), make([][]int, 0, len(starts))
	number := func(path string) int {
		known, ok := numbers[path]
		if !ok {
			known = len(paths)
			numbers[path] = known
			paths = append(paths, path)
			next = append(next, nil)
		}
		return known
	}
	for _, start := range starts {
		number(start)
	}
	for first := 0; first < len(paths); {
		unnumbered := make([][]string, len(paths)-first)
		parallel.Each(len(unnumbered), func(i int) {
			for _, link := range linksOf(paths[first+i]) {
				if to, ok := numbers[link.To]; ok {
					next[first+i] = append(next[first+i], to)
				} else if len(linksOf(link.To)) > 0 {
					unnumbered[i] = append(unnumbered[i], link.To)
				}
			}
		})
		for i, targets := range unnumbered {
			for _, target := range targets {
				to := number(target)
				next[first+i] = append(next[first+i], to)
			}
		}
		first += len(unnumbered)
	}
	return paths, next
}

// loopingGroups is Tarjan's algorithm. It keeps its own stack, since a chain may be as long as the corpus.
func loopingGroups(next [][]int) (groups [][]int) {
	type visit struct {
		order, low, followed int // order is 0 before the visit
		open                 bool
	}
	visits, entered := make([]visit, len(next)), 0
	var trail, open []int
	enter := func(node int) {
		entered++
		visits[node] = visit{order: entered, low: entered, open: true}
		trail, open = append(trail, node), append(open, node)
	}
	closeGroup := func(head int) {
		first := len(open)
		for visits[head].open {
			first--
			visits[open[first]].open = false
		}
		if len(open)-first > 1 || slices.Contains(next[head], head) {
			groups = append(groups, slices.Clone(open[first:]))
		}
		open = open[:first]
	}
	for start := range next {
		if visits[start].order == 0 {
			enter(start)
		}
		for len(trail) > 0 {
			node := trail[len(trail)-1]
			here := &visits[node]
			if here.followed < len(next[node]) {
				to := next[node][here.followed]
				here.followed++
				if visits[to].order == 0 {
					enter(to)
				} else if visits[to].open {
					here.low = min(here.low, visits[to].order)
				}
				continue
			}
			trail = trail[:len(trail)-1]
			if here.low == here.order {
				closeGroup(node)
			} else {
				parent := &visits[trail[len(trail)-1]]
				parent.low = min(parent.low, here.low)
			}
		}
	}
	return groups
}

// newCycle finds the route by a breadth-first search within the group.
func newCycle(members []string, linksOf func(path string) []Link) *Cycle {
	slices.Sort(members)
	type arrival struct {
		from string
		by   Link
	}
	first := members[0]
	arrivals := map[string]arrival{}
	for queue := []string{first}; len(queue) > 0; queue = queue[1:] {
		for _, link := range linksOf(queue[0]) {
			_, inside := slices.BinarySearch(members, link.To)
			if _, seen := arrivals[link.To]; inside && !seen {
				arrivals[link.To] = arrival{queue[0], link}
				queue = append(queue, link.To)
			}
		}
	}
	cycle := &Cycle{Members: members}
	for at := first; ; {
		cycle.Route = append(cycle.Route, arrivals[at].by)
		at = arrivals[at].from
		if at == first {
			break
		}
	}
	slices.Reverse(cycle.Route)
	return cycle
}

// Spell writes the route as "a → b → a", with a name for each path.
func (c Cycle) Spell(name func(path string) string) string {
	names := []string{name(c.Members[0])}
	for _, link := range c.Route {
		names = append(names, name(link.To))
	}
	return strings.Join(names, " → ")
}
