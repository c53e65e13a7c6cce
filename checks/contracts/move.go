package contracts

import (
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/contracts"
)

func relocate(draft *checks.Draft, artifact checks.Artifact, to checks.Destination) error {
	if artifact.Anchor == "" {
		return moveContract(draft, to)
	}
	if to.ID == "" {
		return checks.Refuse("a record stays in its contract, so give its new name and not a path")
	}
	file := contractAt(draft.View(), artifact.Path)
	record := member{file, file.Contract.RecordAround(artifact.Line)}
	if reason, why := nameRefusal(record, to.ID); reason != "" {
		return checks.Refuse("%q cannot be its name: %s", to.ID, why)
	}
	return renameRecord(draft, record, to.ID)
}

// moveContract takes a new id as the contract's <name>, with or without the rest of the file's.
func moveContract(draft *checks.Draft, to checks.Destination) error {
	if to.ID != "" {
		name := strings.TrimSuffix(to.ID, strings.TrimSuffix(contracts.ContractSuffix, ".md"))
		to.To = path.Join(path.Dir(to.From), name+contracts.ContractSuffix)
	}
	if to.From == to.To {
		to.From = formerPath(draft, contractAt(draft.View(), to.To))
		if to.From == "" {
			return nil
		}
		// The references that were left behind lead somewhere only while it is back.
		if err := draft.Move(to.To, to.From); err != nil {
			return err
		}
	}
	switch {
	case !contracts.IsContract(to.To):
		return checks.Refuse("%s would be no contract: its name must be NAME%s", to.To, contracts.ContractSuffix)
	case !contracts.CanAnnotate("A name", to.To):
		return checks.Refuse("no annotation could hold the path %q", to.To)
	}
	if err := draft.Relocate(checks.Relocation{Moves: withLattices(draft.View(), to)}); err != nil {
		return err
	}
	if contractAt(draft.View(), to.To) == nil || len(sourceContracts(draft.View())) == 0 {
		return checks.Refuse("%s lies where contracts are not looked for", to.To)
	}
	return nil
}

// withLattices lists the move of a contract and of each lattice, which belongs to it only as its sibling.
func withLattices(view checks.View, to checks.Destination) []model.Move {
	moves := []model.Move{{From: view.Abs(to.From), To: view.Abs(to.To)}}
	destinations := contracts.LatticesOf(to.To)
	for i, lattice := range contracts.LatticesOf(to.From) {
		if view.Exists(lattice) {
			moves = append(moves, model.Move{From: view.Abs(lattice), To: view.Abs(destinations[i])})
		}
	}
	return moves
}

// formerPath is where a contract lay before a person renamed it: the one vacant
// path at which annotations and links still look for its records. It is "" for none.
func formerPath(draft *checks.Draft, file *contracts.File) string {
	view := draft.View()
	var paths []string
	for _, other := range checks.All[*contracts.File](view) {
		for _, annotation := range other.Annotations {
			if _, isOurs := file.Contract.Named(annotation.Name); isOurs {
				paths = append(paths, view.Abs(annotation.Contract))
			}
		}
	}
	for _, reference := range draft.References().Into(view.Dir()) {
		if _, isOurs := file.Contract.Anchored(reference.Target.Anchor); isOurs {
			paths = append(paths, reference.Target.Path)
		}
	}
	slices.Sort(paths)
	paths = slices.DeleteFunc(slices.Compact(paths), func(abs string) bool {
		return !contracts.IsContract(abs) || !model.Within(view.Dir(), abs) || view.Stat(abs).Exists()
	})
	if len(paths) != 1 {
		return ""
	}
	return model.Relative(view.Dir(), paths[0])
}

// nameRefusal says why a record cannot take a name, in a word for scripts and in a sentence.
func nameRefusal(record member, name string) (reason, why string) {
	anotherHas := func(slug string) bool {
		return slices.ContainsFunc(record.file.Contract.Records, func(other *contracts.Record) bool {
			return other != record.Record && other.Slug == slug
		})
	}
	switch {
	case !isPlainName(name):
		return "bad-name", "a name is words of letters and digits, joined by single spaces or hyphens"
	case anotherHas(contracts.Slug(name)):
		return "taken", "another record there has the slug " + contracts.Slug(name)
	case anotherHas(record.Slug):
		return "ambiguous", "two records there have the slug " + record.Slug
	}
	return "", ""
}

// recordRelocation names the record by each spelling of its anchor, for the links in files that are not scanned.
func recordRelocation(view checks.View, record member, name string) checks.Relocation {
	var relocation checks.Relocation
	anchor := contracts.Anchor(record.Name)
	for _, spelling := range slices.Compact([]string{record.Slug, anchor, norm.NFC.String(anchor)}) {
		target := checks.Target{Path: view.Abs(record.file.Path), Anchor: spelling}
		rename := checks.Rename{Target: target, ID: name, Anchor: contracts.Anchor(name)}
		relocation.Renames = append(relocation.Renames, rename)
	}
	return relocation
}

func renameRecord(draft *checks.Draft, record member, name string) error {
	if name == record.Name {
		return nil
	}
	if err := draft.Relocate(recordRelocation(draft.View(), record, name)); err != nil {
		return err
	}
	// Mentions above the heading may have shifted it.
	shifted, _ := contractAt(draft.View(), record.file.Path).Contract.Named(record.Name)
	return checks.ReplaceFix("", record.file.Path, shifted.NameSpan, name).Apply(draft)
}
