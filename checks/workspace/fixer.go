package workspace

import (
	"errors"
	"fmt"
	"slices"

	"brainwatch/checks"
	"brainwatch/model"
)

// A fix holds the lines and offsets of the file that it was made for, so fixes
// are made in rounds. A round gives each file one patch: all its splices, or one
// other fix. The patches are validated together; if that fails, in halves, until
// the one at fault stands alone. So the cost follows the number of findings.

// A fixer repairs the findings of one root.
type fixer struct {
	*planner
	at place
	// due counts the findings that are still to be tried.
	due map[checks.Identity]int
	// singly holds the files whose splices were refused together, and are now tried one by one.
	singly   map[string]bool
	refusals []error
	// requested are the findings that are fixed on request. The planner's results may lack them.
	requested []checks.Finding
	// finishing is set once only the fixes that come last are left.
	finishing bool
}

func newFixer(p *planner, at place) *fixer {
	return &fixer{planner: p, at: at, due: map[checks.Identity]int{}, singly: map[string]bool{}}
}

type offeredFix struct {
	finding checks.Finding
	fix     *checks.Fix
}

// A patch is some fixes, drafted.
type patch struct {
	fixes []offeredFix
	draft *checks.Draft
}

func (f *fixer) run() error {
	for len(f.due) > 0 {
		groups := f.nextRound()
		if len(groups) == 0 && f.finishing {
			return nil
		}
		f.finishing = f.finishing || len(groups) == 0
		patches, err := f.draftAll(groups)
		if err != nil {
			return err
		}
		if err := f.apply(patches); err != nil {
			return err
		}
	}
	return nil
}

// nextRound takes the fixes of a round off the due list, grouped by file.
func (f *fixer) nextRound() [][]offeredFix {
	result, partial := f.result(f.at), f.w.State().PartialCheckout()
	var groups [][]offeredFix
	groupOf, closed := map[string]int{}, map[string]bool{}
	for _, finding := range slices.Concat(result.Findings(), f.requested) {
		identity := finding.Identity()
		if f.due[identity] == 0 || closed[identity.Path] {
			continue
		}
		fix := result.Remedy(finding).Fix
		joins := fix != nil && fix.Splice != nil && fix.Splice.Path == finding.File && !f.singly[identity.Path]
		group, begun := groupOf[identity.Path]
		if fix != nil && (begun && !joins || fix.Last && !f.finishing) {
			continue
		}
		f.count(identity, -1)
		switch {
		case fix == nil:
		case fix.Removes && partial != "":
			f.refuse(finding, checks.Refuse("it removes text, which waits while there is a %s", partial))
		case begun:
			groups[group] = append(groups[group], offeredFix{finding, fix})
		default:
			groupOf[identity.Path], closed[identity.Path] = len(groups), !joins
			groups = append(groups, []offeredFix{{finding, fix}})
		}
	}
	return groups
}

func (f *fixer) count(identity checks.Identity, by int) {
	f.due[identity] += by
	if f.due[identity] == 0 {
		delete(f.due, identity)
	}
}

func (f *fixer) postpone(fixes ...offeredFix) {
	for _, offered := range fixes {
		f.count(offered.finding.Identity(), 1)
	}
}

// draftAll drafts each group on the files as they are. One that touches what an earlier one did waits for the next
// round, and a move has a round to itself.
func (f *fixer) draftAll(groups [][]offeredFix) ([]patch, error) {
	var patches []patch
	touched := map[string]bool{}
	for i, group := range groups {
		drafted, err := f.draftGroup(group)
		if isRace(err) {
			return nil, err
		}
		if err != nil {
			f.reject(drafted, err)
			continue
		}
		change := drafted.draft.Change()
		moves := len(change.Moves) > 0
		overlaps := slices.ContainsFunc(change.Paths(), func(at string) bool { return touched[at] })
		if moves && len(patches) > 0 || overlaps {
			f.postpone(drafted.fixes...)
			continue
		}
		patches = append(patches, drafted)
		if moves {
			f.postpone(slices.Concat(groups[i+1:]...)...)
			break
		}
		for _, path := range change.Paths() {
			touched[path] = true
		}
	}
	return patches, nil
}

func (f *fixer) draftGroup(group []offeredFix) (patch, error) {
	drafted := patch{fixes: group, draft: f.draft(f.at)}
	if err := mayWrite(f.at, drafted.draft); err != nil {
		return drafted, err
	}
	if len(group) == 1 {
		return drafted, group[0].fix.Apply(drafted.draft)
	}
	splices := make([]*checks.Splice, len(group))
	for i, offered := range group {
		splices[i] = offered.fix.Splice
	}
	made, err := drafted.draft.Splice(splices[0].Path, splices)
	if err != nil {
		return drafted, err
	}
	drafted.fixes = nil
	for i, offered := range group {
		if made[i] {
			drafted.fixes = append(drafted.fixes, offered)
		} else {
			f.postpone(offered)
		}
	}
	return drafted, nil
}

// apply takes patches of different files into the plan, but for those that add an error.
func (f *fixer) apply(patches []patch) error {
	if len(patches) == 0 {
		return nil
	}
	draft := f.draft(f.at)
	for _, drafted := range patches {
		if err := draft.Include(drafted.draft); err != nil {
			return err
		}
	}
	added := f.newErrors(draft)
	switch first := patches[0]; {
	case len(added) == 0:
	case len(patches) > 1:
		half := len(patches) / 2
		return errors.Join(f.apply(patches[:half]), f.apply(patches[half:]))
	case len(first.fixes) == 1 && first.fixes[0].finding.Masks():
		// The fix does nothing but repair the value, so it has only uncovered them.
	default:
		f.reject(first, refuseErrors(added))
		return nil
	}
	for _, drafted := range patches {
		for _, offered := range drafted.fixes {
			f.plan.Fixed = append(f.plan.Fixed, Repair{offered.finding, offered.fix.Title})
		}
	}
	f.followMoves(draft.Change())
	return f.take(draft)
}

// reject gives up a single fix, and has several tried again one by one.
func (f *fixer) reject(drafted patch, cause error) {
	first := drafted.fixes[0].finding
	if len(drafted.fixes) == 1 {
		f.refuse(first, cause)
		return
	}
	f.singly[first.Abs()] = true
	f.postpone(drafted.fixes...)
}

func (f *fixer) refuse(finding checks.Finding, cause error) {
	message := fmt.Sprintf("%s in %s is not fixed: %v", finding.Code, f.w.State().Show(finding.Abs()), cause)
	refusal := &checks.Refusal{Message: message}
	if inner, ok := errors.AsType[*checks.Refusal](cause); ok {
		refusal.Findings = inner.Findings
	}
	f.refusals = append(f.refusals, refusal)
}

func (f *fixer) followMoves(change model.Change) {
	if len(change.Moves) == 0 {
		return
	}
	moved := make(map[checks.Identity]int, len(f.due))
	for identity, count := range f.due {
		identity.Path = change.Destination(identity.Path)
		moved[identity] += count
	}
	f.due = moved
}
