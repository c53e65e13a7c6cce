package contracts

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model/contracts"
)

// A succession follows the records of one state into the next.
type succession struct {
	before, after side
	// moves is as movesOf gives it.
	moves map[string]string
	// stayed has the records that the after side has too, by their id there.
	stayed map[string]member
	// arrived are the other records of the after side.
	arrived []member
}

// weakened compares all records, not only those of changed files: an ignore file can hide a contract.
func weakened(diff checks.Diff) []checks.Weakening {
	s := &succession{before: diff.Before, after: diff.After, moves: movesOf(diff.Workspace, diff.Files)}
	earlier := distinctRecords(s.before.contracts())
	s.sortOut(earlier)
	var found []checks.Weakening
	for _, old := range earlier {
		report := func(rule, format string, args ...any) {
			found = append(found, checks.Weakening{
				Rule: rule, ID: new(idOf(old.file, old.Record)), Path: old.file.Path,
				Message: fmt.Sprintf(format, args...),
			})
		}
		if now, stays := s.successor(old); stays {
			compareWords(old, now, report)
			s.compareSupport(old, now, report)
		} else if how := s.removal(old); how != "" {
			report("record-removed", "the %s %q %s", titleOf(old), old.Name, how)
		}
	}
	return found
}

// distinctRecords keeps the first record of each id.
func distinctRecords(files []*contracts.File) []member {
	var members []member
	for _, file := range files {
		seen := map[string]bool{}
		for _, record := range file.Contract.Records {
			if !seen[record.Slug] {
				members = append(members, member{file, record})
			}
			seen[record.Slug] = true
		}
	}
	return members
}

func (s *succession) sortOut(earlier []member) {
	expected := map[string]bool{}
	for _, old := range earlier {
		expected[s.laterID(old)] = true
	}
	s.stayed = map[string]member{}
	for _, now := range distinctRecords(s.after.contracts()) {
		if id := idOf(now.file, now.Record); expected[id] {
			s.stayed[id] = now
		} else {
			s.arrived = append(s.arrived, now)
		}
	}
}

func (s *succession) laterPath(old member) string {
	return cmp.Or(s.moves[old.file.Path], old.file.Path)
}

func (s *succession) laterID(old member) string { return s.laterPath(old) + "#" + old.Slug }

// successor finds a record under its id, or else claims a new one with the same Invariant: of its name, if
// there is one.
func (s *succession) successor(old member) (member, bool) {
	if now, ok := s.stayed[s.laterID(old)]; ok {
		return now, true
	}
	invariant, best := old.words(contracts.Invariant), -1
	for at, now := range s.arrived {
		if invariant != "" && (best < 0 || now.Slug == old.Slug) && now.words(contracts.Invariant) == invariant {
			best = at
		}
	}
	if best < 0 {
		return member{}, false
	}
	now := s.arrived[best]
	s.arrived = slices.Delete(s.arrived, best, best+1)
	return now, true
}

// removal says how a record went. It is "" for one that is still written in a broken contract, which I-01 reports.
func (s *succession) removal(old member) string {
	at := s.laterPath(old)
	if to, left := s.moves[old.file.Path]; left && to == "" {
		return "is removed with its contract"
	}
	file := s.after.version(at)
	if file == nil || file.Contract == nil {
		return "is no longer checked: " + at + " is not scanned as a contract"
	}
	if file.Contract.Fault != nil {
		data, err := s.after[0].Read(at)
		if err != nil || strings.Contains(string(data), "### "+old.Name) {
			return ""
		}
	}
	return "is removed"
}

// words is the value of a field with its white space folded.
func (m member) words(field string) string { return strings.Join(strings.Fields(m.Value(field)), " ") }

func (m member) isEstablished() bool { return m.Value(contracts.Status) == established }

func titleOf(m member) string {
	if m.isEstablished() {
		return "established record"
	}
	return "record"
}

type weakeningReporter func(rule, format string, args ...any)

func compareWords(old, now member, report weakeningReporter) {
	if !old.Exempt() && now.Exempt() {
		report("record-exempted", "%q no longer needs an annotation: its Enforcement exempts it", old.Name)
	}
	if !old.isEstablished() {
		return
	}
	if !now.isEstablished() {
		status := cmp.Or(now.words(contracts.Status), "without a status")
		report("record-demoted", "%q was established, and is now %s", old.Name, status)
	}
	var reworded []string
	for _, field := range []string{contracts.Invariant, contracts.Scope, contracts.Impossible} {
		if old.words(field) != now.words(field) {
			reworded = append(reworded, field)
		}
	}
	if len(reworded) > 0 {
		report("record-reworded", "the established record %q is reworded in %s", old.Name, checks.Some(reworded))
	}
}

func (s *succession) compareSupport(old, now member, report weakeningReporter) {
	// An annotation that a rename left behind is not removed, and is an error of its own.
	if s.before.annotates(old) && !s.after.annotates(now) && !s.after.annotates(old) {
		files := s.before[0].Lookup(contracts.AnnotationKey(old.file.Path, old.Name))
		report("annotation-lost", "%q has lost its last annotation, in %s", old.Name, checks.Some(files))
	}
	if deleted := s.deletedEvidence(old, now); len(deleted) > 0 {
		report("evidence-deleted", "%q cited %s, which the change deletes", old.Name, checks.Some(deleted))
	}
}

// deletedEvidence lists the deleted files that a record cites. One whose citation goes with it
// counts too, unless the record now cites another file in its place.
func (s *succession) deletedEvidence(old, now member) []string {
	isReplaced := slices.ContainsFunc(now.Citations, func(citation contracts.Citation) bool {
		return !old.cites(citation.Path) && s.after[0].Exists(citation.Path)
	})
	var deleted []string
	for _, citation := range slices.Concat(old.Citations, now.Citations) {
		to, left := s.moves[citation.Path]
		if left && to == "" && isScanned(s.before[0], citation) && (now.cites(citation.Path) || !isReplaced) {
			deleted = append(deleted, citation.Path)
		}
	}
	slices.Sort(deleted)
	return slices.Compact(deleted)
}

func (m member) cites(path string) bool {
	return slices.ContainsFunc(m.Citations, func(citation contracts.Citation) bool { return citation.Path == path })
}
