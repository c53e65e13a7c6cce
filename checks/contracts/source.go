// Package contracts holds the rules, queries and moves of invariant contracts.
package contracts

import (
	"slices"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/contracts"
)

// Name is the word for this source.
const Name = "contracts"

const rootContract = "project" + contracts.ContractSuffix

// Source describes contracts. Their root is the workspace.
func Source() *checks.Source {
	return checks.WithReleasedFields(&checks.Source{
		Name:       Name,
		Purpose:    "Rules that the code must keep, tied to it by annotations.",
		LookedFor:  "a file named *" + contracts.ContractSuffix,
		IsMark:     func(name string) bool { return contracts.IsContract(name) || contracts.IsIgnoreFile(name) },
		Find:       find,
		Format:     format,
		Rules:      rules(),
		Claims:     func(file checks.Candidate) bool { return contracts.IsContract(file.Path) },
		Context:    contextOf,
		Describe:   describe,
		Fields:     recordFields,
		Edges:      edges,
		References: references,
		Complete:   complete,
		Relocate:   relocate,
		Proposals:  onRecords(proposeDemotion),
		Moves:      moves,
		Transition: setStatus,
		Weakened:   weakened,
		Implicated: implicated,
		Boards:     []checks.Board{recordBoard},
		Actions:    actions(),
		ActionsIn:  actionsIn,
		ActionsFor: actionsFor,
		Settable:   settable,
		Set:        set,

		ListedByParts: true,
		IgnoreFiles:   contracts.IgnoreFiles(),
	})
}

func rules() []checks.Rule {
	return []checks.Rule{
		sectionsInOrder, localFormat, someRecord, usableSlug, uniqueSlug, requiredFields, knownFields, chosenIsFirm,
		knownStatus, refinedDate, numberedSection, repeatedField, strayRecord, inertHeading, plainName,
		annotationPath, annotationName, malformedAnnotation, pathlessAnnotation, looseAnnotation,
		linkAnchorGiven, linkContract, linkAnchor, linkText, linkKey,
		recordCovered, exemptWithCode, latticeComplete, unscanned, citedFiles, governedSubsystems,
	}
}

func format(disk model.Disk, dir string, _ checks.Site) model.Format {
	return contracts.Format(disk, dir)
}

func find(survey *model.Survey, _ checks.Site) []string {
	marks := survey.Marks(contracts.IsContract)
	if len(marks) == 0 {
		return nil
	}
	reach := contracts.NewReach(survey.Disk, survey.Dir)
	if slices.ContainsFunc(marks, func(mark string) bool {
		entry := survey.Disk.Stat(survey.Abs(mark))
		return reach.Covers(mark) && entry.Kind == model.Regular && !entry.Link
	}) {
		return []string{survey.Dir}
	}
	return nil
}

func allContracts(view checks.View) []*contracts.File {
	return checks.Find[*contracts.File](view, contracts.AllContracts)
}

// sourceContracts is allContracts for a command that also runs without the source. The scan reaches
// further than the search for sources, and contracts that only the scan reaches do not make one.
func sourceContracts(view checks.View) []*contracts.File {
	all := allContracts(view)
	survey := model.NewSurvey(viewDisk{view}, view.Dir(), contracts.IsContract, nil)
	if !slices.ContainsFunc(all, func(file *contracts.File) bool { return survey.Sees(file.Path) }) {
		return nil
	}
	return all
}

func contractAt(view checks.View, path string) *contracts.File {
	if file, ok := checks.Get[*contracts.File](view, path); ok && file.Contract != nil {
		return file
	}
	return nil
}

func idOf(file *contracts.File, record *contracts.Record) string {
	return file.Path + "#" + record.Slug
}

// onContracts runs a check on each contract whose sections can be read.
func onContracts(check func(*checks.Pass, *contracts.File)) checks.Check {
	return checks.OnDocuments(func(pass *checks.Pass, file *contracts.File) {
		if file.Contract != nil && file.Contract.Fault == nil {
			check(pass, file)
		}
	})
}

// A recordPass is a Pass on one record.
type recordPass struct {
	*checks.Pass
	file *contracts.File
	*contracts.Record
}

func onRecords(check func(recordPass)) checks.Check {
	return onContracts(func(pass *checks.Pass, file *contracts.File) {
		for _, record := range file.Contract.Records {
			check(recordPass{pass, file, record})
		}
	})
}

// report tells the findings of one record apart by detail.
func (p recordPass) report(line int, detail, format string, args ...any) checks.Report {
	return p.Reportf(line, format, args...).In(idOf(p.file, p.Record)).About(p.Slug + " " + detail)
}
