package brain

import (
	"path"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model/brain"
	"brainwatch/model/front"
)

var linksResolve = checks.Rule{
	Code:     "V-03",
	Severity: checks.Error,
	Summary:  "a soft link does not resolve",
	Why: "Agents load what a file links to; a dead link drops that context without a word. " +
		"An alias link is only a warning where no file defines any alias.",
	Repair: "Correct the uri: /path from the brain's root, ALIAS:path, or an http, https, mcp or file URL.",
	Fix:    "Points the link at the one file with that name.",
	Example: checks.Example{
		File:  exampleThread,
		Wrong: "soft_links:\n  - uri: /tree/lanes.md",
		Right: "soft_links:\n  - uri: /tree/queue/lanes.md",
	},
	Check: onSound(func(pass *checks.Pass, document *brain.Document) {
		for _, link := range document.SoftLinks {
			switch link.Form {
			case brain.NoURI:
				pass.Reportf(link.Line, "this soft link has no uri")
			case brain.EmptyWeb:
				pass.Reportf(link.Line, "soft link %q has nothing after its slashes", link.URI).About(link.URI)
			case brain.UnknownScheme:
				pass.Reportf(link.Line, "soft link %q has an unknown scheme", link.URI).About(link.URI)
			case brain.Aliased:
				checkAliased(pass, link)
			case brain.Local:
				if _, ok := followHere(pass.View, link.Path); !ok {
					pass.Reportf(link.Line, "soft link %q leads to no file", link.URI).About(link.URI).
						Remedy(relink(document, link))
				}
			}
		}
	}),
}

func relink(document *brain.Document, link brain.SoftLink) func(checks.View) checks.Remedy {
	return func(view checks.View) checks.Remedy {
		if found, ok := inWorkspace(view, link.Path); ok && strings.HasPrefix(found, "../") {
			// It names that file, not a namesake in the brain.
			return checks.Remedy{Hint: "A soft link starts at the brain's root, and " + link.Path + " lies outside it."}
		}
		namesakes := filesOf(view).byName[brain.Composed(path.Base(link.Path))]
		if len(namesakes) != 1 || namesakes[0] == document.Path {
			return checks.Remedy{}
		}
		moved := namesakes[0]
		uri := "/" + moved + fragmentOf(link.URI)
		return checks.Remedy{
			Hint: "The only file of that name is " + moved + ".",
			Fix:  fields.Fix("link to "+uri, front.Markdown, document.Path, fields.SetAt(link.Place(), uri)),
		}
	}
}

func fragmentOf(uri string) string {
	if i := strings.IndexByte(uri, '#'); i >= 0 {
		return uri[i:]
	}
	return ""
}

func checkAliased(pass *checks.Pass, link brain.SoftLink) {
	aliases := aliasesOf(pass.View)
	dir, defined := aliases.brains[link.Alias]
	if !defined {
		const message = "soft link %q names the alias %q, which is not defined"
		report := pass.Reportf(link.Line, message, link.URI, link.Alias).
			About(link.URI).Hint("Add %s under aliases in config.yaml, with the path of its brain.", link.Alias)
		if !aliases.known {
			report.As(checks.Warning)
		}
		return
	}
	if _, ok := followAliased(finderIn(pass.View, dir), link.Path); !ok {
		pass.Reportf(link.Line, "soft link %q leads to no file in the brain of %q", link.URI, link.Alias).
			About(link.URI)
	}
}

var selfLinks = checks.Rule{
	Code:     "V-16",
	Severity: checks.Error,
	Summary:  "a soft link leads to its own file",
	Why:      "It adds nothing, and is usually left over from copying another file.",
	Repair:   "Remove the entry, or point it at the file that was meant.",
	Fix:      "Removes the entry.",
	Example: checks.Example{
		File:  exampleThread,
		Wrong: "soft_links:\n  - uri: /threads/retries/thread.md",
		Right: "soft_links:\n  - uri: /tree/queue/lanes.md",
	},
	Check: onSound(func(pass *checks.Pass, document *brain.Document) {
		for _, link := range document.SoftLinks {
			if target, ok := linkTarget(pass.View, link); ok && target == document.Path {
				remove := func(d front.Dialect, data []byte) ([]byte, error) { return d.RemoveAt(data, link.Entry()) }
				fix := fields.Fix("remove the entry", front.Markdown, document.Path, remove)
				fix.Removes = true
				pass.Reportf(link.Line, "soft link %q leads to this very file", link.URI).About(link.URI).Fix(*fix)
			}
		}
	}),
}

var linkCycles = checks.Rule{
	Code:     "V-15",
	Severity: checks.Error,
	Summary:  "soft links form a cycle",
	Why:      "Whoever follows the links to gather context would never be done.",
	Repair:   "Remove the link that points back; the graph shows incoming links anyway.",
	Example: checks.Example{
		File:  exampleLeaf,
		Wrong: "soft_links: [/threads/retries] # which links to this leaf",
		Right: "soft_links: []",
	},
	Check: checks.OnCycles(
		func(view checks.View, document *brain.Document) []checks.Link {
			var links []checks.Link
			for _, link := range document.SoftLinks {
				if target, ok := linkTarget(view, link); ok && target != document.Path {
					links = slices.Grow(links, len(document.SoftLinks)-len(links))
					links = append(links, checks.Link{To: target, Line: link.Line})
				}
			}
			return links
		},
		func(pass *checks.Pass, cycle checks.Cycle) {
			route := cycle.Spell(func(path string) string { return path })
			pass.Reportf(cycle.Route[0].Line, "soft links form a cycle: %s", route).About("cycle")
		},
	),
}
