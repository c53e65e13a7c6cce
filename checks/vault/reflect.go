package vault

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"brainwatch/checks"
	"brainwatch/model/dates"
	"brainwatch/model/vault"
)

// A Reflection is the momentum and the gaps of a vault.
type Reflection struct {
	Windows
	Scopes           []ScopeActivity `json:"scope_activity"`
	Arcs             []ArcMomentum   `json:"arc_momentum"`
	Orphans          []Gap           `json:"orphan_problem_briefs"`
	StaleDesigns     []StaleDesign   `json:"stale_design_briefs"`
	PendingSyntheses []Gap           `json:"pending_syntheses"`
	StaleArcs        []StaleArc      `json:"stale_arcs"`
}

// A Day is a date in JSON, or null.
type Day struct{ time.Time }

// MarshalJSON writes 2026-04-22, or null.
func (d Day) MarshalJSON() ([]byte, error) {
	if d.IsZero() {
		return []byte("null"), nil
	}
	return []byte(`"` + d.String() + `"`), nil
}

func (d Day) String() string {
	if d.IsZero() {
		return "never"
	}
	return dates.FormatDay(d.Time)
}

// Activity counts the artifacts in a scope or an arc.
type Activity struct {
	Total  int `json:"n_total"`
	Recent int `json:"n_recent"`
	Last   Day `json:"last_activity"`

	of *vault.Document
}

// ScopeActivity is the Activity of a scope.
type ScopeActivity struct {
	ID string `json:"scope_id"`
	Activity
}

// ArcMomentum is the Activity of an arc.
type ArcMomentum struct {
	ID     string `json:"arc_id"`
	Status string `json:"status"`
	Activity
}

// A Gap is an artifact that waits for something.
type Gap struct {
	ID      string `json:"id"`
	Status  string `json:"status"`
	Created Day    `json:"created"`
	Title   string `json:"title"`
	Path    string `json:"path"`
}

// A StaleDesign has been undecided for long.
type StaleDesign struct {
	Gap
	DaysOld int `json:"days_old"`
}

// A StaleArc is open and quiet.
type StaleArc struct {
	Gap
	Last      Day  `json:"last_activity"`
	DaysQuiet *int `json:"days_since_activity"`
}

// Reflect looks over some vaults.
func Reflect(windows Windows, views ...checks.View) Reflection {
	r := Reflection{
		Windows: windows, Scopes: []ScopeActivity{}, Arcs: []ArcMomentum{}, Orphans: []Gap{},
		StaleDesigns: []StaleDesign{}, PendingSyntheses: []Gap{}, StaleArcs: []StaleArc{},
	}
	for _, view := range views {
		for _, document := range checks.All[*vault.Document](view) {
			r.add(view, document)
		}
	}
	newestFirst := func(a, b Gap) int {
		return cmp.Or(b.Created.Compare(a.Created.Time), strings.Compare(a.ID, b.ID))
	}
	slices.SortStableFunc(r.Scopes, func(a, b ScopeActivity) int { return a.compare(b.Activity) })
	slices.SortStableFunc(r.Arcs, func(a, b ArcMomentum) int { return a.compare(b.Activity) })
	slices.SortStableFunc(r.Orphans, newestFirst)
	slices.SortStableFunc(r.PendingSyntheses, newestFirst)
	slices.SortStableFunc(r.StaleDesigns, func(a, b StaleDesign) int {
		return cmp.Or(cmp.Compare(b.DaysOld, a.DaysOld), strings.Compare(a.ID, b.ID))
	})
	slices.SortStableFunc(r.StaleArcs, func(a, b StaleArc) int {
		order := a.Last.Compare(b.Last.Time)
		if a.Last.IsZero() || b.Last.IsZero() {
			order = -order // null sorts last
		}
		return cmp.Or(order, strings.Compare(a.ID, b.ID))
	})
	return r
}

