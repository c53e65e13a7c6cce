package workspace

// The guard refuses a write that would add an error. Errors are compared by
// code, file and subject, following moves, at their configured severity. Some
// errors mask others: a file that does not parse is not judged any further. What
// a repair only uncovers does not block it, and that takes more than a masking
// error being gone: the write must be the repair, and nothing but the repair.

import (
	"fmt"
	"maps"
	"slices"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/markdown"
)

// A verdict is the errors that a draft would add, and those that it would take away.
type verdict struct {
	added, gone []checks.Finding
}

// unmasks reports whether an error is gone that may have hidden others.
func (v verdict) unmasks() bool { return slices.ContainsFunc(v.gone, checks.Finding.Masks) }

// compare judges a draft in every source.
func (p *planner) compare(draft *checks.Draft) verdict {
	change := draft.Change()
	var all verdict
	if change.Empty() {
		return all
	}
	for _, engine := range p.engines {
		before, after := engine.Foresee(checks.Event{Disk: draft.Disk(), Paths: change.Paths(), Now: p.now})
		found := difference(change, p.errorsAmong(before), p.errorsAmong(after))
		all.added = append(all.added, found.added...)
		all.gone = append(all.gone, found.gone...)
	}
	slices.SortFunc(all.added, func(a, b checks.Finding) int { return checks.CompareFindings(&a, &b) })
	all.added = slices.CompactFunc(all.added, func(a, b checks.Finding) bool {
		return checks.CompareFindings(&a, &b) == 0
	})
	return all
}

// errorsAmong keeps the errors, as the configuration has them. An error that masks does so whatever it is set to.
func (p *planner) errorsAmong(findings []checks.Finding) []checks.Finding {
	return slices.DeleteFunc(findings, func(finding checks.Finding) bool {
		return !finding.Masks() && !p.blocks(finding)
	})
}

func (p *planner) blocks(finding checks.Finding) bool {
	adjusted := p.w.config.adjust([]checks.Finding{finding})
	return len(adjusted) == 1 && adjusted[0].Severity == checks.Error
}

func (p *planner) blocking(findings []checks.Finding) []checks.Finding {
	return slices.DeleteFunc(p.w.config.adjust(findings), func(finding checks.Finding) bool {
		return finding.Severity != checks.Error
	})
}

// difference compares the findings of one root before and after a change.
func difference(change model.Change, before, after []checks.Finding) verdict {
	left := map[checks.Identity][]checks.Finding{}
	for _, finding := range before {
		identity := finding.Identity()
		identity.Path = change.Destination(identity.Path)
		left[identity] = append(left[identity], finding)
	}
	var found verdict
	for _, finding := range after {
		if same := left[finding.Identity()]; len(same) > 0 {
			left[finding.Identity()] = same[1:]
		} else {
			found.added = append(found.added, finding)
		}
	}
	for _, gone := range left {
		for _, old := range gone {
			// A finding about a group of files sits in the first of them, which a move can make another.
			i := slices.IndexFunc(found.added, func(f checks.Finding) bool {
				return f.Code == old.Code && f.Subject == old.Subject
			})
			if i >= 0 && old.Subject != "" && len(change.Moves) > 0 {
				found.added = slices.Delete(found.added, i, i+1)
			} else {
				found.gone = append(found.gone, old)
			}
		}
	}
	return found
}

// newErrors returns the errors that a draft would add, in any source. An error that takes the place of a masking one,
// on a line that the draft leaves alone, was only uncovered: a dangling link's target has come to exist, say.
//
// invariant: No write adds an error (project.invariants.md)
func (p *planner) newErrors(draft *checks.Draft) []checks.Finding {
	found, change := p.compare(draft), draft.Change()
	type line struct {
		path   string
		number int
	}
	unmasked := map[line]bool{}
	for _, finding := range found.gone {
		if finding.Masks() {
			unmasked[line{finding.Abs(), finding.Line}] = true
		}
	}
	for _, edit := range change.Edits {
		maps.DeleteFunc(unmasked, func(at line, _ bool) bool { return at.path == edit.Path })
	}
	return p.blocking(slices.DeleteFunc(found.added, func(finding checks.Finding) bool {
		return unmasked[line{finding.Abs(), finding.Line}]
	}))
}

func refuseErrors(added []checks.Finding) error {
	if len(added) == 0 {
		return nil
	}
	message := fmt.Sprintf("the result would have %s", checks.Count(len(added), "new error"))
	return &checks.Refusal{Message: message, Findings: added}
}

// setKeys drafts, validates and takes new values for keys of an artifact.
func (p *planner) setKeys(at place, artifact checks.Artifact, values checks.Values) error {
	draft := p.draft(at)
	if err := mayWrite(at, draft); err != nil {
		return err
	}
	if err := at.source.Set(draft, artifact, values); err != nil {
		return err
	}
	if draft.Change().Empty() {
		return p.take(draft)
	}
	added := p.newErrors(draft)
	if len(added) > 0 {
		uncovered := p.uncoveredBy(at, artifact, values)
		added = slices.DeleteFunc(added, func(finding checks.Finding) bool { return uncovered[finding.Identity()] })
	}
	if err := refuseErrors(added); err != nil {
		return err
	}
	return p.finish(at, draft)
}

// uncoveredBy returns the errors that come to light when only those values are set that repair a masking error.
// An error about one of those values is not among them: the person has just written it.
func (p *planner) uncoveredBy(at place, artifact checks.Artifact, values checks.Values) map[checks.Identity]bool {
	repairs := checks.Values{}
	for key, value := range values {
		draft := p.draft(at)
		if at.source.Set(draft, artifact, checks.Values{key: value}) == nil && p.compare(draft).unmasks() {
			repairs[key] = value
		}
	}
	draft := p.draft(at)
	if len(repairs) == 0 || at.source.Set(draft, artifact, repairs) != nil {
		return nil
	}
	// Other files judge an artifact by its type alone, so nothing else can have hidden their errors.
	retyped := false
	if document := draft.View().Document(artifact.Path); document != nil {
		retyped = !slices.ContainsFunc(at.source.Describe(draft.View(), document), func(now checks.Artifact) bool {
			return now.Type == artifact.Type
		})
	}
	written := writtenLines(draft.Change(), artifact.Abs())
	uncovered := map[checks.Identity]bool{}
	for _, finding := range p.compare(draft).added {
		_, aboutRepair := repairs[finding.Subject]
		if finding.Abs() == artifact.Abs() {
			uncovered[finding.Identity()] = !aboutRepair && !written[finding.Line]
		} else {
			uncovered[finding.Identity()] = retyped
		}
	}
	return uncovered
}

// writtenLines returns the numbers of the lines that a change leaves in a file, and that it did not have.
func writtenLines(change model.Change, path string) map[int]bool {
	written := map[int]bool{}
	for _, edit := range change.Edits {
		if edit.Path != path {
			continue
		}
		had := map[string]int{}
		for line := range markdown.Lines(edit.Before.Data) {
			had[string(line.Text)]++
		}
		for line := range markdown.Lines(edit.After.Data) {
			written[line.Number] = had[string(line.Text)] == 0
			had[string(line.Text)] = max(had[string(line.Text)]-1, 0)
		}
	}
	return written
}
