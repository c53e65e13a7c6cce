package checks

import (
	"slices"
	"strings"

	"brainwatch/model"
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

// cyclesFrom returns the groups that can be reached from starts, by Tarjan's
// algorithm. It keeps its own stack, since a chain may be as long as the corpus.
func cyclesFrom(starts []string, linksOf func(path string) []Link) []*Cycle {
	type visit struct {
		path        string
		links       []Link // those not followed yet
		low         int
		open, loops bool
	}
	var cycles []*Cycle
	visits := make([]visit, 0, len(starts))
	var trail, open []int
	numbers := make(map[string]int, len(starts))
	enter := func(path string) {
		number := len(visits)
		numbers[path] = number
		visits = append(visits, visit{path: path, links: linksOf(path), low: number, open: true})
		trail, open = append(trail, number), append(open, number)
	}
	leave := func(number int) {
		first, _ := slices.BinarySearch(open, number)
		var members []string
		for _, member := range open[first:] {
			visits[member].open = false
			if len(open)-first > 1 || visits[member].loops {
				members = append(members, visits[member].path)
			}
		}
		open = open[:first]
		if members != nil {
			cycles = append(cycles, newCycle(members, linksOf))
		}
	}
	for _, start := range starts {
		if _, seen := numbers[start]; !seen {
			enter(start)
		}
		for len(trail) > 0 {
			number := trail[len(trail)-1]
			here := &visits[number]
			if len(here.links) == 0 {
				trail = trail[:len(trail)-1]
				if here.low == number {
					leave(number)
				} else {
					parent := &visits[trail[len(trail)-1]]
					parent.low = min(parent.low, here.low)
				}
				continue
			}
			to := here.links[0].To
			here.links = here.links[1:]
			if next, seen := numbers[to]; !seen {
				enter(to)
			} else if visits[next].open {
				here.low = min(here.low, next)
				here.loops = here.loops || next == number
			}
		}
	}
	return cycles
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
		if at = arrivals[at].from; at == first {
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
