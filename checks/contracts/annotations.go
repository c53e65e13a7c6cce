package contracts

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/contracts"
	"brainwatch/model/markdown"
	"brainwatch/model/nearest"
)

const annotationForm = "Write it on one line, as `invariant: NAME (PATH.invariants.md)`."

var annotationPath = checks.Rule{
	Code:     "I-20",
	Severity: checks.Error,
	Summary:  "an annotation's path is not that of a contract",
	Why:      "The code claims to keep a rule that a reader cannot find.",
	Repair:   "Give the contract's exact path from the root of the repository.",
	Fix:      "Takes the contract that the path names from the file's directory, or else the one that has the name.",
	Masks:    true,
	Example:  annotationExample("// " + exampleMarker + "Packets get lost (net.invariants.md)"),
	Check: checks.OnDocuments(func(pass *checks.Pass, file *contracts.File) {
		for _, annotation := range file.Annotations {
			if contractAt(pass.View, annotation.Contract) != nil {
				continue
			}
			pass.Reportf(annotation.Line, "there is no contract at %s", annotation.Contract).
				About(annotation.Key().Name).
				Remedy(func(view checks.View) checks.Remedy {
					written := strings.TrimSpace(annotation.Contract)
					meant := contractAt(view, path.Join(path.Dir(file.Path), written))
					// With a space, as in "(see a.invariants.md)", there are words beside the path.
					if meant == nil && !strings.ContainsAny(written, " \t") {
						meant = onlyContractWith(view, contracts.ByName, annotation.Name)
					}
					return repath(file, annotation, meant)
				})
		}
	}),
}

func repath(file *contracts.File, annotation contracts.Annotation, meant *contracts.File) checks.Remedy {
	if meant == nil || !contracts.CanAnnotate(annotation.Name, meant.Path) {
		return checks.Remedy{}
	}
	title := changing("the path", annotation.Contract, meant.Path)
	return checks.Remedy{Fix: checks.ReplaceFix(title, file.Path, annotation.ContractSpan, meant.Path)}
}

func onlyContractWith(view checks.View, space, name string) *contracts.File {
	if paths := view.Lookup(model.Key{Space: space, Name: name}); len(paths) == 1 {
		return contractAt(view, paths[0])
	}
	return nil
}

func contractsCalled(view checks.View, name string) []*contracts.File {
	return slices.DeleteFunc(allContracts(view), func(file *contracts.File) bool {
		return contracts.NameOf(file.Path) != name
	})
}

var annotationName = checks.Rule{
	Code:     "I-21",
	Severity: checks.Error,
	Summary:  "an annotation names no record of its contract",
	Why:      "The record was renamed, moved or removed, and the code still points at it.",
	Repair:   "Repeat the record's name exactly. `brainwatch contracts rename` keeps annotations in step.",
	Fix:      "Takes the name there with the same slug, or else the one contract that has the name.",
	Example:  annotationExample("// " + exampleMarker + "Packets are lost (net/net.invariants.md)"),
	Check: checks.OnDocuments(func(pass *checks.Pass, file *contracts.File) {
		for _, annotation := range file.Annotations {
			target := contractAt(pass.View, annotation.Contract)
			if target == nil || target.Contract.Fault != nil {
				continue
			}
			if _, ok := target.Contract.Named(annotation.Name); !ok {
				pass.Reportf(annotation.Line, "%s has no record %q", annotation.Contract, annotation.Name).
					About(annotation.Key().Name).
					Remedy(func(view checks.View) checks.Remedy { return correctName(view, file, annotation, target) })
			}
		}
	}),
}

func correctName(
	view checks.View, file *contracts.File, annotation contracts.Annotation, target *contracts.File,
) checks.Remedy {
	alike := target.Contract.NamesAt(contracts.Slug(annotation.Name))
	if len(alike) == 1 && contracts.CanAnnotate(alike[0], annotation.Contract) {
		title := changing("the name", annotation.Name, alike[0])
		return checks.Remedy{Fix: checks.ReplaceFix(title, file.Path, annotation.NameSpan, alike[0])}
	}
	names := checks.Memo(view, "names of "+annotation.Contract, func(checks.View) nearest.Index {
		return nearest.NewIndex(target.Contract.Targets)
	})
	remedy := repath(file, annotation, onlyContractWith(view, contracts.ByName, annotation.Name))
	if near := names.Suggest(annotation.Name); len(near) > 0 {
		remedy.Hint = fmt.Sprintf("Did you mean %q?", near[0])
	}
	return remedy
}

