package instructions

import (
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model/instructions"
)

var importChain = checks.Rule{
	Code:     "A-14",
	Severity: checks.Warning,
	Summary:  "an import is further down a chain than the agent follows",
	Why:      "Claude Code follows four imports in a row, and Gemini five. Neither says that it left the next one out.",
	Repair:   "Import the file from one that is nearer the start of the chain.",
	Example:  checks.Example{File: "CLAUDE.md", Wrong: "@notes/1.md", Right: "@notes/1.md @notes/5.md"},
	Check: checks.OnRoot(func(pass *checks.Pass) {
		type spot struct {
			file, target string
			line         int
		}
		reported := map[spot]bool{}
		for _, row := range agents {
			if row.hops == 0 {
				continue
			}
			for _, lost := range newLoader(pass.View, row).hopsTooMany() {
				importer := lost.chain[len(lost.chain)-1]
				at := spot{importer, lost.path, lost.Line}
				if reported[at] {
					continue
				}
				reported[at] = true
				const message = "%s never loads %s: it follows %d imports in a row, and has spent them on %s"
				chain := strings.Join(lost.chain, " → ")
				pass.ReportAt(importer, lost.Line, message, row.title, lost.path, row.hops, chain).About(lost.path)
			}
		}
	}),
}

// A lostHop is an import that the agent does not follow, with the shortest chain to its importer.
type lostHop struct {
	hop
	chain []string
}

// hopsTooMany searches breadth first from all of the agent's memory files, so that each file gets its shortest chain.
func (l loader) hopsTooMany() []lostHop {
	chains := map[string][]string{}
	var pending []*instructions.Document
	for _, dir := range directoriesWith(l.view, instructions.Memory) {
		for _, start := range slices.Concat(l.memoryIn(dir)...) {
			if start.imports && chains[start.path] == nil {
				chains[start.path] = []string{start.path}
				pending = append(pending, start.file)
			}
		}
	}
	var lost []lostHop
	for ; len(pending) > 0; pending = pending[1:] {
		importer := pending[0]
		for _, next := range l.importsOf(importer) {
			switch chain := chains[importer.Path]; {
			case chains[next.path] != nil:
			case len(chain) <= l.hops:
				chains[next.path] = append(slices.Clone(chain), next.path)
				pending = append(pending, next.file)
			case !importer.Projection.Holds(next.Line):
				lost = append(lost, lostHop{next, chain})
			}
		}
	}
	return lost
}
