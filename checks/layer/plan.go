package layer

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"brainwatch/checks"
	"brainwatch/model/front"
	"brainwatch/model/layer"
)

// Status is derived from stamps and evidence, and never stored.
type Status string

// The statuses of issues and milestones.
const (
	Ready      Status = "READY"
	Blocked    Status = "BLOCKED"
	Active     Status = "ACTIVE"
	Verify     Status = "VERIFY"
	Done       Status = "DONE"
	Cancelled  Status = "CANCELLED"
	Planned    Status = "PLANNED"
	Superseded Status = "SUPERSEDED"
)

// A Plan is the milestones and issues that can be read, each by id.
type Plan struct {
	ActiveMilestone *string      `json:"active_milestone"`
	Milestones      []*Milestone `json:"milestones"`
	Issues          []*Issue     `json:"issues"`

	issues     map[*layer.Document]*Issue
	milestones map[*layer.Document]*Milestone
	sealed     bool
	// unread holds the files of the plan that do not parse.
	unread []*layer.Document
}

// An Issue is a piece of work.
type Issue struct {
	ID        string `json:"id"`
	Title     string `json:"title"`
	Milestone string `json:"milestone"`
	Status    Status `json:"status"`
	// Wave is nil on or behind a cycle.
	Wave            *int     `json:"wave"`
	Priority        string   `json:"priority"`
	BlockedBy       []string `json:"blocked_by"`
	MissingEvidence []string `json:"missing_evidence"`

	document       *layer.Document
	milestone      *Milestone
	needs, unlocks []*Issue
	// unnamed shows each dependency, or the milestone, that is written so that nobody can tell which it is.
	unnamed          []string
	stamped, settled bool
}

// A Milestone is a group of issues. Total leaves out the cancelled ones.
type Milestone struct {
	ID     string `json:"id"`
	Title  string `json:"title"`
	Status Status `json:"status"`
	Done   int    `json:"done"`
	Total  int    `json:"total"`

	document *layer.Document
	issues   []*Issue
	needs    []*Milestone
	gated    bool
	depth    int
}

// KnownPlan is PlanOf, unless the manifest does not parse, so that nobody knows where the plan is.
func KnownPlan(view checks.View) (*Plan, error) {
	if manifest, ok := checks.Get[*layer.Document](view, layer.ManifestPath); ok && manifest.Fault != nil {
		fault := manifest.Fault
		return nil, fmt.Errorf("%s:%d: %s, so the plan cannot be found", manifest.Path, fault.Line, fault.Message)
	}
	return PlanOf(view), nil
}

// PlanOf derives the plan of a layer.
func PlanOf(view checks.View) *Plan {
	return checks.Memo(view, "plan", func(view checks.View) *Plan {
		plan := &Plan{
			Milestones: []*Milestone{}, Issues: []*Issue{},
			issues: map[*layer.Document]*Issue{}, milestones: map[*layer.Document]*Milestone{},
		}
		for _, document := range checks.All[*layer.Document](view) {
			plan.add(document)
		}
		slices.SortFunc(plan.Issues, func(a, b *Issue) int { return strings.Compare(a.ID, b.ID) })
		slices.SortFunc(plan.Milestones, func(a, b *Milestone) int { return strings.Compare(a.ID, b.ID) })
		plan.link(view)
		plan.derive()
		return plan
	})
}

// add keeps a file that cannot be read out of the lists; as a dependency it is there, and not DONE.
func (p *Plan) add(document *layer.Document) {
	switch id, title := document.Name(), document.Text("title"); document.Kind {
	case layer.Issue:
		p.issues[document] = &Issue{
			ID: id, Title: title, Milestone: document.Text("milestone"),
			Priority:  cmp.Or(document.Text("priority"), "p3"),
			BlockedBy: []string{}, MissingEvidence: missingEvidence(document), document: document,
			unnamed: unnamed(document, "depends_on", "milestone"),
		}
		if document.Sound() {
			p.Issues = append(p.Issues, p.issues[document])
			p.sealed = p.sealed || usesSeals(document)
		}
	case layer.Milestone:
		p.milestones[document] = &Milestone{ID: id, Title: title, document: document}
		if document.Sound() {
			p.Milestones = append(p.Milestones, p.milestones[document])
		}
	}
	if isPlanned(document) && !document.Sound() {
		p.unread = append(p.unread, document)
		p.sealed = p.sealed || document.Guessed.Seals
	}
}

