package contracts

import (
	"slices"

	"brainwatch/checks"
	"brainwatch/model/contracts"
)

// A Score is counts, never a grade.
type Score struct {
	Scored bool `json:"scored"`
	// Counts is nil when there is no contract.
	*Counts
}

// Counts are the figures of a Score.
type Counts struct {
	Contracts   int      `json:"contracts"`
	Passing     int      `json:"passing"`
	Failing     int      `json:"failing"`
	Local       int      `json:"local"`
	Records     int      `json:"records"`
	Established int      `json:"established"`
	Annotations int      `json:"annotations"`
	Links       int      `json:"links"`
	Problems    int      `json:"problems"`
	Uncovered   int      `json:"uncovered"`
	Exempt      int      `json:"exempt"`
	Breadth     *Breadth `json:"breadth"`
}

// Count scores the contracts.
func Count(view checks.View) Score {
	files := sourceContracts(view)
	if len(files) == 0 {
		return Score{}
	}
	counts := Counts{Contracts: len(files)}
	failing := counts.addFindings(checks.Run(view, rules()...))
	for _, file := range files {
		switch {
		case slices.Contains(failing, file.Path):
			counts.Failing++
		case file.Contract.RealityLine == 0:
			counts.Local++
		default:
			counts.Passing++
		}
		counts.addRecords(file.Contract.Records)
	}
	backlinks := backlinksOf(view)
	counts.Annotations, counts.Links = total(backlinks.annotations), total(backlinks.links)
	if governance := governanceRecord(view); governance != nil {
		counts.Breadth = breadthOf(view, governance)
	}
	return Score{Scored: true, Counts: &counts}
}

func (c *Counts) addFindings(findings []checks.Finding) (failing []string) {
	for _, finding := range findings {
		switch {
		case finding.Code == recordCovered.Code:
			c.Uncovered++
		case finding.Severity != checks.Error:
		case finding.Code < annotationPath.Code:
			failing = append(failing, finding.File)
		default:
			c.Problems++
		}
	}
	return failing
}

func (c *Counts) addRecords(records []*contracts.Record) {
	for _, record := range records {
		c.Records++
		if record.Exempt() {
			c.Exempt++
		}
		if record.Value(contracts.Status) == established {
			c.Established++
		}
	}
}

func total(places map[*contracts.Record][]Place) (sum int) {
	for _, list := range places {
		sum += len(list)
	}
	return sum
}
