package review

import (
	"bytes"
	"path"
	"slices"
	"strconv"
	"strings"

	"brainwatch/model/review"
)

const todoFile = "TODO.md"

func (v *visit) wantCommit(key, wanted string) {
	if given := v.Get(key); given.Text != wanted {
		v.offend(otherSnapshot, given, "/%s is %s, and must be %s", key, given.Text, wanted)
	}
}

// about checks that a reader looked at a snapshot.
func about(snapshot string) check {
	return func(file *visit) { file.wantCommit("snapshotSha", snapshot) }
}

func independentOf(other review.Node, stage string) check {
	return func(file *visit) {
		if family := file.Get("family"); family.Exists() && strings.EqualFold(family.Text, other.Get("family").Text) {
			file.offend(sameFamily, family, "the family %s also filled %s", family.Text, stage)
		}
	}
}

func checkWriter(start string) check {
	return func(file *visit) {
		file.wantCommit("startSha", start)
		if clean := file.Get("clean"); clean.Exists() && !clean.True() {
			file.offend(unsoundWriter, clean, "/clean is false: commit everything first")
		}
		if proof := file.Get("proofPassed"); file.Stage() == review.Implement && !proof.True() {
			const why = "/proofPassed is false: an implementation is reviewed only once its checks pass"
			file.offend(unsoundWriter, proof, why)
		}
		from, to := file.Get("startSha").Text, file.Get("snapshotSha")
		if from == to.Text || !file.walk.commits.has(from, to.Text) {
			return
		}
		changed := file.walk.commits.changed(from, to.Text, "ACDMT")
		if !file.walk.commits.isPlainDescendant(from, to.Text) {
			file.offend(unsoundWriter, to, "/snapshotSha does not descend from /startSha without merges")
		} else if len(changed) == 0 {
			file.offend(unsoundWriter, to, "/snapshotSha is a new commit with the same tree; give startSha instead")
		}
		checkChanged(file, changed)
	}
}

func checkChanged(file *visit, changed []string) {
	spec, directives := path.Clean(file.walk.unit.Get("spec").Text), path.Clean(file.walk.unit.Get("directives").Text)
	forbidden := slices.DeleteFunc(slices.Clone(changed), func(at string) bool {
		if file.Stage() == review.Amend {
			return at == spec
		}
		return at != spec && at != directives && at != todoFile
	})
	if len(forbidden) > 0 {
		file.offend(forbiddenChange, file.Get("snapshotSha"), "%s must not change %s", file.Stage(), listed(forbidden))
	}
}

func checkSeat(file *visit) {
	w := file.walk
	if verdicts := file.Get("verdicts"); verdicts.Exists() {
		var numbers []string
		for i := range w.unit.Get("criteria").Items {
			numbers = append(numbers, strconv.Itoa(i+1))
		}
		file.exactlyOnce(incompleteSeat, verdicts, each(verdicts, "criterion"), numbers, "criterion")
	}
	if read := file.Get("filesRead"); read.Exists() && w.commits.has(w.base, w.Snapshot) {
		unread := slices.DeleteFunc(w.commits.changed(w.base, w.Snapshot, "AMT"), func(changed string) bool {
			return slices.ContainsFunc(read.Texts(), func(at string) bool { return path.Clean(at) == changed })
		})
		if len(unread) > 0 {
			file.offend(incompleteSeat, read, "/filesRead omits %s", listed(unread))
		}
	}
	if file.Stage() == review.Correctness {
		independentOf(w.implemented, review.Implement)(file)
	}
}

// A place is a file and perhaps a line, with the values that give them.
type place struct {
	path           string
	line           int
	pathAt, lineAt review.Node
}

func placesIn(result review.Node) []place {
	var places []place
	for _, finding := range result.Get("findings").Items {
		file, line := finding.Get("file"), finding.Get("line")
		places = append(places, place{path.Clean(file.Text), line.Int(), file, line})
	}
	for _, receipts := range each(result.Get("verdicts"), "receipts") {
		for _, receipt := range receipts.Items {
			colon := strings.LastIndexByte(receipt.Text, ':')
			line, _ := strconv.Atoi(receipt.Text[colon+1:]) // beyond any file, it is the largest number
			places = append(places, place{path.Clean(receipt.Text[:colon]), line, receipt, receipt})
		}
	}
	return places
}

func checkPlaces(file *visit) {
	w, places, snapshot := file.walk, placesIn(file.Node), file.Get("snapshotSha").Text
	// In a result about another commit, the places are of no use either way.
	isMisplaced := func(p *problem) bool { return p.file == file.Path && p.code == otherSnapshot }
	if len(places) == 0 || !w.commits.has(w.base, snapshot) || slices.ContainsFunc(w.problems, isMisplaced) {
		return
	}
	var names []string
	for _, place := range places {
		names = append(names, snapshot+":"+place.path, w.base+":"+place.path)
	}
	blobs := w.commits.files(names...)
	for i, place := range places {
		now, isThere := blobs[names[2*i]]
		before, wasThere := blobs[names[2*i+1]]
		if !isThere && !wasThere {
			const why = "%s names %s, which is in neither the snapshot nor the base"
			file.offend(noSuchPlace, place.pathAt, why, place.pathAt.Pointer, place.path)
		} else if lines := max(countLines(now), countLines(before)); place.line > lines {
			const why = "%s names line %d of %s, which has %d"
			file.offend(noSuchPlace, place.lineAt, why, place.lineAt.Pointer, place.line, place.path, lines)
		}
	}
}

func countLines(data []byte) (count int) {
	for range bytes.Lines(data) {
		count++
	}
	return count
}

func checkDispositions(approved []string) check {
	return func(file *visit) {
		dispositions, snapshot := file.Get("dispositions"), file.Get("snapshotSha")
		file.exactlyOnce(dispositionsOwed, dispositions, each(dispositions, "key"), approved, "approved key")
		isFixed := func(value review.Node) bool { return value.Text == "fixed" }
		fixed := slices.ContainsFunc(each(dispositions, "disposition"), isFixed)
		if moved := snapshot.Text != file.Get("startSha").Text; moved && !fixed {
			file.offend(fixWithoutChange, snapshot, "/snapshotSha is a new commit, but nothing is fixed")
		} else if fixed && !moved {
			file.offend(fixWithoutChange, snapshot, "something is fixed, but /snapshotSha is still /startSha")
		}
	}
}
