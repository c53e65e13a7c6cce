package contracts

import (
	"slices"

	"brainwatch/checks"
	"brainwatch/model/contracts"
)

// A Listing is every contract with its records.
type Listing struct {
	Contracts []ListedContract `json:"contracts"`
}

// A ListedContract is one file of a Listing.
type ListedContract struct {
	Path    string         `json:"path"`
	Name    string         `json:"name"`
	Format  string         `json:"format"`
	Lattice *string        `json:"lattice"`
	Records []ListedRecord `json:"records"`
}

// A ListedRecord is a record with the references to it that have no finding.
type ListedRecord struct {
	ID          string  `json:"id"`
	Name        string  `json:"name"`
	Line        int     `json:"line"`
	Kind        string  `json:"kind"`
	Status      string  `json:"status"`
	LastRefined string  `json:"last_refined"`
	Exempt      bool    `json:"exempt"`
	Proposal    *string `json:"proposal"`
	Annotations []Place `json:"annotations"`
	Links       []Place `json:"links"`
}

// A Place is a line of a file.
type Place struct {
	Path string `json:"path"`
	Line int    `json:"line"`
}

// references are the annotations and link uses that resolve. Those into a local format are under nil.
type references struct {
	annotations, links map[*contracts.Record][]Place
}

func referencesOf(view checks.View) references {
	found := references{map[*contracts.Record][]Place{}, map[*contracts.Record][]Place{}}
	for _, file := range checks.All[*contracts.File](view) {
		for _, annotation := range file.Annotations {
			if target := contractAt(view, annotation.Contract); target != nil {
				if record, ok := target.Contract.Named(annotation.Name); ok {
					found.annotations[record] = append(found.annotations[record], Place{file.Path, annotation.Line})
				}
			}
		}
		for _, link := range file.Links {
			if l := land(view, file, link); l.fault == sound && l.isUse() {
				found.links[l.record] = append(found.links[l.record], Place{file.Path, link.Line})
			}
		}
	}
	return found
}

// List describes every contract, or only the records of one name and their contracts.
func List(view checks.View, name string) Listing {
	listing, references := Listing{Contracts: []ListedContract{}}, referencesOf(view)
	for _, file := range allContracts(view) {
		listed := ListedContract{Path: file.Path, Name: contracts.NameOf(file.Path), Format: file.Contract.Layout(), Records: []ListedRecord{}}
		for _, lattice := range contracts.LatticesOf(file.Path) {
			if listed.Lattice == nil && view.Document(lattice) != nil {
				listed.Lattice = &lattice
			}
		}
		for _, record := range file.Contract.Records {
			if name != "" && record.Name != name {
				continue
			}
			entry := ListedRecord{
				ID: idOf(file, record), Name: record.Name, Line: record.Line, Kind: record.Kind(), Exempt: record.Exempt(),
				Status: record.Value(contracts.Status), LastRefined: record.Value(contracts.LastRefined),
				Annotations: append([]Place{}, references.annotations[record]...), Links: append([]Place{}, references.links[record]...),
			}
			if len(lostEvidence(view, record)) > 0 {
				entry.Proposal = new(provisional)
			}
			listed.Records = append(listed.Records, entry)
		}
		if name == "" || len(listed.Records) > 0 {
			listing.Contracts = append(listing.Contracts, listed)
		}
	}
	return listing
}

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
	references := referencesOf(view)
	counts.Annotations, counts.Links = total(references.annotations), total(references.links)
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
