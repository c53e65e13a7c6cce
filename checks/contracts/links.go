package contracts

import (
	"path"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/contracts"
	"brainwatch/model/markdown"
)

// A linkFault is the first thing that is wrong with a link.
type linkFault uint8

const (
	sound linkFault = iota
	noAnchor
	noContract
	unknownAnchor
	otherText
	undefinedKey
	// unjudged links lead into a contract that cannot be read.
	unjudged
)

// A resolvedLink is a link with what it leads to.
type resolvedLink struct {
	contracts.Link
	from, contract *contracts.File
	// record is nil in a local format, and wherever the anchor does not resolve.
	record *contracts.Record
	fault  linkFault
}

func resolveLink(view checks.View, from *contracts.File, link contracts.Link) resolvedLink {
	l := resolvedLink{Link: link, from: from}
	if link.Form == contracts.Undefined {
		l.fault = undefinedKey
		return l
	}
	for _, at := range pathsOf(from, link) {
		if l.contract == nil {
			l.contract = contractAt(view, at)
		}
	}
	resolves := false
	if l.contract != nil {
		l.record, resolves = l.contract.Contract.Anchored(link.Anchor)
	}
	switch {
	case link.Anchor == "":
		l.fault, l.record = noAnchor, nil
	case l.contract == nil:
		l.fault = noContract
	case l.contract.Contract.Fault != nil:
		l.fault = unjudged
	case !resolves:
		l.fault = unknownAnchor
	case l.isUse() && namesAnother(view, link):
		l.fault = otherText
	}
	return l
}

// pathsOf returns the paths from the root that a link may mean, the likelier first.
func pathsOf(from *contracts.File, link contracts.Link) []string {
	if link.Path == "" {
		return []string{from.Path}
	}
	return []string{path.Join(path.Dir(from.Path), link.Path), path.Clean(strings.TrimLeft(link.Path, "/"))}
}

func namesAnother(view checks.View, link contracts.Link) bool {
	slug := contracts.Slug(link.Text)
	return slug != contracts.Slug(link.Anchor) && len(view.Lookup(model.Key{Space: contracts.BySlug, Name: slug})) > 0
}

func (l resolvedLink) isUse() bool { return l.Form != contracts.Definition }

// onLinks reports the links with one fault. What is wrong with a definition is not said again of its uses.
func onLinks(fault linkFault, report func(*checks.Pass, resolvedLink) checks.Report) checks.Check {
	return checks.OnDocuments(func(pass *checks.Pass, file *contracts.File) {
		for _, link := range file.Links {
			borrowsTarget := link.Form == contracts.Reference || link.Form == contracts.Collapsed
			if l := resolveLink(pass.View, file, link); l.fault == fault && (!borrowsTarget || fault == otherText) {
				report(pass, l).About(l.Key + " " + l.Path + "#" + l.Anchor)
			}
		}
	})
}

// anchorFromText offers the anchor of the record that the link's text names; for a definition, its key or its uses.
func anchorFromText(l resolvedLink) func(checks.View) checks.Remedy {
	return func(view checks.View) checks.Remedy {
		if l.contract == nil {
			return checks.Remedy{}
		}
		texts := []string{l.Text}
		if !l.isUse() {
			texts = textsByKey(view, l.from)[l.Key]
		}
		var anchors []string
		for _, text := range texts {
			names := l.contract.Contract.NamesAt(contracts.Slug(text))
			if len(names) > 0 && !slices.Contains(anchors, contracts.Anchor(names[0])) {
				anchors = append(anchors, contracts.Anchor(names[0]))
			}
		}
		if len(anchors) != 1 {
			return checks.Remedy{}
		}
		title, text := "link to #"+anchors[0], anchors[0]
		if l.Anchor != "" {
			title = changing("the anchor", l.Anchor, text)
		}
		if !l.HasHash {
			text = "#" + text
		}
		return checks.Remedy{Fix: checks.ReplaceFix(title, l.from.Path, l.AnchorSpan, text)}
	}
}

