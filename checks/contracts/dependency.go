package contracts

import (
	"slices"

	"brainwatch/model/contracts"
)

// byDependency implicates what rests on the edited and removed records that are not chosen:
// the chosen records of their contracts, and any record that links or mentions them.
func (i implication) byDependency(edited []member, after []*contracts.File) {
	causes := map[string][]member{}
	for _, cause := range edited {
		if !cause.Chosen {
			causes[cause.file.Path] = append(causes[cause.file.Path], cause)
		}
	}
	if len(causes) == 0 {
		return
	}
	homes := homesOfNames(after, edited)
	for _, file := range after {
		depends := func(record *contracts.Record, cause member) {
			if record != nil && record != cause.Record {
				i.add(member{file, record}, "dependency", cause.file.Path, cause.Line, "")
			}
		}
		for _, record := range file.Contract.Records {
			for _, cause := range causes[file.Path] {
				if record.Chosen {
					depends(record, cause)
				}
			}
			for _, cause := range mentionedCauses(member{file, record}, homes, causes) {
				depends(record, cause)
			}
		}
		for _, link := range file.Links {
			for _, cause := range linkedCauses(file, link, causes) {
				depends(file.Contract.RecordAround(link.Line), cause)
			}
		}
	}
}

// homesOfNames maps each name to the paths of the contracts that have it, or had it before the change.
func homesOfNames(after []*contracts.File, edited []member) map[string][]string {
	homes := map[string][]string{}
	for _, file := range after {
		for _, name := range file.Contract.Targets {
			homes[name] = append(homes[name], file.Path)
		}
	}
	for _, cause := range edited {
		if !slices.Contains(homes[cause.Name], cause.file.Path) {
			homes[cause.Name] = append(homes[cause.Name], cause.file.Path)
		}
	}
	return homes
}

func mentionedCauses(m member, homes map[string][]string, causes map[string][]member) []member {
	var found []member
	for _, field := range m.Fields {
		for _, mention := range field.Mentions() {
			home := m.file.Path
			if paths := homes[mention.Name]; len(paths) == 1 {
				home = paths[0]
			}
			for _, cause := range causes[home] {
				if cause.Name == mention.Name {
					found = append(found, cause)
				}
			}
		}
	}
	return found
}

func linkedCauses(from *contracts.File, link contracts.Link, causes map[string][]member) []member {
	if link.Form == contracts.Definition || link.Form == contracts.Undefined {
		return nil
	}
	var found []member
	for _, at := range pathsOf(from, link) {
		for _, cause := range causes[at] {
			if record, _ := cause.file.Contract.Anchored(link.Anchor); record == cause.Record {
				found = append(found, cause)
			}
		}
	}
	return found
}
