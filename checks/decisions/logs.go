package decisions

// A write can reach any log of the workspace, so it handles each record together with the View of its own log.

import (
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/decisions"
)

// An entry is a record in its own log.
type entry struct {
	log checks.View
	*decisions.Record
}

func (e entry) abs() string { return e.log.Abs(e.Path) }

func (e entry) sharesLog(other entry) bool { return e.log.Dir() == other.log.Dir() }

// seenFrom returns the record with a path that leads to it from a log.
func (e entry) seenFrom(log checks.View) *decisions.Record {
	seen := *e.Record
	seen.Path = model.Relative(log.Dir(), e.abs())
	return &seen
}

// logs are those of the workspace. The first is the one that is being written.
type logs []checks.View

func logsOf(draft *checks.Draft) logs { return append(logs{draft.View()}, draft.OtherRoots()...) }

// at returns the record in a file, whose path is absolute.
func (l logs) at(abs string) (entry, bool) {
	for _, log := range l {
		if log.Dir() == filepath.Dir(abs) {
			record, found := checks.Get[*decisions.Record](log, filepath.Base(abs))
			return entry{log, record}, found
		}
	}
	return entry{}, false
}

// named finds the record that a person means by an id, a path or a number. The first log comes before the others.
func (l logs) named(name string) (entry, error) {
	name = norm.NFC.String(strings.TrimSpace(name))
	for _, abs := range []string{l[0].Abs(name), filepath.Join(l[0].Site().Workspace, name)} {
		if found, ok := l.at(abs); ok {
			return found, nil
		}
	}
	hasID := func(record *decisions.Record) bool { return norm.NFC.String(record.ID) == name }
	hasNumber := func(record *decisions.Record) bool { return slices.Contains(numbersOf(record.Name), name) }
	for _, fits := range []func(*decisions.Record) bool{hasID, hasNumber} {
		for _, among := range []logs{l[:1], l[1:]} {
			switch found := among.where(fits); {
			case len(found) == 1:
				return found[0], nil
			case len(found) > 1:
				return entry{}, checks.Refuse("%q names several records; give %s", name, checks.OneOf(pathsOf(found)))
			}
		}
	}
	return entry{}, checks.Refuse("no record has the id, number or path %q", name)
}

func (l logs) where(fits func(*decisions.Record) bool) []entry {
	var found []entry
	for _, log := range l {
		for _, record := range checks.All[*decisions.Record](log) {
			if fits(record) {
				found = append(found, entry{log, record})
			}
		}
	}
	return found
}

func (l logs) withID(id string) []entry {
	var found []entry
	for _, log := range l {
		for _, record := range checks.Find[*decisions.Record](log, decisions.IDKey(id)) {
			found = append(found, entry{log, record})
		}
	}
	return found
}

func pathsOf(entries []entry) []string {
	var paths []string
	for _, e := range entries {
		paths = append(paths, model.Relative(e.log.Site().Workspace, e.abs()))
	}
	return paths
}

// related returns the records, of any log, that a record's own relations of one kind lead to.
func (l logs) related(from entry, kind decisions.Kind) []entry {
	var found []entry
	for _, relation := range from.Relations {
		if relation.Kind != kind {
			continue
		}
		for _, target := range relation.Targets {
			meant, isTarget := l.meantBy(from, target)
			if !isTarget {
				break
			}
			if len(meant) == 1 {
				found = append(found, meant[0])
			}
		}
	}
	return found
}

// meantBy is resolve, which also knows the ids of other logs.
func (l logs) meantBy(from entry, target decisions.Target) ([]entry, bool) {
	records, isTarget := resolve(from.log, from.Record, target)
	if !isTarget {
		meant := l.withID(target.ID)
		return meant, len(meant) > 0
	}
	var meant []entry
	for _, record := range records {
		if found, ok := l.at(from.log.Abs(record.Path)); ok {
			meant = append(meant, found)
		}
	}
	return meant, true
}

// says reports whether a record has a relation of some kind to another.
func (l logs) says(from entry, kind decisions.Kind, to entry) bool {
	return slices.ContainsFunc(l.related(from, kind), func(other entry) bool { return other.abs() == to.abs() })
}

// replaces reports whether one record supersedes another in full, directly or through others.
func (l logs) replaces(newer, older entry) bool {
	predecessors := map[string][]entry{}
	for _, from := range l.where(func(record *decisions.Record) bool { return len(record.Relations) > 0 }) {
		predecessors[from.abs()] = append(predecessors[from.abs()], l.related(from, decisions.Supersedes)...)
		for _, successor := range l.related(from, decisions.SupersededBy) {
			predecessors[successor.abs()] = append(predecessors[successor.abs()], from)
		}
	}
	reached := map[string]bool{}
	for queue := []entry{newer}; len(queue) > 0; queue = queue[1:] {
		for _, next := range predecessors[queue[0].abs()] {
			if !reached[next.abs()] && !inPart(queue[0], next) {
				reached[next.abs()] = true
				queue = append(queue, next)
			}
		}
	}
	return reached[older.abs()]
}

func inPart(a, b entry) bool { return isPartial(a.log, a.Record, b.seenFrom(a.log)) }

// rewrite edits the file of a record, which edit gets as it is drafted so far.
func rewrite(draft *checks.Draft, e entry, edit func(page) (page, error)) error {
	if e.Unread {
		return checks.Refuse("%s cannot be read, so it is not edited; `brainwatch --once` says why", e.Path)
	}
	return draft.Edit(model.Relative(draft.View().Dir(), e.abs()), func(data []byte) ([]byte, error) {
		edited, err := edit(readPage(e.Path, data))
		return edited.data, err
	})
}