func textsByKey(view checks.View, file *contracts.File) map[string][]string {
	return checks.Memo(view, "link texts of "+file.Path, func(checks.View) map[string][]string {
		texts := map[string][]string{}
		for _, link := range file.Links {
			texts[link.Key] = append(texts[link.Key], link.Text)
		}
		return texts
	})
}

var linkAnchorGiven = checks.Rule{
	Code:     "I-30",
	Severity: checks.Error,
	Summary:  "a link to a contract has no anchor",
	Why:      "Without one, nothing notices when the record that is meant goes away.",
	Repair:   "Add #slug for the record. To name the whole file, use a code span.",
	Fix:      "Adds the slug of the link's text, if that resolves.",
	Masks:    true,
	Example:  linkExample("[Packets get lost](net.invariants.md)"),
	Check: onLinks(noAnchor, func(pass *checks.Pass, l resolvedLink) checks.Report {
		return pass.Reportf(l.Line, "the link to %s names no record", l.Path).Remedy(anchorFromText(l))
	}),
}

var linkContract = checks.Rule{
	Code:     "I-31",
	Severity: checks.Error,
	Summary:  "a link leads to a contract that does not exist",
	Why:      "The contract was moved or removed, and the text still rests on it.",
	Repair:   "Correct the path, from this file's directory or from the root.",
	Fix:      "Takes the one contract that has the anchor.",
	Masks:    true,
	Example:  linkExample("[Packets get lost](wire.invariants.md#packets-get-lost)"),
	Check: onLinks(noContract, func(pass *checks.Pass, l resolvedLink) checks.Report {
		return pass.Reportf(l.Line, "there is no contract at %s", l.Path).Remedy(func(view checks.View) checks.Remedy {
			meant := onlyContractWith(view, contracts.BySlug, l.Anchor)
			if meant == nil {
				return checks.Remedy{}
			}
			target := markdown.LinkTarget(model.Relative(view.Abs(path.Dir(l.from.Path)), view.Abs(meant.Path)))
			title := changing("the path", l.Path, target)
			return checks.Remedy{Fix: checks.ReplaceFix(title, l.from.Path, l.PathSpan, target)}
		})
	}),
}

var linkAnchor = checks.Rule{
	Code:     "I-32",
	Severity: checks.Error,
	Summary:  "a link's anchor is no slug of its contract",
	Why:      "The record was renamed or removed, and the text still rests on it.",
	Repair:   "Use the record's slug: its name in lower case, with hyphens for spaces.",
	Fix:      "Takes the slug of the link's text, if that resolves.",
	Example:  linkExample("[Packets get lost](net.invariants.md#packet-loss)"),
	Check: onLinks(unknownAnchor, func(pass *checks.Pass, l resolvedLink) checks.Report {
		return pass.Reportf(l.Line, "%s has no record #%s", l.contract.Path, l.Anchor).Remedy(anchorFromText(l))
	}),
}

var linkText = checks.Rule{
	Code:     "I-33",
	Severity: checks.Error,
	Summary:  "a link's text names one record, and its anchor another",
	Why:      "A reader believes the text, and a tool the anchor.",
	Repair:   "Change whichever of the two is wrong.",
	Example:  linkExample("[Packets get lost](net.invariants.md#sockets-live-only-in-net)"),
	Check: onLinks(otherText, func(pass *checks.Pass, l resolvedLink) checks.Report {
		return pass.Reportf(l.Line, "the text %q is the name of a record, but the link leads to #%s", l.Text, l.Anchor)
	}),
}

var linkKey = checks.Rule{
	Code:     "I-34",
	Severity: checks.Error,
	Summary:  "a reference link has no definition",
	Why:      "It shows as plain brackets, and ties the text to nothing.",
	Repair:   "Add a line `[key]: target`, or put brackets that are no link in a code span.",
	Example: checks.Example{
		File:  exampleLattice,
		Wrong: "[Packets get lost][loss]",
		Right: "[Packets get lost][loss]\n\n[loss]: net.invariants.md#packets-get-lost",
	},
	Check: onLinks(undefinedKey, func(pass *checks.Pass, l resolvedLink) checks.Report {
		return pass.Reportf(l.Line, "the key [%s] is not defined in this file", l.Key)
	}),
}
