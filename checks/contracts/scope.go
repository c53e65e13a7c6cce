package contracts

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/contracts"
	"brainwatch/model/git"
	"brainwatch/model/nearest"
)

// A ScopeQuery poses a change. With neither Paths, Range nor Terms it is the uncommitted one, or else the latest merge.
type ScopeQuery struct {
	// Paths are absolute.
	Paths []string
	Range string
	Terms []string
	// Names keeps only the contracts of these names.
	Names []string
}

// A Scope is what a change implicates.
type Scope struct {
	Changed   []string         `json:"changed"`
	Contracts []ScopedContract `json:"contracts"`
	Records   []ScopedRecord   `json:"records"`
}

// A ScopedContract has all its records in scope when ByPath is set.
type ScopedContract struct {
	Path   string `json:"path"`
	ByPath bool   `json:"by_path"`
}

// A ScopedRecord is an implicated record.
type ScopedRecord struct {
	ID       string   `json:"id"`
	Kind     string   `json:"kind"`
	Status   string   `json:"status"`
	Why      []string `json:"why"`
	Evidence []Ground `json:"evidence"`
	Name     string   `json:"name"`
	// Line is that of the heading, which for a removed record is on the before side.
	Line      int         `json:"line"`
	Tier      checks.Tier `json:"tier"`
	Invariant string      `json:"invariant"`

	contract, verification string
	// files are the changed ones that give it its tier.
	files []string
}

// A Ground is one reason for which a record is implicated.
type Ground struct {
	Why  string  `json:"why"`
	Path *string `json:"path"`
	Line *int    `json:"line"`
	Term *string `json:"term"`
}

// FindScope answers a query.
func FindScope(view checks.View, query ScopeQuery) (Scope, error) {
	diff, err := query.change(view)
	if err != nil {
		return Scope{}, err
	}
	var known []string
	for _, file := range slices.Concat(diff.contracts, allContracts(view)) {
		known = append(known, contracts.NameOf(file.Path))
	}
	for _, file := range diff.files {
		if contracts.IsContract(file.path) {
			known = append(known, contracts.NameOf(file.path))
		}
	}
	for _, name := range query.Names {
		if !slices.Contains(known, name) {
			return Scope{}, fmt.Errorf("no contract is called %q%s", name, nearest.DidYouMean(name, known))
		}
	}
	return diff.scope(query), nil
}

func (q ScopeQuery) change(view checks.View) (change, error) {
	switch {
	case len(q.Paths) > 0 && q.Range != "":
		return change{}, errors.New("give paths or a range, not both")
	case q.Range != "":
		return changeOfRange(view, q.Range)
	case len(q.Paths) > 0 || len(q.Terms) > 0:
		return changeOfPaths(view, q.Paths)
	}
	diff, differs, err := uncommitted(view)
	if err != nil || differs {
		return diff, err
	}
	merge, err := git.LastMerge(view.Dir())
	if err != nil || merge == "" {
		return diff, err
	}
	return changeOfRange(view, merge)
}

func (c change) scope(query ScopeQuery) Scope {
	kept := func(contract string) bool {
		return len(query.Names) == 0 || slices.Contains(query.Names, contracts.NameOf(contract))
	}
	scope := Scope{Changed: []string{}, Contracts: []ScopedContract{}, Records: []ScopedRecord{}}
	byPath := map[string]bool{}
	for _, file := range c.files {
		scope.Changed = append(scope.Changed, file.path)
	}
	covers := func(contract string) bool {
		dir := path.Dir(contract)
		return slices.ContainsFunc(scope.Changed, func(changed string) bool {
			return dir == "." || model.Within(dir, changed)
		})
	}
	for _, file := range c.contracts {
		if kept(file.Path) && covers(file.Path) {
			byPath[file.Path] = true
		}
	}
	implicated := c.implicate(query.Terms)
	for _, id := range slices.Sorted(maps.Keys(implicated)) {
		if record := implicated[id]; kept(record.contract) {
			byPath[record.contract] = covers(record.contract)
			scope.Records = append(scope.Records, record.sorted())
		}
	}
	for _, contract := range slices.Sorted(maps.Keys(byPath)) {
		scope.Contracts = append(scope.Contracts, ScopedContract{contract, byPath[contract]})
	}
	return scope
}

func (r *ScopedRecord) sorted() ScopedRecord {
	compare := func(a, b Ground) int {
		return cmp.Or(cmp.Compare(valueOf(a.Path), valueOf(b.Path)), cmp.Compare(valueOf(a.Line), valueOf(b.Line)),
			cmp.Compare(a.Why, b.Why), cmp.Compare(valueOf(a.Term), valueOf(b.Term)))
	}
	slices.SortFunc(r.Evidence, compare)
	r.Evidence = slices.CompactFunc(r.Evidence, func(a, b Ground) bool { return compare(a, b) == 0 })
	for _, ground := range r.Evidence {
		r.Why = append(r.Why, ground.Why)
	}
	slices.Sort(r.Why)
	r.Why = slices.Compact(r.Why)
	return *r
}

func valueOf[T comparable](pointer *T) (value T) {
	if pointer != nil {
		value = *pointer
	}
	return value
}

// String says where the ground is, for a person.
func (g Ground) String() string {
	place := valueOf(g.Path)
	if g.Line != nil {
		place += fmt.Sprintf(":%d", *g.Line)
	}
	return strings.TrimSpace(valueOf(g.Term) + " " + place)
}
