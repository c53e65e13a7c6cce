package instructions

import (
	"slices"
	"strings"
)

var (
	makeIncludes   = []string{"include", "-include", "sinclude"}
	makeDirectives = []string{"ifeq", "ifneq", "ifdef", "ifndef", "else", "define", "vpath"}
)

// parseMakefile reads the targets of rules. One that only .PHONY names has no rule, and does nothing.
func parseMakefile(data []byte) Targets {
	var targets Targets
	for _, line := range logicalLines(data) {
		code, _, _ := strings.Cut(line, "#")
		words := strings.Fields(code)
		switch {
		case len(words) == 0, line[0] == '\t', slices.Contains(makeDirectives, words[0]):
		case slices.Contains(makeIncludes, words[0]):
			targets.Includes = append(targets.Includes, words[1:]...)
			targets.Open = targets.Open || strings.Contains(code, "$")
		default:
			for _, name := range ruleTargets(code) {
				targets.Names = append(targets.Names, strings.ReplaceAll(name, `\:`, ":"))
				targets.Open = targets.Open || name == "%" || name == ".DEFAULT" || strings.Contains(name, "$")
			}
		}
	}
	return targets
}

// ruleTargets returns the words before a rule's colon, and nothing for an assignment or a call of a function.
func ruleTargets(line string) []string {
	depth := 0
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c == '\\':
			i++
		case c == '(' || c == '{':
			depth++
		case c == ')' || c == '}':
			depth--
		case depth > 0:
		case c == '=', c == ':' && strings.HasPrefix(strings.TrimLeft(line[i:], ":"), "="):
			return nil
		case c == ':':
			return strings.Fields(strings.TrimSuffix(line[:i], "&"))
		}
	}
	return nil
}
