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
	"brainwatch/views/screen"
)

var proposalsIndex = slices.Index(keymap.Panes, "Proposals")

func proposalsPane() *list {
	return &list{
		title: "Proposals", build: buildProposals,
		isFed: func(state *workspace.State) bool {
			return slices.ContainsFunc(state.Results, func(result *checks.Result) bool { return result.Source().Transition != nil })
		},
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
			built.items, section = append(built.items, heading(title)), title
		}
		if built.items = append(built.items, row); offers[i].Declined == nil {
			built.count++
			built.anyClean = built.anyClean || offers[i].Clean()
		}
	}
	return built
}

func offerItem(state *workspace.State, offer *workspace.Offer) (row item, section string) {
	artifact := &offer.Artifact
	row = item{key: offer.Key, artifact: artifact, file: artifact.Abs(), line: artifact.Line, offer: offer, detail: func(p *page) { explainOffer(p, *offer) }}
	row.Row = screen.Row{Title: cmp.Or(artifact.Title, artifact.ID), Tags: []checks.Tag{{Text: "→ " + offer.To, Tone: checks.Active}}}
	switch {
	case offer.Declined != nil:
		row.Sign, section = checks.Tag{Text: "–", Tone: checks.Quiet}, "Declined"
	case offer.Clean():
		row.Sign, section = checks.Tag{Text: "✓", Tone: checks.Good}, "Clean"
	default:
		row.Sign, section = checks.Tag{Text: "?", Tone: checks.Attention}, "Needs a person"
	}
	row.Tags = append(row.Tags, checks.Tag{Text: artifact.Type, Tone: checks.Quiet})
	if len(offer.Alternatives) > 0 {
		row.verb, row.act = "choose outcome", func(d *dashboard) tea.Cmd {
			return d.open(movesMenu("Which outcome for "+artifact.ID+"?", *artifact, append([]checks.Request{offer.Request}, offer.Alternatives...)))
		}
	} else if move := moveTo(state.Moves(*artifact), offer.To); slices.ContainsFunc(move.Inputs, isRequired) {
		row.verb, row.act = "apply", func(d *dashboard) tea.Cmd { return d.completeMove(*artifact, move, offer.Values) }
	}
	return row, section
}

func explainOffer(p *page, offer workspace.Offer) {
	p.title = fmt.Sprintf("%s: %s → %s", offer.Artifact.ID, offer.Artifact.Status, offer.To)
	if entry := offer.Declined; entry != nil {
		p.labelled(checks.Quiet, "declined", fmt.Sprintf("by %s on %s: %s", entry.Actor, dates.FormatDay(entry.Time), cmp.Or(entry.Reason, "no reason given")))
	}
	p.labelled(checks.Active, "reason", offer.Reason)
	if len(offer.Evidence) > 0 {
		p.labelled(checks.Active, "evidence", checks.Some(views.Each(offer.Evidence, func(cited checks.Artifact) string {
			return fmt.Sprintf("%s (%s %s)", cmp.Or(cited.Title, cited.ID), cited.Status, cited.Type)
		})))
	}
	if len(offer.Alternatives) > 0 {
		p.labelled(checks.Attention, "outcomes", checks.Some(views.Each(append([]checks.Request{offer.Request}, offer.Alternatives...), nameOutcome)))
	} else if doubts := offer.Doubts(); len(doubts) > 0 {
		p.labelled(checks.Attention, "for you", strings.Join(doubts, "; "))
	}
	p.preview(workspace.Accept(offer), "apply")
	p.gap()
	p.artifact(offer.Artifact)
}

func (d *dashboard) decline() tea.Cmd {
	l := d.current()
	items := l.rows(true)
	if len(items) == 0 && l.selected() != nil {
		items = []*item{l.selected()}
	}
	if len(items) == 0 || items[0].offer == nil {
		d.say(checks.Attention, "Only a proposal can be declined. A violation goes away when it is repaired.")
		return nil
	}
	if !d.mayWrite() {
		return nil
	}
	offers := offersOf(items)
	return d.ask(prompt{label: "Why decline " + checks.Count(len(offers), "proposal") + "? (optional)", entered: func(d *dashboard, reason string) tea.Cmd {
		return d.commit(func(w *workspace.Workspace) (workspace.Plan, error) {
			return w.Apply(workspace.Decline(reason, offers...))
		})
	}}, "")
}
