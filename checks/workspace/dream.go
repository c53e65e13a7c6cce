package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/vault"
	"brainwatch/model/dates"
	"brainwatch/model/git"
)

const kindDream = "dream"

// NeedsYou starts each remark of a dream that repeats a line of its note.
const NeedsYou = "Needs you: "

// Dream applies the clean proposals of each vault and writes the day's note, as one Change.
func Dream(windows vault.Windows) Job {
	return Job{func(p *planner) error {
		offers := slices.DeleteFunc(p.w.State().proposals(), func(offer Offer) bool {
			return offer.Artifact.Source != vault.Name || offer.Declined != nil
		})
		for i := range offers {
			if _, err := p.tryOffer(&offers[i]); isRace(err) {
				return err
			}
		}
		clean := slices.DeleteFunc(slices.Clone(offers), func(offer Offer) bool { return !offer.Clean() })
		if err := p.accept(clean, Offer.Clean); err != nil {
			return err
		}
		if len(p.plan.Accepted) < len(clean) {
			p.startOver()
			p.plan.Remarks = []string{"the transitions do not validate together, so the note is written alone"}
		}
		for _, root := range p.w.roots {
			if root.source.Name != vault.Name {
				continue
			}
			if err := p.writeDream(root.place, windows, offers); err != nil {
				return err
			}
		}
		entry := &p.plan.Entry
		entry.Kind, entry.Reason = kindDream, ""
		entry.Summary = fmt.Sprintf("wrote the dream of %s, and applied %s", dates.FormatDay(p.now), checks.Count(len(p.plan.Accepted), "transition"))
		return nil
	}}
}

// writeDream drafts the note of one vault, and repeats its "Needs you" as remarks.
func (p *planner) writeDream(at place, windows vault.Windows, offers []Offer) error {
	dream := vault.Dream{Windows: windows}
	dream.Applied, dream.Waiting = p.dreamItems(at.dir, offers)
	for _, finding := range p.w.config.adjust(p.result(at).Findings()) {
		if finding.Severity == checks.Error {
			dream.Errors = append(dream.Errors, finding)
		}
	}
	return p.step(at, func(draft *checks.Draft) error {
		needs, err := dream.Write(draft)
		if len(needs) == 0 {
			needs = []string{vault.NothingNeeded}
		}
		for _, line := range needs {
			draft.Remarkf("%s%s", NeedsYou, strings.TrimPrefix(line, "- "))
		}
		return err
	})
}

func (p *planner) startOver() {
	fresh := p.w.newPlanner(p.now)
	fresh.plan.home, fresh.plan.Entry.Time = p.plan.home, p.now
	*p = *fresh
}

func (p *planner) dreamItems(root string, offers []Offer) (applied, waiting []vault.DreamItem) {
	done := map[string]bool{}
	for _, offer := range p.plan.Accepted {
		done[offer.Key] = true
	}
	for _, offer := range offers {
		switch item := (vault.DreamItem{Proposal: offer.Proposal}); {
		case offer.Artifact.Root != root:
		case done[offer.Key]:
			applied = append(applied, item)
		default:
			item.Obstacle = obstacle(offer)
			waiting = append(waiting, item)
		}
	}
	return applied, waiting
}

func obstacle(offer Offer) string {
	var reasons []string
	for _, objection := range slices.Concat(offer.Check.Blockers, offer.Check.Warnings) {
		reasons = append(reasons, objection.Message)
	}
	return cmp.Or(strings.Join(append(reasons, offer.Doubts()...), "; "), "validation failed beside the other transitions")
}

// PrepareDreamCommit checks, before anything is written, that a dream can be committed. The function that it
// returns commits the files that today's dreams wrote, where they are still as written and not committed yet.
func (w *Workspace) PrepareDreamCommit() (commit func() (committed bool, err error), err error) {
	if w.repo.Top == "" {
		return nil, errors.New("--commit needs a git repository")
	}
	if err := git.Refusal(w.repo.Top); err != nil {
		return nil, err
	}
	day := dates.FormatDay(w.site.Clock())
	branch := ""
	if git.OnDefaultBranch(w.repo.Top) {
		if branch = "reconciler/" + day; git.HasBranch(w.repo.Top, branch) {
			return nil, checks.Refuse("the branch %s exists already; switch to it, or delete it", branch)
		}
	}
	return func() (bool, error) {
		var written []string
		for _, entry := range w.State().Ledger.Standing() {
			if entry.Kind == kindDream && dates.FormatDay(entry.Time) == day {
				written = append(written, w.store().Intact(entry)...)
			}
		}
		changed, err := git.Changed(w.repo.Top, "")
		if changed = slices.DeleteFunc(changed, func(path string) bool { return !slices.Contains(written, path) }); len(changed) == 0 {
			return false, err
		}
		return true, git.Commit(w.repo.Top, branch, "Reconciler dream: "+day, changed)
	}, nil
}
