package instructions

import (
	"fmt"
	"maps"
	"slices"

	"brainwatch/checks"
	"brainwatch/model/instructions"
	"brainwatch/model/markdown"
)

var rootBudget = checks.Rule{
	Code:     "A-30",
	Severity: checks.Warning,
	Summary:  "Codex cuts the root's file short",
	Why:      "Codex takes 32,768 bytes of instructions by default, and drops the rest in silence.",
	Repair:   "Move sections into skills or linked files, or raise project_doc_max_bytes in .codex/config.toml.",
	Example: checks.Example{
		File: ".codex/config.toml", Wrong: "project_doc_max_bytes = 8", Right: "project_doc_max_bytes = 65536",
	},
	Check: onCrossings(func(part share) bool { return part.dir == "." }),
}

var nestedBudget = checks.Rule{
	Code:     "A-31",
	Severity: checks.Note,
	Summary:  "Codex cuts a nested file short",
	Why:      "Started in this directory, Codex spends one limit on the files from the root down, and drops the rest.",
	Repair:   "Shorten this file or one above it, or raise project_doc_max_bytes in .codex/config.toml.",
	Example: checks.Example{
		File: ".codex/config.toml", Wrong: "project_doc_max_bytes = 1024", Right: "project_doc_max_bytes = 65536",
	},
	Check: onCrossings(func(part share) bool { return part.dir != "." }),
}

// onCrossings reports some of the files in which a chain passes its agent's budget.
func onCrossings(isWanted func(share) bool) checks.Check {
	return checks.OnRoot(func(pass *checks.Pass) {
		shares := sharesByPath(pass.View)
		for _, at := range slices.Sorted(maps.Keys(shares)) {
			if part := shares[at]; part.crosses() && isWanted(part) && part.file.Fault == nil {
				reportCrossing(pass, part)
			}
		}
	})
}

func reportCrossing(pass *checks.Pass, part share) {
	cut := part.cut(pass.View)
	message := fmt.Sprintf("%s loses the last %s of this file", part.agent.title, checks.Count(part.lost(), "byte"))
	if len(cut.headings) > 0 {
		message += fmt.Sprintf(", where the first heading is %q", cut.headings[0].Text)
	}
	message += fmt.Sprintf(": its limit is %d", part.limit())
	if part.above > 0 {
		message += fmt.Sprintf(", and the files above take %d", part.above)
	}
	report := pass.ReportAt(part.path, cut.line, "%s", message)
	if part.trouble != nil {
		report.Hint("That is the default limit, since the settings cannot be read: %v", part.trouble)
	}
}

// A share is the part of an agent's budget that one file takes.
type share struct {
	use
	// above is what the files before it on its chain have taken.
	above   int
	trouble error
}

func (s share) limit() int { return *s.agent.budget }
func (s share) end() int   { return s.above + s.file.Bytes }

// lost is how many of the file's own bytes are over the limit.
func (s share) lost() int { return min(max(s.end()-s.limit(), 0), s.file.Bytes) }

// crosses reports whether the first byte that the chain loses is in this file.
func (s share) crosses() bool { return s.above <= s.limit() && s.limit() < s.end() }

// sharesByPath has each file that counts against a budget. One on several chains keeps the first that it crosses.
func sharesByPath(view checks.View) map[string]share {
	return checks.Memo(view, "shares of a budget", func(view checks.View) map[string]share {
		shares := map[string]share{}
		for _, row := range agents {
			if row.budget == nil {
				continue
			}
			loader := newLoader(view, row)
			for _, dir := range directoriesWith(view, instructions.Memory) {
				for _, part := range loader.chainTo(dir) {
					if earlier, ok := shares[part.path]; !ok || part.crosses() && !earlier.crosses() {
						shares[part.path] = part
					}
				}
			}
		}
		return shares
	})
}

func (l loader) chainTo(dir string) []share {
	var picks []pick
	for _, above := range directoriesDownTo(dir) {
		picks = append(picks, slices.Concat(l.memoryIn(above)...)...)
	}
	var chain []share
	spent := 0
	for _, taken := range l.withImports(picks) {
		chain = append(chain, share{use{l.agent, taken}, spent, l.trouble})
		spent += taken.file.Bytes
	}
	return chain
}

// A cut is the line of a file's first lost byte, and the headings that are not whole before that byte.
type cut struct {
	line     int
	headings []markdown.Heading
}

func (s share) cut(view checks.View) cut {
	data, _ := view.Read(s.path) // if it has just gone, so will the finding
	offset := s.file.Bytes - s.lost()
	var body markdown.Start
	if len(data) == s.file.Bytes {
		body = s.file.Body
	}
	isKept := func(heading markdown.Heading) bool { return heading.Span.End <= offset }
	return cut{lineAt(data, offset), slices.DeleteFunc(markdown.Headings(data, body), isKept)}
}
