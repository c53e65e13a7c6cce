package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/keymap"
	"brainwatch/model/dates"
	"brainwatch/views"
)

var proposalsIndex = slices.Index(keymap.Panes, "Proposals")

func proposalsPane() *list {
	return &list{
		title: "Proposals", build: buildProposals,
		hasSource: anySource(func(source *checks.Source) bool { return source.Transition != nil }),
		applyAll: func(items []*item, marked bool) (workspace.Job, string) {
			if marked {
				return workspace.Accept(offersOf(items)...), "Apply the marked proposals?"
			}
			return workspace.AcceptClean(offersOf(items)...), "Apply the clean proposals?"
		},
	}
}

func offersOf(items []*item) []workspace.Offer {
	return views.Each(items, func(item *item) workspace.Offer { return *item.offer })
}

func buildProposals(r request) content {
	built := content{empty: "Nothing is proposed. When the files suggest a change of status, it shows here."}
	offers, section := r.workspace.Triage(r.state), ""
	for i := range offers {
		row, title := offerItem(r.state, &offers[i])
		if title != section {
			built.items = append(built.items, heading(title))
			section = title
		}
		built.items = append(built.items, row)
		if offers[i].Declined == nil {
			built.count++
			built.anyClean = built.anyClean || offers[i].Clean()
		}
	}
	return built
}

func offerItem(state *workspace.State, offer *workspace.Offer) (row item, section string) {
	artifact := &offer.Artifact
	row = item{key: offer.Key, artifact: artifact, file: artifact.Abs(), line: artifact.Line, offer: offer}
	row.detail = func(p *page) { explainOffer(p, *offer) }
	row.Title = cmp.Or(artifact.Title, artifact.ID)
	row.Tags = []checks.Tag{{Text: "→ " + offer.To, Tone: checks.Active}, {Text: artifact.Type, Tone: checks.Quiet}}
	switch {
	case offer.Declined != nil:
		row.Sign, section = checks.Tag{Text: "–", Tone: checks.Quiet}, "Declined"
	case offer.Clean():
		row.Sign, section = checks.Tag{Text: "✓", Tone: checks.Good}, "Clean"
	default:
		row.Sign, section = checks.Tag{Text: "?", Tone: checks.Attention}, "Needs a person"
	}
	if len(offer.Alternatives) > 0 {
		row.verb = "choose outcome"
		row.act = func(d *dashboard) tea.Cmd { return d.open(outcomeMenu(*offer)) }
		return row, section
	}
	f := statusForm(*artifact, state.ActionsOn(*artifact), offer.Request)
	if slices.ContainsFunc(f.action.Inputs, isRequired) {
		row.verb, row.act = "apply", f.fillIn
	}
	return row, section
}

func explainOffer(p *page, offer workspace.Offer) {
	p.title = statusChange(offer.Artifact, offer.To)
	if entry := offer.Declined; entry != nil {
		day, reason := dates.FormatDay(entry.Time), cmp.Or(entry.Reason, "no reason given")
		p.labelled(checks.Quiet, "declined", fmt.Sprintf("by %s on %s: %s", entry.Actor, day, reason))
	}
	p.labelled(checks.Active, "reason", offer.Reason)
	if len(offer.Evidence) > 0 {
		evidence := views.Each(offer.Evidence, func(cited checks.Artifact) string {
			return fmt.Sprintf("%s (%s %s)", cmp.Or(cited.Title, cited.ID), cited.Status, cited.Type)
		})
		p.labelled(checks.Active, "evidence", checks.Some(evidence))
	}
	if len(offer.Alternatives) > 0 {
		p.labelled(checks.Attention, "outcomes", checks.Some(views.Each(outcomesOf(offer), nameOutcome)))
	} else if doubts := offer.Doubts(); len(doubts) > 0 {
		p.labelled(checks.Attention, "for you", strings.Join(doubts, "; "))
	}
	p.preview(workspace.Accept(offer), "apply")
	p.gap()
	p.artifact(offer.Artifact)
}

func outcomesOf(offer workspace.Offer) []checks.Request {
	return append([]checks.Request{offer.Request}, offer.Alternatives...)
}

func whyNotDecline(d *dashboard) string {
	if d.selectedOrZero().offer == nil {
		return "Only a proposal can be declined. A violation goes away when it is repaired."
	}
	return ""
}

func declineHint(d *dashboard) hint {
	return hintIf(d.current().selected().offer.Declined == nil, "decline", primary)
}

func (d *dashboard) decline() tea.Cmd {
	d.planOnward()
	items := d.current().marked()
	if len(items) == 0 {
		items = []*item{d.current().selected()}
	}
	offers := offersOf(items)
	record := func(d *dashboard, reason string) tea.Cmd {
		return d.commit(func(w *workspace.Workspace) (workspace.Plan, error) {
			return w.Apply(workspace.Decline(reason, offers...))
		})
	}
	label := "Why decline " + checks.Count(len(offers), "proposal") + "? (optional)"
	return d.ask(prompt{label: label, entered: record}, "")
}