// Unread lists the paths of the issues and milestones that do not parse, and so are not in the plan's lists.
func (p *Plan) Unread() []string {
	var paths []string
	for _, document := range p.unread {
		paths = append(paths, document.Path)
	}
	return paths
}

// unnamed shows the entries of some keys that are maps or lists, where names belong. They open no gate.
func unnamed(document *layer.Document, keys ...string) []string {
	var shown []string
	for _, key := range keys {
		entries := document.Get(key).List()
		if key == "milestone" {
			entries = []front.Value{document.Get(key)}
		}
		for _, entry := range entries {
			if isUnnamed(entry) {
				shown = append(shown, entry.Inline())
			}
		}
	}
	return shown
}

// isUnnamed is also true of "[ID: note]", whose map the lenient reader takes for a text.
func isUnnamed(entry front.Value) bool {
	return entry.IsNested() || strings.Contains(entry.Text, ": ")
}

// requiredEvidence counts a map or a list as a name too, so that it is not taken for covered.
func requiredEvidence(document *layer.Document) []string {
	names := []string{}
	for _, entry := range document.Get("evidence_required").List() {
		if name := entry.Inline(); name != "" {
			names = append(names, name)
		}
	}
	return names
}

func missingEvidence(document *layer.Document) []string {
	missing := requiredEvidence(document)
	for _, entry := range document.Get("evidence").List() {
		covered := entry.Get("covers").Texts()
		missing = slices.DeleteFunc(missing, func(name string) bool { return slices.Contains(covered, name) })
	}
	return missing
}

func (p *Plan) link(view checks.View) {
	for _, issue := range p.Issues {
		issue.milestone = p.milestones[named(view, layer.Milestone, issue.Milestone)]
		if issue.milestone != nil {
			issue.milestone.issues = append(issue.milestone.issues, issue)
		}
		for _, name := range issue.document.Get("depends_on").Texts() {
			need := p.issues[named(view, layer.Issue, name)]
			// A dependency that is listed twice has just been given this issue.
			if need != nil && (len(need.unlocks) == 0 || need.unlocks[len(need.unlocks)-1] != issue) {
				issue.needs = append(issue.needs, need)
				need.unlocks = append(need.unlocks, issue)
			}
		}
	}
	for _, document := range p.unread {
		// An issue that cannot be read still keeps its milestone from being DONE.
		milestone := p.milestones[named(view, layer.Milestone, document.Guessed.Milestone)]
		if milestone != nil && document.Kind == layer.Issue {
			milestone.issues = append(milestone.issues, p.issues[document])
		}
	}
	for _, milestone := range p.Milestones {
		for _, name := range milestone.document.Get("depends_on").Texts() {
			if need := p.milestones[named(view, layer.Milestone, name)]; need != nil {
				milestone.needs = append(milestone.needs, need)
			}
		}
	}
}

func isCancelled(document *layer.Document) bool {
	return strings.EqualFold(document.Text("cancelled"), "true")
}

func (p *Plan) derive() {
	for _, issue := range p.Issues {
		issue.stamp(p.sealed)
	}
	for _, milestone := range p.Milestones {
		milestone.derive()
	}
	for _, issue := range p.Issues {
		issue.derive()
	}
	p.numberWaves()
	ordered := p.milestonesInOrder()
	active := slices.IndexFunc(ordered, func(m *Milestone) bool { return m.Status == Active })
	if active < 0 {
		active = slices.IndexFunc(ordered, (*Milestone).isOpen)
	}
	if active >= 0 {
		p.ActiveMilestone = &ordered[active].ID
	}
}

