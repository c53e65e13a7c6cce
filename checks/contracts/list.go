package contracts

import (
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

// backlinks are the annotations and link uses that resolve, by record. Those into a local format are under nil.
type backlinks struct {
	annotations, links map[*contracts.Record][]Place
}

func backlinksOf(view checks.View) backlinks {
	found := backlinks{map[*contracts.Record][]Place{}, map[*contracts.Record][]Place{}}
	for _, file := range checks.All[*contracts.File](view) {
		for _, annotation := range file.Annotations {
			if target, resolves := annotated(view, annotation); resolves {
				place := Place{file.Path, annotation.Line}
				found.annotations[target.Record] = append(found.annotations[target.Record], place)
			}
		}
		for _, link := range file.Links {
			if l := resolveLink(view, file, link); l.fault == sound && l.isUse() {
				found.links[l.record] = append(found.links[l.record], Place{file.Path, link.Line})
			}
		}
	}
	return found
}

// List describes every contract, or only the records of one name and their contracts.
func List(view checks.View, name string) Listing {
	listing := Listing{Contracts: []ListedContract{}}
	backlinks := backlinksOf(view)
	for _, file := range allContracts(view) {
		listed := ListedContract{
			Path: file.Path, Name: contracts.NameOf(file.Path), Format: file.Contract.Layout(),
			Records: []ListedRecord{},
		}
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
				ID: idOf(file, record), Name: record.Name, Line: record.Line, Kind: record.Kind(),
				Exempt: record.Exempt(),
				Status: record.Value(contracts.Status), LastRefined: record.Value(contracts.LastRefined),
				Annotations: append([]Place{}, backlinks.annotations[record]...),
				Links:       append([]Place{}, backlinks.links[record]...),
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
