package kinds

import (
	"maps"
	"slices"

	"brainwatch/checks"
	"brainwatch/model/kinds"
)

var noCycles = checks.Rule{
	Code:     "S-05",
	Severity: checks.Error,
	Summary:  "a reference that is declared acyclic leads in a circle",
	Why:      "Each artifact in the circle comes before itself, so none of them can be first.",
	Repair:   "Remove one of the entries.",
	Example:  checks.Example{File: earlierExample, Wrong: "depends_on: [RFC-002]", Right: "depends_on: []"},
	Check:    checks.OnCycles(acyclicLinks, reportCycles),
}

// eachAcyclicLink calls visit for each edge that resolves, under a key that must have no cycle.
func eachAcyclicLink(view checks.View, document *kinds.Document, visit func(key string, link checks.Link)) {
	for _, edge := range document.Edges {
		if reference, _ := document.Kind.Reference(edge.Key); !reference.Acyclic {
			continue
		}
		if target := resolve(view, document, edge); target != nil {
			visit(edge.Key, checks.Link{To: target.Path, Line: edge.Line})
		}
	}
}

func acyclicLinks(view checks.View, document *kinds.Document) []checks.Link {
	var links []checks.Link
	eachAcyclicLink(view, document, func(_ string, link checks.Link) { links = append(links, link) })
	return links
}

// reportCycles is given a group that all acyclic keys make together. Only a cycle within one key is a fault.
func reportCycles(pass *checks.Pass, group checks.Cycle) {
	byKey := map[string]map[string][]checks.Link{}
	for _, member := range group.Members {
		document, _ := checks.Get[*kinds.Document](pass.View, member)
		eachAcyclicLink(pass.View, document, func(key string, link checks.Link) {
			if byKey[key] == nil {
				byKey[key] = map[string][]checks.Link{}
			}
			byKey[key][member] = append(byKey[key][member], link)
		})
	}
	idAt := func(path string) string { return pass.Document(path).Head().ID }
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		for _, cycle := range group.Parts(byKey[key]) {
			pass.ReportAt(cycle.Members[0], cycle.Route[0].Line, "%s has a cycle: %s", key,
				cycle.Spell(idAt)).About(key)
		}
	}
}
