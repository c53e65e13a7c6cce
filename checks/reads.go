package checks

import (
	"slices"
	"time"
)

// A fact is the hash of a question that a rule asked. Two questions with one
// hash cost a needless run, never a wrong result.
type fact uint64

type question byte

const (
	onPath  question = iota
	onEntry          // whether a path exists and what kind of thing it is, whatever it holds
	onListing
	onKey
	onEverything
	onProbe
	onGit
)

// factOf is FNV-1a, which needs no seed and no allocation.
func factOf(kind question, first, second string) fact {
	const prime = 1099511628211
	hash := (14695981039346656037 ^ fact(kind)) * prime
	for _, text := range [2]string{first, second} {
		for i := range len(text) {
			hash = (hash ^ fact(text[i])) * prime
		}
		hash *= prime
	}
	return hash
}

// reads is all that one run of a unit depended on. A nil *reads notes nothing.
type reads struct {
	facts      []fact
	probes     []string // absolute paths outside the snapshot
	window     window
	everything bool
}

func (r *reads) add(kind question, first, second string) {
	if r == nil || r.everything && kind < onEverything {
		return
	}
	r.facts = append(r.facts, factOf(kind, first, second))
}

func (r *reads) addEverything() {
	if r != nil {
		r.add(onEverything, "", "")
		r.everything = true
	}
}

func (r *reads) addProbe(abs string) {
	if r != nil {
		r.add(onProbe, abs, "")
		r.probes = append(r.probes, abs)
	}
}

func (r *reads) narrow(to window) {
	if r != nil {
		r.window = r.window.intersect(to)
	}
}

func (r *reads) include(other *reads) {
	if r != nil {
		r.facts = append(r.facts, other.facts...)
		r.probes = append(r.probes, other.probes...)
		r.narrow(other.window)
		r.everything = r.everything || other.everything
	}
}

func (r *reads) tidy() {
	slices.Sort(r.facts)
	r.facts = slices.Compact(r.facts)
	slices.Sort(r.probes)
	r.probes = slices.Compact(r.probes)
}

// A window is the time in which an answer holds. A zero end is open.
type window struct {
	from, until time.Time
}

func (w window) intersect(other window) window {
	if other.from.After(w.from) {
		w.from = other.from
	}
	if !other.until.IsZero() && (w.until.IsZero() || other.until.Before(w.until)) {
		w.until = other.until
	}
	return w
}

func (w window) holds(now time.Time) bool {
	return !now.Before(w.from) && (w.until.IsZero() || now.Before(w.until))
}
