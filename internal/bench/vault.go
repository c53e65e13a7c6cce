//go:build linux

package main

import (
	"fmt"
	"time"
)

// writeVault writes a valid vault: scopes, arcs, and chains from a problem over a design to a decision.
func writeVault(t tree, artifacts int) {
	const scopes = 10
	root, text := tree(t.abs("vault")), newProse()
	write := func(dir, name, artifactType string, i int, more ...string) {
		id := fmt.Sprint(name, "-", i)
		keys := []string{"id: " + id, "type: " + artifactType, "author: " + person(i)}
		keys = append(keys, "created: "+moment(i).Format(time.DateOnly))
		title, _ := text.title()
		root.document(dir+"/"+id+".md", append(keys, more...), title, text.body())
	}
	root.document("SCHEMA.md", []string{"id: schema", "type: schema", "version: 1"}, "Schema", text.body())
	for i := range scopes {
		write("scopes", "scope", "scope", i, "status: active")
	}
	arcs := max(1, artifacts/50)
	scopeOf := func(arc int) string { return fmt.Sprintf("scopes: [scope-%d]", arc%scopes) }
	for i := range arcs {
		write("arcs", "arc", "arc", i, "status: open", "opened: "+moment(i).Format(time.DateOnly), scopeOf(i))
	}
	for i := range (artifacts - arcs - scopes) / 3 {
		place := fmt.Sprintf("arc: arc-%d\n%s", i%arcs, scopeOf(i%arcs))
		design, decision := "status: accepted", "status: accepted"
		if i%5 == 0 {
			design, decision = "status: proposed", "status: draft"
		}
		write("briefs", "problem", "problem-brief", i, "status: accepted", place)
		write("briefs", "design", "design-brief", i, design, place, fmt.Sprint("frames: problem-", i))
		write("decisions", "decision", "decision", i, decision, place, fmt.Sprint("derived_from:\n  - design-", i))
	}
}
