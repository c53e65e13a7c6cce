// Package decisions holds the rules, proposals, moves and lists of architecture decision records.
package decisions

import (
	"fmt"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/dates"
	"brainwatch/model/decisions"
)

// Name is the word for this source.
const Name = "decisions"

// recordType is the type of a record's artifact. "decision" is the vault's.
const recordType = "adr"

// Source describes logs of decision records.
func Source() *checks.Source {
	return &checks.Source{
		Name:         Name,
		Purpose:      "A numbered log of architecture decision records.",
		LookedFor:    "decision records in adr/, adrs/ or decisions/",
		General:      true,
		Advisory:     true,
		NeedsHistory: true,
		IsMark:       decisions.IsMark,
		Find: func(survey *model.Survey, site checks.Site) []string {
			return decisions.Discover(survey, site.OwnedEarlier)
		},
		Format: func(disk model.Disk, dir string, site checks.Site) model.Format {
			return decisions.Format(disk, dir, site.OwnedEarlier)
		},
		Rules: []checks.Rule{
			readable, uniqueNumbers, titleNumber, pagesExist, filesExist, supersessionsResolve,
			statusFollowsRelation, olderRecordKnows, successorKnows, realDate, statusesAgree, indexIsComplete,
		},
		Decides:    decisions.Decides,
		Edges:      edges,
		Proposals:  checks.OnDocuments(propose),
		Boards:     []checks.Board{logBoard},
		Claims:     claims,
		Context:    contextOf,
		Describe:   describe,
		Moves:      moves,
		Transition: transition,
		References: references,
		Complete:   complete,
		Relocate:   relocate,
		Weakened:   checks.RemovedDecisions(describe, isBinding),
		Actions:    actions(),
		ActionsFor: actionsFor,
	}
}

func claims(candidate checks.Candidate) bool {
	name := candidate.Path
	return !strings.Contains(name, "/") && (decisions.IsRecord(name) || decisions.IsTemplate(name))
}

func describe(view checks.View, document model.Document) []checks.Artifact {
	if record, ok := document.(*decisions.Record); ok {
		return []checks.Artifact{artifactOf(view, record)}
	}
	return nil
}

// artifactOf also takes a record of another log, whose path leads out of this one.
func artifactOf(view checks.View, record *decisions.Record) checks.Artifact {
	artifact := checks.Artifact{
		Ref: refOf(view, record), ID: record.ID, Numbers: numbersOf(record.Name),
		Type: recordType, Status: string(record.State()), Title: record.Title.Text,
	}
	artifact.Created, _ = dates.Parse(record.Date().Text) // other spellings leave it zero
	return artifact
}

// numbersOf lists the ways to give a record's number: 7, 0007, ADR-7, adr-007 and so on.
func numbersOf(name decisions.Name) []string {
	if !name.Numbered {
		return nil
	}
	prefixes := []string{"", "ADR-", "adr-"}
	if name.Prefix != "" {
		prefixes = append(prefixes, name.Prefix, strings.ToUpper(name.Prefix), name.Series())
	}
	var numbers []string
	for _, prefix := range prefixes {
		for width := len(fmt.Sprint(name.Number)); width <= 4; width++ {
			numbers = append(numbers, fmt.Sprintf("%s%0*d", prefix, width, name.Number))
		}
	}
	return numbers
}
