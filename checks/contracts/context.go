package contracts

import (
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/contracts"
)

// contextOf lists the records that a path is annotated with, and those that cite it.
func contextOf(roots []checks.View, query checks.ContextQuery) (checks.Context, error) {
	var context checks.Context
	for _, view := range roots {
		context.Records = append(context.Records, recordsGoverning(view, model.Relative(view.Dir(), query.Path))...)
	}
	return context, nil
}

func recordsGoverning(view checks.View, target string) []checks.ContextRecord {
	inTarget := func(path string) bool { return target == "." || model.Within(target, path) }
	annotated := map[model.Key]bool{}
	for _, file := range checks.All[*contracts.File](view) {
		if inTarget(file.Path) {
			for _, annotation := range file.Annotations {
				annotated[annotation.Key()] = true
			}
		}
	}
	citesTarget := func(citation contracts.Citation) bool { return inTarget(citation.Path) }
	var records []checks.ContextRecord
	for _, file := range allContracts(view) {
		for _, record := range file.Contract.Records {
			var why []string
			if annotated[contracts.AnnotationKey(file.Path, record.Name)] {
				why = append(why, "annotation")
			}
			if slices.ContainsFunc(citationsOf(view, record), citesTarget) {
				why = append(why, "cites")
			}
			if why != nil {
				records = append(records, checks.ContextRecord{
					ID: idOf(file, record), Name: record.Name, Why: why, File: view.Abs(file.Path), Line: record.Line,
					Invariant: strings.Join(strings.Fields(record.Value(contracts.Invariant)), " "),
				})
			}
		}
	}
	return records
}
