package agent

import (
	"cmp"

	"brainwatch/checks"
	"brainwatch/checks/brain"
	"brainwatch/checks/workspace"
	"brainwatch/views"
)

func (s server) addQuestions() {
	ask(s, "check", "Validate the repository's memory. Lists errors first, then warnings and notes, "+
		"each with its line and a hint.", s.check)
	ask(s, "explain", "Say what a finding's code means, why it matters and how to repair it.", explain)
	ask(s, "threads", "List the threads of the project brain, in index order.", threads)
	ask(s, "search", "Find artifacts of any source by words in their id, title, tags or body.", search)
	ask(s, "show", "Read an artifact of any source: its fields, body and files, and if asked its commits.", s.show)
	ask(s, "edges", "List the neighbours of an artifact of any source.", edges)
	ask(s, "proposals",
		"List the status changes that the files suggest, each with its evidence and pre-flight.", s.proposals)
}

type checkArguments struct {
	Path   string `json:"path,omitempty" jsonschema:"report only on this file or directory"`
	Source string `json:"source,omitempty" jsonschema:"only this source: brain, vault, contracts, layer or review"`
	Paging
}

type checkResult struct {
	views.Report
	Page
}

func (s server) check(_ *workspace.State, in checkArguments) (out checkResult, err error) {
	state := s.workspace.Settle()
	if in.Source != "" {
		state, err = need(state, in.Source)
	} else if len(state.Results) == 0 {
		err = errNoSource
	}
	if err != nil {
		return out, err
	}
	report, err := state.Report(workspace.Selection{Scope: brain.Scope{Path: in.Path}})
	if err = cmp.Or(err, state.Trouble); err != nil {
		return out, err
	}
	summary := views.Summarise(report)
	ordered := views.GravestFirst(report.Selected)
	return paged(ordered, in.Paging, func(findings []checks.Finding, page Page) checkResult {
		report.Selected = findings
		shown := views.NewReport(report, false)
		shown.Summary, shown.OK = summary, summary.Passes(false)
		return checkResult{shown, page}
	}), nil
}

func explain(_ *workspace.State, in struct {
	Code string `json:"code" jsonschema:"a finding's code, such as V-07"`
}) (views.Rule, error) {
	rule, err := workspace.FindRule(in.Code)
	return views.NewRule(rule), err
}

type threadsArguments struct {
	Status          string `json:"status,omitempty" jsonschema:"active, in-review, parked or archived"`
	Maturity        string `json:"maturity,omitempty" jsonschema:"exploring, refining or locking"`
	Owner           string `json:"owner,omitempty"`
	Assigned        string `json:"assigned,omitempty" jsonschema:"a name in assigned_to"`
	Domain          string `json:"domain,omitempty" jsonschema:"a tree_domain, or one above it"`
	IncludeArchived bool   `json:"include_archived,omitempty"`
	Paging
}

type threadsResult struct {
	views.Threads
	Page
}

func threads(state *workspace.State, in threadsArguments) (out threadsResult, err error) {
	state, err = need(state, brain.Name)
	if err != nil {
		return out, err
	}
	selected, err := brain.ThreadQuery{
		Statuses:        listOf(in.Status),
		Maturities:      listOf(in.Maturity),
		Owner:           in.Owner,
		Assigned:        in.Assigned,
		Domain:          in.Domain,
		IncludeArchived: in.IncludeArchived,
	}.Select(state.Views(brain.Name))
	return paged(selected, in.Paging, func(part []brain.Thread, page Page) threadsResult {
		return threadsResult{views.NewThreads(state, part), page}
	}), err
}

func listOf(value string) []string {
	if value == "" {
		return nil
	}
	return []string{value}
}

// Filters are the arguments that both search tools have.
type Filters struct {
	Type   string `json:"type,omitempty" jsonschema:"only artifacts of this type"`
	Status string `json:"status,omitempty"`
	Author string `json:"author,omitempty"`
	Paging
}

type searchArguments struct {
	Text string `json:"text,omitempty" jsonschema:"words that must all occur"`
	Filters
}

type searchResult struct {
	views.Matches
	Page
}

func search(state *workspace.State, in searchArguments) (searchResult, error) {
	return in.page(state.Search(in.query(in.Text))), nil
}

func (f Filters) query(text string) workspace.Query {
	return workspace.Query{Text: text, Type: f.Type, Status: f.Status, Author: f.Author}
}

func (f Filters) page(hits []workspace.Hit) searchResult {
	return paged(hits, f.Paging, func(part []workspace.Hit, page Page) searchResult {
		return searchResult{views.NewMatches(part), page}
	})
}

type edgesArguments struct {
	ID        string `json:"id" jsonschema:"an artifact's id or path"`
	Kind      string `json:"kind,omitempty" jsonschema:"only edges of this kind"`
	Direction string `json:"direction,omitempty" jsonschema:"outgoing, incoming or both"`
	Paging
}

type edgesResult struct {
	views.Edges
	Page
}

func edges(state *workspace.State, in edgesArguments) (edgesResult, error) {
	filter, badFilter := workspace.NewEdgeFilter(in.Kind, in.Direction)
	centre, unknown := state.Resolve(in.ID)
	if err := cmp.Or(badFilter, unknown); err != nil {
		return edgesResult{}, err
	}
	return in.page(centre, state.Neighbourhood(centre, filter, 1)), nil
}

func (in edgesArguments) page(centre checks.Artifact, spokes []workspace.Spoke) edgesResult {
	return paged(spokes, in.Paging, func(part []workspace.Spoke, page Page) edgesResult {
		return edgesResult{views.NewEdges(centre, part), page}
	})
}

type proposalsArguments struct {
	IDs []string `json:"ids,omitempty" jsonschema:"only these artifacts and their direct neighbours"`
	Paging
}

type proposalsResult struct {
	views.Reconciliation
	Page
}

func (s server) proposals(state *workspace.State, in proposalsArguments) (proposalsResult, error) {
	touched, err := state.Touched(in.IDs, "")
	if err != nil {
		return proposalsResult{}, err
	}
	return paged(state.Proposals(touched), in.Paging, func(offers []workspace.Offer, page Page) proposalsResult {
		return proposalsResult{views.NewReconciliation(s.workspace.Judge(offers), nil), page}
	}), nil
}