func onNearMisses(flaw contracts.Flaw, check func(*checks.Pass, *contracts.File, contracts.NearMiss)) checks.Check {
	return checks.OnDocuments(func(pass *checks.Pass, file *contracts.File) {
		for _, miss := range file.NearMisses {
			if miss.Flaw == flaw {
				check(pass, file, miss)
			}
		}
	})
}

var malformedAnnotation = checks.Rule{
	Code:     "I-22",
	Severity: checks.Error,
	Summary:  "a line looks like an annotation, but is not read as one",
	Why:      "Its author believes that the code is tied to a record, and it is not.",
	Repair:   annotationForm,
	Example:  annotationExample("// " + exampleMarker + "Packets get lost [net/net.invariants.md]"),
	Check: onNearMisses(contracts.Malformed, func(pass *checks.Pass, _ *contracts.File, miss contracts.NearMiss) {
		pass.Reportf(miss.Line, "this is not an annotation: check the case, the parentheses and the file's ending").
			About(miss.Text)
	}),
}

var pathlessAnnotation = checks.Rule{
	Code:     "I-23",
	Severity: checks.Error,
	Summary:  "an annotation has no path",
	Why:      "A name alone cannot be checked, since two contracts may both have it.",
	Repair:   annotationForm,
	Fix:      "Adds the path, if the text is the name of one record.",
	Example:  annotationExample("// " + exampleMarker + "Packets get lost"),
	Check: onNearMisses(contracts.Pathless, func(pass *checks.Pass, file *contracts.File, miss contracts.NearMiss) {
		pass.Reportf(miss.Line, "%q is followed by no contract's path", miss.Text).About(miss.Text).
			Remedy(func(view checks.View) checks.Remedy { return addPath(view, file, miss) })
	}),
}

func addPath(view checks.View, file *contracts.File, miss contracts.NearMiss) checks.Remedy {
	meant := onlyContractWith(view, contracts.ByName, miss.Text)
	if meant == nil || !contracts.CanAnnotate(miss.Text, meant.Path) {
		return checks.Remedy{}
	}
	if span, isWrapped := miss.Wrapped(miss.Text, meant.Path); isWrapped {
		return rewriting(file, span, miss.Text, meant.Path)
	}
	whole := miss.Completed(meant.Path)
	return checks.Remedy{Fix: checks.ReplaceFix("add ("+meant.Path+")", file.Path, miss.Span, whole)}
}

var looseAnnotation = checks.Rule{
	Code:     "I-24",
	Severity: checks.Warning,
	Summary:  "a record's name follows the marker, in no annotation",
	Why:      "It is most likely an annotation that a formatter wrapped over two lines.",
	Repair:   annotationForm,
	Fix:      "Writes the whole annotation on one line, if one record fits.",
	Example:  annotationExample("/*\n * " + exampleMarker + "Packets get lost\n * (net/net.invariants.md)\n */"),
	Check: onNearMisses(contracts.Loose, func(pass *checks.Pass, file *contracts.File, miss contracts.NearMiss) {
		if meant := recordsBegun(pass.View, miss.Text); len(meant) > 0 {
			pass.Reportf(miss.Line, "this names %q of %s, but is no annotation", meant[0].Name, meant[0].file.Path).
				About(miss.Text).Remedy(func(checks.View) checks.Remedy { return onOneLine(file, miss, meant) })
		}
	}),
}

// recordsBegun returns the records whose name starts a text, or starts with its three or more words.
func recordsBegun(view checks.View, text string) []member {
	var found []member
	isStart, start := len(strings.Fields(text)) >= 3, text+" "
	for _, file := range allContracts(view) {
		for _, record := range file.Contract.Records {
			startsText := record.Name != "" && strings.HasPrefix(text, record.Name)
			if startsText || isStart && strings.HasPrefix(record.Name, start) {
				found = append(found, member{file, record})
			}
		}
	}
	return found
}

// onOneLine joins an annotation that is all there, or else completes the only one that can be meant.
func onOneLine(file *contracts.File, miss contracts.NearMiss, meant []member) checks.Remedy {
	for _, record := range meant {
		span, found := miss.Wrapped(record.Name, record.file.Path)
		if !found && len(meant) == 1 {
			span, found = miss.Unfinished(record.Name)
		}
		if found && contracts.CanAnnotate(record.Name, record.file.Path) {
			return rewriting(file, span, record.Name, record.file.Path)
		}
	}
	return checks.Remedy{}
}

func rewriting(file *contracts.File, span markdown.Span, name, contract string) checks.Remedy {
	whole := contracts.Written(name, contract)
	return checks.Remedy{Fix: checks.ReplaceFix(fmt.Sprintf("write %q on one line", whole), file.Path, span, whole)}
}
