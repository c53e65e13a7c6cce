package model

import (
	"maps"
	"path"
	"slices"
	"strings"
)

// A Delta is what differs between a snapshot and the next.
type Delta struct {
	// Paths were created, deleted or edited.
	Paths []string
	// Entries are those of Paths that came, went, or became another kind of thing.
	Entries []string
	// Listings are the directories whose entries differ.
	Listings []string
	// Keys belong to the documents at Paths, before or after.
	Keys []Key
}

// Outdated reports whether the changed paths, which are absolute, call for a new Format.
func (s *Snapshot) Outdated(disk Disk, changed []string) bool {
	outdated := s.origin.Format.Outdated
	return outdated != nil && slices.ContainsFunc(changed, func(abs string) bool {
		return outdated(disk, Relative(s.origin.Dir, abs))
	})
}

// Follows reports whether the snapshot came from an earlier one by Refresh alone, and so has the same Format.
func (s *Snapshot) Follows(earlier *Snapshot) bool { return s.seed == earlier.seed }

// Refresh reads the changed paths again from disk. They are absolute, may lie
// outside the root, and a directory stands for all below it.
func (s *Snapshot) Refresh(disk Disk, changed []string) (*Snapshot, Delta) {
	next := *s
	next.origin.Disk = disk
	targets := next.targets(changed)
	if len(targets) == 0 {
		return &next, Delta{}
	}
	scanner := scanner{from: &next}
	found := scanner.scan(targets)

	gone := map[string]*node{}
	for _, target := range targets {
		s.collect(target, gone)
	}
	kept := slices.DeleteFunc(slices.Clone(s.links), func(l link) bool { return gone[l.path] != nil })
	next.links = slices.Concat(kept, scanner.links)

	next.nodes = s.nodes.fork()
	update := update{next: &next, added: map[Key][]string{}, removed: map[Key][]string{}}
	for _, node := range found {
		update.replace(gone[node.path], node)
		delete(gone, node.path)
	}
	for _, node := range gone {
		update.replace(node, nil)
	}
	update.relist(s, targets)
	update.reindex()
	return &next, update.delta
}

// targets finds what to scan for the changed paths: each target lies directly
// in a directory that the snapshot holds, and none lies below another.
func (s *Snapshot) targets(changed []string) []string {
	wanted := map[string]bool{}
	for _, abs := range changed {
		switch {
		case Within(abs, s.origin.Dir):
			return []string{"."}
		case Within(s.origin.Dir, abs):
			wanted[s.anchor(Relative(s.origin.Dir, abs))] = true
		}
		for _, link := range s.links {
			if link.reachedBy(abs) {
				wanted[s.anchor(link.path)] = true
			}
		}
	}
	var targets []string
	for target := range wanted {
		covered := false
		for above := target; above != "." && !covered; {
			above = path.Dir(above)
			covered = wanted[above]
		}
		if !covered {
			targets = append(targets, target)
		}
	}
	return targets
}

// anchor climbs from a changed path past the directories that came or went with it.
func (s *Snapshot) anchor(at string) string {
	for at != "." {
		parent := path.Dir(at)
		if s.Entered(parent) && s.origin.Disk.Stat(s.Abs(parent)) == s.Entry(parent) {
			break
		}
		at = parent
	}
	return at
}

func (s *Snapshot) collect(at string, into map[string]*node) {
	if node, ok := s.nodes.get(at); ok {
		into[at] = node
		for _, child := range node.children {
			s.collect(Join(at, child.Name), into)
		}
	}
}

// An update builds the next snapshot, and the delta that leads to it.
type update struct {
	next           *Snapshot
	delta          Delta
	added, removed map[Key][]string
}

