package contracts

import (
	"path"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model/contracts"
)

// Breadth is how many of the chosen subsystems have a contract.
type Breadth struct {
	Governed int      `json:"governed"`
	Chosen   int      `json:"chosen"`
	Missing  []string `json:"missing"`
}

func governanceRecord(view checks.View) *contracts.Record {
	if root := contractAt(view, rootContract); root != nil {
		for _, record := range root.Contract.Records {
			if strings.HasSuffix(record.Name, "contract-governed") {
				return record
			}
		}
	}
	return nil
}

func breadthOf(view checks.View, governance *contracts.Record) *Breadth {
	subsystems := slices.DeleteFunc(contracts.CodeSpans(governance.Value(contracts.Scope)), func(span string) bool {
		return span == "" || strings.HasSuffix(span, "/")
	})
	slices.Sort(subsystems)
	breadth := Breadth{Missing: []string{}}
	for _, subsystem := range slices.Compact(subsystems) {
		breadth.Chosen++
		if len(contractsCalled(view, path.Base(subsystem))) > 0 {
			breadth.Governed++
		} else {
			breadth.Missing = append(breadth.Missing, subsystem)
		}
	}
	return &breadth
}

var governedSubsystems = checks.Rule{
	Code:     "I-45",
	Severity: checks.Note,
	Summary:  "a subsystem that was chosen for a contract has none",
	Why:      "The governance record in project.invariants.md lists it.",
	Repair:   "Write NAME.invariants.md for it, or take it off the list.",
	Example: checks.Example{
		File:  rootContract,
		Wrong: "### The core is contract-governed\n\n**Scope:** `net` and `ui`, which has no contract.",
		Right: "### The core is contract-governed\n\n**Scope:** `net`.",
	},
	Check: onRecords(func(record recordPass) {
		if record.file.Path == rootContract && record.Record == governanceRecord(record.View) {
			for _, subsystem := range breadthOf(record.View, record.Record).Missing {
				line := record.Field(contracts.Scope).Line
				record.report(line, subsystem, "the subsystem %s has no contract", subsystem)
			}
		}
	}),
}
