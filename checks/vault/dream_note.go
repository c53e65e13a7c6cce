package vault

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model/dates"
	"brainwatch/model/vault"
)

// nothingNeeded stands under an empty "Needs you".
const nothingNeeded = "nothing this pass"

const (
	dreamSuffix    = "-reconciler-dream"
	appliedHeading = "#### APPLIED"
)

// A DreamItem is a proposal as the dream note tells of it.
type DreamItem struct {
	checks.Proposal
	// Obstacle says why it was not applied.
	Obstacle string
}

// A Dream is what the day's note tells of.
type Dream struct {
	Windows          Windows
	Applied, Waiting []DreamItem
	// Errors are those that the vault has after the transitions.
	Errors []checks.Finding
}

// Write drafts the day's note, and returns its "Needs you" as lines for a terminal. A note of the same day is
// replaced, unless someone edited it.
func (d Dream) Write(change *checks.Draft) (needs []string, err error) {
	view, today := change.View(), dates.FormatDay(change.Now())
	at := "discussions/" + today + dreamSuffix + ".md"
	earlier, applied, err := earlierDream(view, at)
	if err != nil {
		return nil, err
	}
	for _, item := range d.Applied {
		if line := item.appliedLine(); !slices.Contains(applied, line) {
			applied = append(applied, line)
		}
	}
	var proposals []string
	for _, item := range agedBy(view, d.Windows, d.Waiting) {
		needs = append(needs, item.question())
		proposals = append(proposals, item.proposedLine())
	}
	reflection := Reflect(d.Windows, view)
	needs = slices.Concat(errorLines(d.Errors), needs, gapLines(reflection))
	body := fmt.Sprintf("Window: last %d days. Written by `brainwatch dream`.\n", d.Windows.Recent) +
		block("## Needs you", slices.Clone(needs), nothingNeeded) +
		hygiene(reflection) +
		"\n### Transitions\n" +
		block(appliedHeading, applied, "None.") +
		block("#### PROPOSED", proposals, "None.") +
		strategy(view, reflection)
	head := &fields.Head{Aligned: true}
	head.Text("id", today+dreamSuffix).Text("type", string(vault.SessionNote))
	head.Text("author", "reconciler").Date("created", today)
	note := string(head.File("Reconciler dream — "+today, body)) + "\n"
	return needs, change.Replace(at, earlier, []byte(note+sealOf(note)))
}

func errorLines(found []checks.Finding) []string {
	const most = 20
	var lines []string
	for _, finding := range found[:min(most, len(found))] {
		place := fmt.Sprintf("%s:%d", finding.File, finding.Line)
		lines = append(lines, fmt.Sprintf("- `%s` has the error %s: %s.", place, finding.Code, finding.Message))
	}
	if len(found) > most {
		rest := checks.Count(len(found)-most, "more error")
		lines = append(lines, fmt.Sprintf("- `brainwatch --once` lists %s.", rest))
	}
	return lines
}

func gapLines(r Reflection) []string {
	var lines []string
	for _, problem := range r.Orphans {
		lines = append(lines, fmt.Sprintf("- `%s`: no design answers this problem.", problem.ID))
	}
	for _, inquiry := range r.PendingSyntheses {
		lines = append(lines, fmt.Sprintf("- `%s`: this inquiry waits for its synthesis.", inquiry.ID))
	}
	return lines
}

// agedBy brings the proposals that are made by age, which go by the default windows, in line with the dream's.
func agedBy(view checks.View, windows Windows, waiting []DreamItem) []DreamItem {
	if windows == DefaultWindows {
		return waiting
	}
	for _, document := range checks.All[*vault.Document](view) {
		_, before := proposalFor(view, document, DefaultWindows)
		if proposal, now := proposalFor(view, document, windows); now && !before {
			waiting = append(waiting, DreamItem{proposal, "its age alone speaks for it"})
		} else if before && !now {
			isAboutIt := func(item DreamItem) bool { return item.Artifact.Path == document.Path }
			waiting = slices.DeleteFunc(waiting, isAboutIt)
		}
	}
	return waiting
}

func (d DreamItem) appliedLine() string {
	return fmt.Sprintf("- %s; evidence: %s", d.headline(), d.cited())
}

func (d DreamItem) proposedLine() string {
	return fmt.Sprintf("- %s; %s; evidence: %s; held back: %s", d.headline(), d.Reason, d.cited(), d.Obstacle)
}

func (d DreamItem) question() string {
	return fmt.Sprintf("- `%s`: should it become %s? It waits for you: %s.", d.Artifact.ID, d.To, d.Obstacle)
}

func (d DreamItem) headline() string {
	return fmt.Sprintf("`%s` (%s): %s → %s", d.Artifact.ID, d.Artifact.Type, d.Artifact.Status, d.To)
}

func (d DreamItem) cited() string {
	var ids []string
	for _, artifact := range d.Evidence {
		ids = append(ids, "`"+artifact.ID+"`")
	}
	return cmp.Or(checks.Some(ids), "its age")
}

func block(heading string, lines []string, empty string) string {
	for i, line := range lines {
		// A person's words stay on their line, and open no comment.
		lines[i] = strings.ReplaceAll(strings.Join(strings.Fields(line), " "), "<!--", `<\!--`)
	}
	return "\n" + heading + "\n\n" + cmp.Or(strings.Join(lines, "\n"), empty) + "\n"
}

func (a Activity) line() string {
	return fmt.Sprintf("`%s`: %d in all, %d recent, last activity %s", a.of.Name(), a.Total, a.Recent, a.Last)
}

func hygiene(r Reflection) string {
	var scopes, arcs, gaps []string
	recent := 0
	for _, scope := range r.Scopes {
		recent += scope.Recent
	}
	for _, scope := range r.Scopes {
		remark := ""
		if scope.Recent == 0 && is(scope.of, active) {
			remark = " (a candidate for retirement)"
		} else if len(r.Scopes) > 1 && 2*scope.Recent > recent {
			remark = " (more than half of the attention)"
		}
		scopes = append(scopes, "- "+scope.line()+remark)
	}
	for _, arc := range r.Arcs {
		if is(arc.of, open) {
			arcs = append(arcs, "- "+arc.line())
		}
	}
	for _, group := range r.Gaps() {
		var listed []string
		for _, note := range group.Notes {
			listed = append(listed, fmt.Sprintf("`%s` (%s)", note.ID, note.Detail))
		}
		gaps = append(gaps, fmt.Sprintf("- **%s**: %s", group.Title, cmp.Or(strings.Join(listed, "; "), "none")))
	}
	return "\n## Part A — Graph hygiene\n" + block("### Activity heatmap", scopes, "0 scopes.") +
		block("### Arc momentum", arcs, "0 open arcs.") + block("### Gaps", gaps, "")
}