func (a Activity) compare(b Activity) int {
	byName := strings.Compare(a.of.Name(), b.of.Name())
	return cmp.Or(cmp.Compare(b.Recent, a.Recent), b.Last.Compare(a.Last.Time), byName)
}

func (r *Reflection) add(view checks.View, document *vault.Document) {
	gap := Gap{
		ID: document.Name(), Status: document.Status, Created: Day{document.Created.Truncate(day)},
		Title: document.Title, Path: document.Path,
	}
	switch age := dates.DaysBetween(document.Created, view.Now()); {
	case document.Type == vault.Scope:
		r.Scopes = append(r.Scopes, ScopeActivity{gap.ID, r.activity(view, document, "scopes")})
	case document.Type == vault.Arc:
		activity := r.activity(view, document, "arc")
		r.Arcs = append(r.Arcs, ArcMomentum{gap.ID, gap.Status, activity})
		stale := StaleArc{Gap: gap, Last: activity.Last}
		if !stale.Last.IsZero() {
			stale.DaysQuiet = new(dates.DaysBetween(stale.Last.Time, view.Now()))
		}
		if is(document, open) && (stale.DaysQuiet == nil || *stale.DaysQuiet >= r.StaleArc) {
			r.StaleArcs = append(r.StaleArcs, stale)
		}
	case isA(document, vault.Problem, draft, accepted):
		isAlive := func(design *vault.Document) bool {
			return design.Type == vault.Design && !is(design, rejected, superseded)
		}
		if !slices.ContainsFunc(sources(view, document, "frames"), isAlive) {
			r.Orphans = append(r.Orphans, gap)
		}
	case isA(document, vault.Design, draft, proposed) && !document.Created.IsZero() && age >= r.StaleDesign:
		r.StaleDesigns = append(r.StaleDesigns, StaleDesign{gap, age})
	case isA(document, vault.Inquiry, readyForSynthesis) && len(synthesesOf(view, document)) == 0:
		r.PendingSyntheses = append(r.PendingSyntheses, gap)
	}
}

func (r *Reflection) activity(view checks.View, of *vault.Document, kind string) Activity {
	members := sources(view, of, kind)
	activity := Activity{Total: len(members), of: of}
	for _, member := range members {
		if !member.Created.IsZero() && dates.DaysBetween(member.Created, view.Now()) <= r.Recent {
			activity.Recent++
		}
	}
	if latest := newest(members); latest != nil {
		activity.Last = Day{latest.Created.Truncate(day)}
	}
	return activity
}

// A GapNote is one gap in words.
type GapNote struct {
	Gap
	// Label is one word, and Detail the figure behind it.
	Label, Detail string
}

// A GapGroup is the gaps of one kind.
type GapGroup struct {
	Title string
	Notes []GapNote
}

// Gaps puts the four lists of gaps into words.
func (r Reflection) Gaps() []GapGroup {
	groups := []GapGroup{
		{Title: "Orphan problem-briefs"},
		{Title: "Stale design-briefs"},
		{Title: "Pending syntheses"},
		{Title: "Stale open arcs"},
	}
	add := func(group int, gap Gap, label, detail string) {
		groups[group].Notes = append(groups[group].Notes, GapNote{gap, label, detail})
	}
	for _, gap := range r.Orphans {
		add(0, gap, "orphan", gap.Status+", and no live design frames it")
	}
	for _, design := range r.StaleDesigns {
		add(1, design.Gap, "stale", design.Status+", "+checks.Count(design.DaysOld, "day")+" old")
	}
	for _, gap := range r.PendingSyntheses {
		add(2, gap, "no synthesis", "ready, but nobody has written its synthesis")
	}
	for _, arc := range r.StaleArcs {
		if arc.DaysQuiet == nil {
			add(3, arc.Gap, "stale", "it has no member")
		} else {
			add(3, arc.Gap, "stale", "quiet for "+checks.Count(*arc.DaysQuiet, "day"))
		}
	}
	return groups
}
