package views

import (
	"fmt"
	"strconv"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/contracts"
)

// ContractList shows each contract with its records.
func ContractList(listing contracts.Listing) string {
	if len(listing.Contracts) == 0 {
		return "No record has that name.\n"
	}
	return strings.Join(Each(listing.Contracts, func(contract contracts.ListedContract) string {
		rows := Each(contract.Records, func(record contracts.ListedRecord) []string {
			status := record.Status
			if record.Proposal != nil {
				status += " → " + *record.Proposal + "?"
			}
			coverage := checks.Count(len(record.Annotations), "annotation")
			if record.Exempt {
				coverage += " (exempt)"
			}
			return []string{record.Kind, status, coverage, checks.Count(len(record.Links), "link"), record.Name}
		})
		return fmt.Sprintf("%s (%s)\n%s", Clean(contract.Path), contract.Format, Indent(Table(nil, rows), "  "))
	}), "\n")
}

// ContractScore shows the counts.
func ContractScore(score contracts.Score) string {
	if !score.Scored {
		return "There is no contract to score. `brainwatch contracts survey` shows where to start.\n"
	}
	files := fmt.Sprintf("%d: %d passing, %d failing, %d in a local format",
		score.Contracts, score.Passing, score.Failing, score.Local)
	records := fmt.Sprintf("%d: %d established, %d without an annotation, %d exempt",
		score.Records, score.Established, score.Uncovered, score.Exempt)
	annotations, links := checks.Count(score.Annotations, "annotation"), checks.Count(score.Links, "link")
	references := fmt.Sprintf("%s and %s resolve; %s", annotations, links, checks.Count(score.Problems, "problem"))
	rows := [][]string{{"contracts", files}, {"records", records}, {"references", references}}
	if breadth := score.Breadth; breadth != nil {
		governed := fmt.Sprintf("%d of %d chosen subsystems have a contract", breadth.Governed, breadth.Chosen)
		if len(breadth.Missing) > 0 {
			governed += "; not " + strings.Join(breadth.Missing, ", ")
		}
		rows = append(rows, []string{"breadth", governed})
	}
	return Table(nil, rows)
}

// ContractScope shows what a change implicates, the strongest tier first.
func ContractScope(scope contracts.Scope) string {
	files, records := checks.Count(len(scope.Changed), "file"), checks.Count(len(scope.Records), "record")
	text := fmt.Sprintf("%s changed, %s implicated\n", files, records)
	for _, contract := range scope.Contracts {
		if contract.ByPath {
			text += "  all of " + Clean(contract.Path) + " is in scope, by its place\n"
		}
	}
	for _, record := range scope.Ranked() {
		grounds := Each(record.Evidence, func(ground contracts.Ground) []string {
			return []string{ground.Why, ground.String()}
		})
		text += fmt.Sprintf("\n[%s] %s\n", record.Tier, Clean(record.Name))
		if record.Invariant != "" {
			text += "  " + Clean(record.Invariant) + "\n"
		}
		text += fmt.Sprintf("  %s (line %d, %s, %s)\n", Clean(record.ID), record.Line, record.Kind,
			Clean(record.Status))
		text += Indent(Table(nil, grounds), "    ")
	}
	return text
}

// ContractSurvey shows the heaviest directories.
func ContractSurvey(survey contracts.Survey) string {
	if len(survey.Candidates) == 0 {
		return "No directory holds two files of code.\n"
	}
	header := []string{"DIRECTORY", "FILES", "COMMITS", "WEIGHT", "CONTRACT"}
	return Table(header, Each(survey.Candidates, func(c contracts.Candidate) []string {
		files, commits, weight := strconv.Itoa(c.Files), strconv.Itoa(c.Commits), strconv.Itoa(c.Weight)
		return []string{c.Path, files, commits, weight, orEmpty(c.Contract)}
	}))
}

// ContractAudit is a table of the records, stalest first.
func ContractAudit(audit contracts.Audit) string {
	if len(audit.Records) == 0 {
		return "No contract has a record.\n"
	}
	header := []string{"COMMITS", "SINCE", "RECORD", "NOT IN THE CODE"}
	return Table(header, Each(audit.Records, func(record contracts.AuditedRecord) []string {
		return []string{strconv.Itoa(record.Commits), record.LastRefined, record.ID, strings.Join(record.Missing, ", ")}
	}))
}

// Mentions lists the lines that a rename leaves to a person.
func Mentions(renaming contracts.Renaming) string {
	if len(renaming.Mentions) == 0 {
		return ""
	}
	places := Each(renaming.Mentions, func(place contracts.Place) string {
		return fmt.Sprintf("  %s:%d\n", Clean(place.Path), place.Line)
	})
	return "The old name is still on these lines, which are left as they are:\n" + strings.Join(places, "")
}
