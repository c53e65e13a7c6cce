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
	artifact.Statement = record.Value(contracts.Invariant)
	artifact.Created, _ = dates.ParseDay(record.Value(contracts.LastRefined))
	return artifact
}

// artifactOf is the record, or without one the whole file.
func artifactOf(view checks.View, m member) *checks.Artifact {
	if m.Record == nil {
		return new(fileArtifact(view, m.file.Path))
	}
	return new(recordArtifact(view, m.file, m.Record))
}

// A graph holds the edges at each artifact.
type graph map[checks.Ref][]checks.Edge

// add gives an edge to both its ends. One that dangles has no Neighbour.
func (g graph) add(from *checks.Artifact, edge checks.Edge) {
	edge.Direction = checks.Outgoing
	g[from.Ref] = append(g[from.Ref], edge)
	if to := edge.Neighbour; to != nil {
		back := checks.Edge{Kind: edge.Kind, Direction: checks.Incoming, Neighbour: from, Line: edge.Line}
		g[to.Ref] = append(g[to.Ref], back)
	}
}

func graphOf(view checks.View) graph {
	all := graph{}
	for _, file := range checks.All[*contracts.File](view) {
		for _, use := range usesIn(view, file) {
			if use.edge.Kind != "" {
				all.add(artifactOf(view, member{file, use.holder}), use.edge)
			}
		}
	}
	for _, file := range allContracts(view) {
		contract := artifactOf(view, member{file: file})
		for _, record := range file.Contract.Records {
			contained := artifactOf(view, member{file, record})
			all.add(contract, checks.Edge{Kind: "contains", Neighbour: contained, Line: record.Line})
		}
	}
	return all
}

func edges(view checks.View, artifact checks.Artifact) []checks.Edge {
	return checks.Memo(view, "edges", graphOf)[artifact.Ref]
}
