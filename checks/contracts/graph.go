package contracts

import (
	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/contracts"
	"brainwatch/model/dates"
)

func describe(view checks.View, document model.Document) []checks.Artifact {
	file := document.(*contracts.File)
	artifacts := []checks.Artifact{fileArtifact(view, file.Path)}
	if file.Contract != nil {
		for _, record := range file.Contract.Records {
			if hasUsableSlug(record) {
				artifacts = append(artifacts, recordArtifact(view, file, record))
			}
		}
	}
	return artifacts
}

func fileArtifact(view checks.View, path string) checks.Artifact {
	if contracts.IsContract(path) {
		return checks.Artifact{Ref: view.Ref(path), ID: path, Type: "contract", Title: contracts.NameOf(path)}
	}
	return checks.Artifact{Ref: view.Ref(path), ID: path, Type: "file", Incidental: true}
}

func recordArtifact(view checks.View, file *contracts.File, record *contracts.Record) checks.Artifact {
	artifact := checks.Artifact{
		Ref: view.Ref(file.Path), ID: idOf(file, record), Aliases: []string{record.Name, record.Slug}, Type: "record",
		Status: record.Value(contracts.Status), Title: record.Name, Line: record.Line, EndLine: record.EndLine,
	}
	artifact.Anchor = record.Slug
	artifact.Created, _ = dates.ParseDay(record.Value(contracts.LastRefined))
	return artifact
}

// An arrow is an edge as it is written. It dangles when to is nil.
type arrow struct {
	from, to     *checks.Artifact
	kind, target string
	line         int
}

func arrowsFrom(view checks.View, file *contracts.File) []arrow {
	self := new(fileArtifact(view, file.Path))
	var arrows []arrow
	for _, annotation := range file.Annotations {
		found := arrow{from: self, kind: "enforces", target: annotation.Key().Name, line: annotation.Line}
		if target := contractAt(view, annotation.Contract); target != nil {
			if record, ok := target.Contract.Named(annotation.Name); ok {
				found.to = targetArtifact(view, target, record)
			}
		}
		arrows = append(arrows, found)
	}
	for _, link := range file.Links {
		l := land(view, file, link)
		if !l.isUse() || l.fault == undefinedKey {
			continue
		}
		found := arrow{from: around(view, file, l.Line), kind: "links", target: l.Path + "#" + l.Anchor, line: l.Line}
		if l.fault == sound || l.fault == otherText {
			found.to = targetArtifact(view, l.contract, l.record)
		}
		arrows = append(arrows, found)
	}
	if file.Contract != nil {
		for _, record := range file.Contract.Records {
			artifact := new(recordArtifact(view, file, record))
			arrows = append(arrows, arrow{from: self, to: artifact, kind: "contains", line: record.Line})
			arrows = append(append(arrows, citing(view, artifact, record)...), mentioning(view, artifact, file, record)...)
		}
	}
	return arrows
}

// targetArtifact is the record, or the whole contract for a heading of a local format.
func targetArtifact(view checks.View, file *contracts.File, record *contracts.Record) *checks.Artifact {
	if record == nil {
		return new(fileArtifact(view, file.Path))
	}
	return new(recordArtifact(view, file, record))
}

func around(view checks.View, file *contracts.File, line int) *checks.Artifact {
	if file.Contract != nil {
		return targetArtifact(view, file, file.Contract.RecordAround(line))
	}
	return targetArtifact(view, file, nil)
}

func citing(view checks.View, from *checks.Artifact, record *contracts.Record) []arrow {
	var arrows []arrow
	seen := map[string]bool{}
	for _, citation := range citationsOf(view, record) {
		found := arrow{from: from, kind: "cites", target: citation.Path, line: citation.Line}
		if view.Exists(citation.Path) {
			found.to = new(fileArtifact(view, citation.Path))
		}
		if !seen[citation.Path] {
			seen[citation.Path], arrows = true, append(arrows, found)
		}
	}
	return arrows
}

// mentioned finds the record that a name in a contract means: its own, else the only one anywhere.
func mentioned(view checks.View, from *contracts.File, name string) member {
	home := from
	if _, here := from.Contract.Named(name); !here {
		home = onlyContractWith(view, contracts.ByName, name)
	}
	if home == nil {
		return member{}
	}
	record, _ := home.Contract.Named(name)
	return member{home, record}
}

func mentioning(view checks.View, from *checks.Artifact, file *contracts.File, record *contracts.Record) []arrow {
	var arrows []arrow
	seen := map[*contracts.Record]bool{nil: true, record: true}
	for _, field := range record.Fields {
		for _, mention := range field.Mentions() {
			if other := mentioned(view, file, mention.Name); !seen[other.Record] {
				seen[other.Record] = true
				to := targetArtifact(view, other.file, other.Record)
				arrows = append(arrows, arrow{from: from, to: to, kind: "mentions", line: field.Line})
			}
		}
	}
	return arrows
}

func edges(view checks.View, artifact checks.Artifact) []checks.Edge {
	return checks.Memo(view, "edges", func(view checks.View) map[checks.Ref][]checks.Edge {
		all := map[checks.Ref][]checks.Edge{}
		for _, file := range checks.All[*contracts.File](view) {
			for _, arrow := range arrowsFrom(view, file) {
				all[arrow.from.Ref] = append(all[arrow.from.Ref],
					checks.Edge{Kind: arrow.kind, Direction: checks.Outgoing, Neighbour: arrow.to, Target: arrow.target, Line: arrow.line})
				if arrow.to != nil {
					all[arrow.to.Ref] = append(all[arrow.to.Ref], checks.Edge{Kind: arrow.kind, Direction: checks.Incoming, Neighbour: arrow.from, Line: arrow.line})
				}
			}
		}
		return all
	})[artifact.Ref]
}
