package contracts

import (
	"slices"

	"brainwatch/checks"
	"brainwatch/model/contracts"
)

// A use is an annotation, a link, a citation or a mention. It gives the graph at most one edge, which
// needs only the snapshot, and the index its references, which need the file's bytes as well.
type use struct {
	// edge has no Kind for a use that is none, such as a link's definition.
	edge checks.Edge
	// holder is the record in which it stands, if any.
	holder     *contracts.Record
	references func(text fileText) []checks.Reference
}

func usesIn(view checks.View, file *contracts.File) []use {
	var uses []use
	for _, annotation := range file.Annotations {
		uses = append(uses, annotationUse(view, annotation))
	}
	for _, link := range file.Links {
		uses = append(uses, linkUse(view, resolveLink(view, file, link)))
	}
	if file.Contract != nil {
		for _, record := range file.Contract.Records {
			uses = append(uses, citationUses(view, record)...)
			uses = append(uses, mentionUses(view, member{file, record})...)
		}
	}
	return uses
}

// annotated finds what an annotation names. For a heading of a local format, that is a contract and no record.
func annotated(view checks.View, annotation contracts.Annotation) (member, bool) {
	file := contractAt(view, annotation.Contract)
	if file == nil {
		return member{}, false
	}
	record, resolves := file.Contract.Named(annotation.Name)
	return member{file, record}, resolves
}

func annotationUse(view checks.View, annotation contracts.Annotation) use {
	record, resolves := annotated(view, annotation)
	found := use{
		edge:       checks.Edge{Kind: "enforces", Target: annotation.Key().Name, Line: annotation.Line},
		references: func(text fileText) []checks.Reference { return text.annotation(annotation, record) },
	}
	if resolves {
		found.edge.Neighbour = artifactOf(view, record)
	}
	return found
}

func linkUse(view checks.View, l resolvedLink) use {
	found := use{references: func(text fileText) []checks.Reference { return text.link(l) }}
	if !l.isUse() || l.fault == undefinedKey {
		return found
	}
	found.edge = checks.Edge{Kind: "links", Target: l.Path + "#" + l.Anchor, Line: l.Line}
	if l.fault == sound || l.fault == otherText {
		found.edge.Neighbour = artifactOf(view, member{l.contract, l.record})
	}
	if l.from.Contract != nil {
		found.holder = l.from.Contract.RecordAround(l.Line)
	}
	return found
}

// citationUses has the paths that lie outside the scan too: they are no edges, but a move keeps them true.
func citationUses(view checks.View, record *contracts.Record) []use {
	var uses []use
	var cited []string
	for _, citation := range record.Citations {
		found := use{holder: record}
		found.references = func(text fileText) []checks.Reference { return text.citation(citation) }
		if isScanned(view, citation) && !slices.Contains(cited, citation.Path) {
			cited = append(cited, citation.Path)
			found.edge = checks.Edge{Kind: "cites", Target: citation.Path, Line: citation.Line}
			if view.Exists(citation.Path) {
				found.edge.Neighbour = new(fileArtifact(view, citation.Path))
			}
		}
		uses = append(uses, found)
	}
	return uses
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

func mentionUses(view checks.View, holder member) []use {
	var uses []use
	seen := map[*contracts.Record]bool{holder.Record: true}
	for _, field := range holder.Fields {
		for _, mention := range field.Mentions() {
			record := mentioned(view, holder.file, mention.Name)
			if record.Record == nil {
				continue
			}
			found := use{holder: holder.Record}
			found.references = func(text fileText) []checks.Reference { return text.mention(mention, record) }
			if !seen[record.Record] {
				seen[record.Record] = true
				found.edge = checks.Edge{Kind: "mentions", Neighbour: artifactOf(view, record), Line: field.Line}
			}
			uses = append(uses, found)
		}
	}
	return uses
}
