package contracts

import (
	"cmp"
	"slices"

	"brainwatch/checks"
	"brainwatch/model/contracts"
)

// hunkReach is how many lines below itself an annotation speaks for.
const hunkReach = 40

// tiers are in the order of their strength.
var tiers = []checks.Tier{checks.TierEdited, checks.TierHunk, checks.TierFile, checks.TierCites, checks.TierVocabulary}

func tierOf(why string) checks.Tier {
	switch why {
	case "edited", "removed", "dependency":
		return checks.TierEdited
	case "annotation", "annotation-removed":
		return checks.TierFile // until byHunks has looked at the lines
	case "cites", "cites-deleted":
		return checks.TierCites
	}
	return checks.TierVocabulary
}

func compareTiers(a, b checks.Tier) int {
	return cmp.Compare(slices.Index(tiers, a), slices.Index(tiers, b))
}

// raise gives a record a tier on account of a file, unless it has a stronger one.
func (r *ScopedRecord) raise(tier checks.Tier, file string) {
	if compareTiers(tier, r.Tier) < 0 {
		r.Tier, r.files = tier, nil
	}
	if tier == r.Tier && file != "" {
		r.files = append(r.files, file)
	}
}

// Ranked returns the records with the strongest tier first, and then by id.
func (s Scope) Ranked() []ScopedRecord {
	return slices.SortedFunc(slices.Values(s.Records), func(a, b ScopedRecord) int {
		return cmp.Or(compareTiers(a.Tier, b.Tier), cmp.Compare(a.ID, b.ID))
	})
}

func implicated(diff checks.Diff) []checks.Implicated {
	var found []checks.Implicated
	for _, record := range changeOfDiff(diff).scope(ScopeQuery{}).Ranked() {
		slices.Sort(record.files)
		found = append(found, checks.Implicated{
			ID: record.ID, Name: record.Name, Path: record.contract, Line: record.Line, Tier: record.Tier,
			Invariant: record.Invariant, Verification: record.verification, Files: slices.Compact(record.files),
		})
	}
	return found
}

// byHunks raises the records whose annotations stand by the changed lines. A moved file is compared with what it was.
func (i implication) byHunks(files []changedFile, records map[string]member) {
	for _, file := range followingMoves(files) {
		for _, annotation := range touchedAnnotations(file) {
			if m, ok := records[annotation.Key().Name]; ok {
				i[idOf(m.file, m.Record)].raise(checks.TierHunk, file.path)
			}
		}
	}
}

func touchedAnnotations(file changedFile) []contracts.Annotation {
	before, after := file.before.annotations(), file.after.annotations()
	if file.named || len(before)+len(after) == 0 {
		return nil
	}
	var removed, added []int
	for _, line := range changedLines(file.before, file.after) {
		if line.removed {
			removed = append(removed, line.number)
		} else {
			added = append(added, line.number)
		}
	}
	// A fence or a comment can remove an annotation and leave its line as it was.
	kept := map[string]bool{}
	for _, annotation := range after {
		kept[annotation.Key().Name] = true
	}
	lost := slices.DeleteFunc(slices.Clone(before), func(a contracts.Annotation) bool { return kept[a.Key().Name] })
	return slices.Concat(lost, speakingFor(before, removed), speakingFor(after, added))
}

// speakingFor returns the annotations that are on or shortly above some lines, with no other between.
// Annotations on adjacent lines count as one. Both lists are in the order of the file.
func speakingFor(annotations []contracts.Annotation, lines []int) []contracts.Annotation {
	var found []contracts.Annotation
	for len(annotations) > 0 {
		count := 1
		for count < len(annotations) && annotations[count].Line <= annotations[count-1].Line+1 {
			count++
		}
		group, rest := annotations[:count], annotations[count:]
		last := group[count-1].Line + hunkReach
		if len(rest) > 0 {
			last = min(last, rest[0].Line-1)
		}
		next, _ := slices.BinarySearch(lines, group[0].Line)
		if next < len(lines) && lines[next] <= last {
			found = append(found, group...)
		}
		annotations = rest
	}
	return found
}
