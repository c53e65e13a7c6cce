// Package contracts reads invariant contracts, and the annotations and links
// that point at them from any file of a repository. It judges nothing.
package contracts

import (
	"bytes"
	"path"
	"strings"
	"unicode"

	"brainwatch/model"
	"brainwatch/model/front"
	"brainwatch/model/markdown"
)

// The endings of the files that have a meaning.
const (
	ContractSuffix = model.ContractSuffix
	LatticeSuffix  = ".lattice.md"
	// generatorSuffix is the newer ending of a lattice.
	generatorSuffix = ".generator.md"
)

// maxScanned is the size above which a file that is no contract is not scanned.
const maxScanned = 2_000_000

// The spaces of the keys.
const (
	// ByName and BySlug find the contracts that have a target.
	ByName = "name"
	BySlug = "slug"
	// ByAnnotation finds the files that annotate CONTRACT#NAME.
	ByAnnotation = "annotation"
)

// AllContracts is the key that every contract has.
var AllContracts = model.Key{Space: "contract"}

// A File is one scanned file. Most hold nothing at all.
type File struct {
	model.Header
	// Unscanned says why the content was not looked at.
	Unscanned   string
	Annotations []Annotation
	NearMisses  []NearMiss
	Links       []Link
	// Contract is nil for any other file.
	Contract *Contract
}

// IsContract reports whether a path is that of a contract.
func IsContract(at string) bool { return model.IsContract(at) }

// IsMarkdown reports whether a path ends in .md, in any letter case.
func IsMarkdown(at string) bool { return strings.EqualFold(path.Ext(at), ".md") }

// NameOf is the <name> of a contract's path.
func NameOf(contract string) string { return strings.TrimSuffix(path.Base(contract), ContractSuffix) }

// LatticesOf returns the paths that the lattice of a contract may have.
func LatticesOf(contract string) []string {
	stem := strings.TrimSuffix(contract, ContractSuffix)
	return []string{stem + LatticeSuffix, stem + generatorSuffix}
}

// ContractOf returns the path of the contract that a lattice is about, and whether the path is a lattice's.
func ContractOf(lattice string) (string, bool) {
	for _, suffix := range []string{LatticeSuffix, generatorSuffix} {
		if stem, ok := strings.CutSuffix(lattice, suffix); ok {
			return stem + ContractSuffix, true
		}
	}
	return "", false
}

// Parse scans one file. It returns nil for a binary one.
func Parse(file model.File) model.Document {
	scanned := &File{Header: model.Header{Path: file.Path, Auxiliary: true}}
	switch {
	case IsContract(file.Path) && !file.Entry.IsDir():
		scanned.readContract(file)
	case file.Err != nil:
		scanned.Unscanned = file.Err.Error()
	case bytes.IndexByte(file.Data, 0) >= 0:
		return nil
	case len(file.Data) > maxScanned:
		scanned.Unscanned = "it is larger than 2,000,000 bytes"
	default:
		scanned.readReferences(file.Data)
	}
	return scanned
}

func (f *File) readContract(file model.File) {
	f.Auxiliary, f.ID, f.Keys = false, f.Path, []model.Key{AllContracts}
	if file.Err != nil {
		f.Contract = &Contract{Fault: front.Unreadable(file.Err)}
		return
	}
	if fault := front.TextFault(file.Data); fault != nil {
		f.Contract = &Contract{Fault: fault}
		return
	}
	prose := withoutInertText(file.Data)
	f.Contract = parseContract(file.Data, prose)
	f.Links = linkFinder{prose: prose, withUndefined: true, isOwn: ownAnchors(f.Contract, prose)}.find()
	for _, name := range f.Contract.Targets {
		f.Keys = append(f.Keys, model.Key{Space: ByName, Name: name})
		for _, anchor := range spellings(name) {
			f.Keys = append(f.Keys, model.Key{Space: BySlug, Name: anchor})
		}
	}
}

// readReferences searches bytes before it looks at any line, since nearly all files have nothing to find.
func (f *File) readReferences(data []byte) {
	marked := nextMarker(data, 0) >= 0
	if IsMarkdown(f.Path) {
		_, isLattice := ContractOf(f.Path)
		linked := isLattice || bytes.Contains(data, []byte("invariants"))
		if marked || linked {
			data = withoutInertText(data)
		}
		if linked {
			f.Links = linkFinder{prose: data, withUndefined: isLattice}.find()
		}
	}
	if marked {
		f.findAnnotations(data)
	}
	for _, annotation := range f.Annotations {
		f.Keys = append(f.Keys, annotation.Key())
	}
}

// trimmed narrows a span of data to the text between its white space.
func trimmed(data []byte, span markdown.Span) markdown.Span {
	text := data[span.Start:span.End]
	span.Start += len(text) - len(bytes.TrimLeftFunc(text, unicode.IsSpace))
	span.End = span.Start + len(bytes.TrimSpace(text))
	return span
}
