package checks

import (
	"maps"
	"slices"
	"time"

	"brainwatch/model"
)

// dependants knows which units read what.
type dependants struct {
	readers map[fact][]*unit
	probes  map[string]int // how many units looked at each path outside the snapshot
	timed   map[unit]window
	// window is inside those of all timed units. It may be narrower than it has
	// to be, which costs one needless look at them.
	window window
}

func newDependants() dependants {
	return dependants{readers: map[fact][]*unit{}, probes: map[string]int{}, timed: map[unit]window{}}
}

// replace touches only the facts that differ, so that an edit does not pay for
// the length of a list that thousands of units are on.
func (d *dependants) replace(of unit, before, after *reads) {
	if before == nil {
		before = &reads{}
	}
	if after == nil {
		after = &reads{}
	}
	for _, fact := range before.facts {
		if _, still := slices.BinarySearch(after.facts, fact); !still {
			d.drop(fact, of)
		}
	}
	for _, fact := range after.facts {
		if _, had := slices.BinarySearch(before.facts, fact); !had {
			d.readers[fact] = append(d.readers[fact], &of)
		}
	}
	for _, probe := range after.probes {
		d.probes[probe]++
	}
	for _, probe := range before.probes {
		d.probes[probe]--
		if d.probes[probe] == 0 {
			delete(d.probes, probe)
		}
	}
	delete(d.timed, of)
	if after.window != (window{}) {
		d.timed[of] = after.window
		d.window = d.window.intersect(after.window)
	}
}

func (d *dependants) drop(fact fact, of unit) {
	readers := d.readers[fact]
	if len(readers) == 1 {
		delete(d.readers, fact)
		return
	}
	last := len(readers) - 1
	readers[slices.IndexFunc(readers, func(reader *unit) bool { return *reader == of })] = readers[last]
	d.readers[fact] = readers[:last]
}

// widen works the window out again once the clock has left it.
func (d *dependants) widen(now time.Time) {
	if d.window.holds(now) {
		return
	}
	d.window = window{}
	for _, window := range d.timed {
		d.window = d.window.intersect(window)
	}
}

// reached returns the units whose outcome may differ after an event.
func (d *dependants) reached(event Event, delta model.Delta) []unit {
	units := map[unit]bool{}
	asked := map[fact]bool{}
	wake := func(kind question, first, second string) {
		if fact := factOf(kind, first, second); !asked[fact] {
			asked[fact] = true
			for _, reader := range d.readers[fact] {
				units[*reader] = true
			}
		}
	}
	for _, path := range delta.Paths {
		units[unit{path: path}] = true
		wake(onPath, path, "")
		wake(onEverything, "", "")
	}
	for _, path := range delta.Entries {
		wake(onEntry, path, "")
	}
	for _, dir := range delta.Listings {
		wake(onListing, dir, "")
	}
	for _, key := range delta.Keys {
		wake(onKey, key.Space, key.Name)
	}
	for probe := range d.probes {
		touches := func(path string) bool { return model.Overlap(path, probe) }
		if event.Everything || slices.ContainsFunc(event.Paths, touches) {
			wake(onProbe, probe, "")
		}
	}
	if event.Git || event.Everything {
		wake(onGit, "", "")
	}
	if !d.window.holds(event.Now) {
		for unit, window := range d.timed {
			if !window.holds(event.Now) {
				units[unit] = true
			}
		}
	}
	return slices.Collect(maps.Keys(units))
}