// replace puts after in the place of before. Either may be nil.
func (u *update) replace(before, after *node) {
	var at string
	var oldChildren, newChildren []Entry
	if before != nil {
		at, oldChildren = before.path, before.children
	}
	if after != nil {
		at, newChildren = after.path, after.children
	}
	same := before != nil && after != nil && before.same(after)
	if !slices.Equal(oldChildren, newChildren) {
		u.delta.Listings = append(u.delta.Listings, at)
	} else if same {
		return
	}
	if before != nil {
		u.next.count(before, -1)
	}
	if after != nil {
		u.next.count(after, 1)
		u.next.nodes.set(at, after)
	} else {
		u.next.nodes.remove(at)
	}
	if !same {
		u.delta.Paths = append(u.delta.Paths, at)
		u.rekey(at, before.keys(), after.keys())
	}
	if before == nil || after == nil || before.entry != after.entry {
		u.delta.Entries = append(u.delta.Entries, at)
	}
}

func (u *update) rekey(at string, before, after []Key) {
	u.delta.Keys = append(append(u.delta.Keys, before...), after...)
	if slices.Equal(before, after) {
		return
	}
	kept := make(map[Key]bool, len(before))
	for _, key := range before {
		kept[key] = false
	}
	for _, key := range after {
		if _, had := kept[key]; !had {
			u.added[key] = append(u.added[key], at)
		}
		kept[key] = true
	}
	for key, stays := range kept {
		if !stays {
			u.removed[key] = append(u.removed[key], at)
		}
	}
}

// relist corrects the listing of each directory that holds a target.
func (u *update) relist(before *Snapshot, targets []string) {
	added, removed := map[string][]Entry{}, map[string][]Entry{}
	parents := map[string]bool{}
	for _, target := range targets {
		was, is := before.Entry(target), u.next.Entry(target)
		if target == "." || was == is {
			continue
		}
		parent := path.Dir(target)
		parents[parent] = true
		if was.Exists() {
			removed[parent] = append(removed[parent], was)
		}
		if is.Exists() {
			added[parent] = append(added[parent], is)
		}
	}
	for parent := range parents {
		old, _ := u.next.nodes.get(parent)
		listed := *old
		listed.children = amend(old.children, added[parent], removed[parent], byName)
		u.next.nodes.set(parent, &listed)
		u.delta.Listings = append(u.delta.Listings, parent)
	}
}

func (u *update) reindex() {
	if len(u.added) == 0 && len(u.removed) == 0 {
		return
	}
	u.next.index = maps.Clone(u.next.index)
	forked := map[string]bool{}
	keys := maps.Clone(u.added)
	maps.Copy(keys, u.removed)
	for key := range keys {
		if !forked[key.Space] {
			forked[key.Space] = true
			u.next.index[key.Space] = u.next.index[key.Space].fork()
		}
		paths := amend(u.next.Lookup(key), u.added[key], u.removed[key], strings.Compare)
		if len(paths) == 0 {
			u.next.index[key.Space].remove(key.Name)
		} else {
			u.next.index[key.Space].set(key.Name, paths)
		}
	}
}

// amend returns a copy of a sorted list with some items removed and others
// merged in. It sorts only those, and copies the runs between them whole.
func amend[T any](sorted, added, removed []T, compare func(a, b T) int) []T {
	slices.SortFunc(added, compare)
	slices.SortFunc(removed, compare)
	result := make([]T, 0, len(sorted)+len(added))
	for len(added) > 0 || len(removed) > 0 {
		removing := len(added) == 0 || len(removed) > 0 && compare(removed[0], added[0]) <= 0
		if removing {
			i, _ := slices.BinarySearchFunc(sorted, removed[0], compare)
			result = append(result, sorted[:i]...)
			sorted, removed = sorted[i+1:], removed[1:]
		} else {
			i, _ := slices.BinarySearchFunc(sorted, added[0], compare)
			result = append(append(result, sorted[:i]...), added[0])
			sorted, added = sorted[i:], added[1:]
		}
	}
	return append(result, sorted...)
}

func byName(a, b Entry) int { return strings.Compare(a.Name, b.Name) }

func findEntry(entries []Entry, name string) (int, bool) {
	return slices.BinarySearchFunc(entries, Entry{Name: name}, byName)
}
