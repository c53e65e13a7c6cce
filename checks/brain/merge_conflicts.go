package brain

import (
	"bytes"
	"fmt"
	"slices"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model/brain"
	"brainwatch/model/dates"
	"brainwatch/model/front"
	"brainwatch/model/markdown"
)

// reportFault says why a document cannot be read. A merge conflict that needs no judgement has a fix.
func reportFault(pass *checks.Pass, document *brain.Document) {
	fault := document.Fault
	if !fault.IsConflict() {
		fields.ReportFault(pass, front.Markdown, document.Path, fault)
		return
	}
	report := pass.ReportAt(document.Path, fault.Line, "%s", fault.Message).About("syntax").Unparsed()
	report.Remedy(func(view checks.View) checks.Remedy {
		if document.Kind == brain.Index || document.Kind == brain.Snapshot {
			return checks.Remedy{Hint: "Rebuild it; neither side is needed.", Fix: rebuildFix(document.Path, false)}
		}
		return checks.Remedy{Hint: fault.Hint, Fix: laterStampFix(view, document.Path)}
	})
}

// rebuildFix rebuilds one index file, and the other unless that was edited by hand. Only with create is a
// missing one made.
func rebuildFix(at string, create bool) *checks.Fix {
	apply := func(change *checks.Draft) error {
		view := change.View()
		if err := mayRebuild(view); err != nil {
			return err
		}
		for i, name := range indexNames {
			file := inspect(view, name)
			if file.path != at && (file.edited || !file.exists && !create) {
				continue
			}
			if err := writeIndex(change, file, indexFiles(view)[i].text); err != nil {
				return err
			}
		}
		return nil
	}
	return &checks.Fix{Title: "rebuild the index", Last: true, Apply: apply}
}

// laterStampFix keeps the later side of a file whose sides differ only in last_modified_at and last_modified_by.
// It is nil for any other conflict, and for equal times.
func laterStampFix(view checks.View, at string) *checks.Fix {
	data, _ := view.Read(at) // what cannot be read has no sides
	ours, theirs, ok := conflictSides(data)
	if !ok || !bytes.Equal(withoutStamps(ours), withoutStamps(theirs)) {
		return nil
	}
	ourTime, ourValid := dates.Parse(front.Parse(ours).Get("last_modified_at").Text)
	theirTime, theirValid := dates.Parse(front.Parse(theirs).Get("last_modified_at").Text)
	if !ourValid || !theirValid || ourTime.Equal(theirTime) {
		return nil
	}
	later, when := ours, ourTime
	if theirTime.After(ourTime) {
		later, when = theirs, theirTime
	}
	return &checks.Fix{
		Title: fmt.Sprintf("keep the later last_modified_at, %s, and remove the other side", dates.Format(when)),
		Apply: func(change *checks.Draft) error {
			return change.Edit(at, func([]byte) ([]byte, error) { return later, nil })
		},
	}
}

// conflictSides returns a file as each side of its conflicts has it, and false if the markers are out of order.
func conflictSides(data []byte) (ours, theirs []byte, ok bool) {
	const outside, inOurs, inBase, inTheirs = "", "<<<<<<<", "|||||||", "======="
	const closing = ">>>>>>>"
	region, start := outside, 0
	for line := range markdown.Lines(data) {
		whole, marker := data[start:line.Next], string(line.Text[:min(len(line.Text), len(closing))])
		start = line.Next
		switch {
		case marker == inOurs && region == outside, marker == inBase && region == inOurs,
			marker == inTheirs && (region == inOurs || region == inBase):
			region = marker
		case marker == closing && region == inTheirs:
			region = outside
		case marker == inOurs || marker == closing:
			return nil, nil, false
		case region == outside:
			ours, theirs = append(ours, whole...), append(theirs, whole...)
		case region == inOurs:
			ours = append(ours, whole...)
		case region == inTheirs:
			theirs = append(theirs, whole...)
		}
	}
	return ours, theirs, region == outside
}

// withoutStamps drops the two keys' lines from the frontmatter, but not a comment on them.
func withoutStamps(data []byte) []byte {
	block := front.Parse(data)
	stamps := []int{block.Get("last_modified_at").Line, block.Get("last_modified_by").Line}
	var rest []byte
	for line := range markdown.Lines(data) {
		if !slices.Contains(stamps, line.Number) || !bytes.HasPrefix(line.Text, []byte("last_modified_")) {
			rest = append(rest, data[line.Offset:line.Next]...)
		} else if _, comment, found := bytes.Cut(line.Text, []byte(" #")); found {
			rest = append(rest, comment...)
		}
	}
	return rest
}