func (m *Milestone) isOpen() bool {
	return !m.gated && m.Status != Done && m.Status != Cancelled && m.Status != Superseded
}

func (p *Plan) milestonesInOrder() []*Milestone {
	return slices.SortedStableFunc(slices.Values(p.Milestones), func(a, b *Milestone) int {
		return cmp.Or(cmp.Compare(a.depth, b.depth), cmp.Compare(orderOf(a.document), orderOf(b.document)))
	})
}

func orderOf(document *layer.Document) int {
	if order, err := strconv.Atoi(document.Text("order")); err == nil {
		return order
	}
	return math.MaxInt
}

// stamp gives the status that the issue's own file speaks for. It is final if it is settled.
func (i *Issue) stamp(sealed bool) {
	isComplete := completed.counts(i.document, sealed)
	i.stamped = true
	switch {
	case isCancelled(i.document):
		i.Status, i.settled = Cancelled, true
	case isComplete && len(i.MissingEvidence) == 0:
		i.Status, i.settled = Done, true
	case isComplete || verified.counts(i.document, sealed):
		i.Status = Verify
	case started.counts(i.document, sealed):
		i.Status = Active
	default:
		i.Status, i.stamped = Ready, false
	}
}

func (i *Issue) waitsFor() []*Issue {
	return slices.DeleteFunc(slices.Clone(i.needs), func(need *Issue) bool { return need.Status == Done })
}

func (i *Issue) isGated() bool { return i.milestone != nil && i.milestone.gated }

func (i *Issue) derive() {
	if i.settled {
		return
	}
	for _, need := range i.waitsFor() {
		i.BlockedBy = append(i.BlockedBy, need.ID)
	}
	i.BlockedBy = append(i.BlockedBy, i.unnamed...)
	slices.Sort(i.BlockedBy)
	if i.isGated() {
		i.BlockedBy = append(i.BlockedBy, "milestone:"+i.milestone.ID)
	}
	if i.isGated() || !i.stamped && len(i.BlockedBy) > 0 {
		i.Status = Blocked
	}
}

// derive settles a milestone after those that it depends on. One that is met again on
// the way lies on a cycle, and is not DONE.
func (m *Milestone) derive() {
	if m.Status != "" || !m.document.Sound() {
		return
	}
	m.Status = Blocked
	waits := len(unnamed(m.document, "depends_on")) > 0
	for _, need := range m.needs {
		need.derive()
		waits = waits || need.Status != Done
		m.depth = max(m.depth, need.depth+1)
	}
	counts := map[Status]int{}
	for _, issue := range m.issues {
		if issue.Status != Ready || len(issue.waitsFor())+len(issue.unnamed) == 0 {
			counts[issue.Status]++
		}
	}
	m.Done, m.Total = counts[Done], len(m.issues)-counts[Cancelled]
	isProven := len(missingEvidence(m.document)) == 0
	allDone := m.Done > 0 && m.Done == m.Total
	onlyEvidence := len(m.issues) == 0 && len(m.document.Get("evidence_required").Texts()) > 0
	switch {
	case isCancelled(m.document):
		m.Status = Cancelled
	case len(m.document.Get("superseded_by").Texts()) > 0:
		m.Status = Superseded
	case waits:
		m.gated = true
	case isProven && (allDone || onlyEvidence):
		m.Status = Done
	case allDone:
		m.Status = Verify
	case counts[Active]+counts[Verify]+m.Done > 0:
		m.Status = Active
	case len(m.issues) == 0 || counts[Ready] > 0:
		m.Status = Planned
	}
}

func isPlanned(document *layer.Document) bool {
	return document.Kind == layer.Issue || document.Kind == layer.Milestone
}
