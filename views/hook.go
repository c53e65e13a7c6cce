package views

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/model"
)

// The sizes of a hook's text are in bytes, so that it is under 4,000 characters however a client counts them.
const (
	hookTextSize = 3999
	// hookLineSize keeps one long message from taking the room of all others.
	hookLineSize = 900
	// hookClosingSize is kept free for the heading of the rules, and the count of what was left out.
	hookClosingSize = 200
)

// HookFault is the one line that tells an agent why its edit was not checked.
func HookFault(err error) string {
	return clipped("brainwatch could not check this edit: "+Clean(strings.TrimSpace(err.Error())), hookLineSize)
}

// HookText tells an agent in the directory cwd what its edit did, and is "" when there is nothing to say.
func HookText(effects workspace.Effects, cwd string) string {
	if len(effects.Findings)+len(effects.Rules) == 0 {
		return ""
	}
	origin := ""
	if effects.Dir != cwd {
		origin = hookLine("Paths are from " + effects.Dir)
	}
	room := hookTextSize - hookClosingSize - len(origin)
	// The rules are sure of a third of the room, or findings elsewhere would always crowd them out.
	reserved, _ := fitting(effects.Rules, hookRule, room/3)
	text, findings := fitting(effects.Findings, hookFindings(effects), room-len(reserved))
	ruleLines, rules := fitting(effects.Rules, hookRule, room-len(text))
	if rules > 0 {
		text += "The changed lines are under these invariants, which must still hold:\n" + ruleLines
	}
	text += leftOut(len(effects.Findings)-findings, len(effects.Rules)-rules)
	return strings.TrimSuffix(text+origin, "\n")
}

// hookFindings renders findings in turn. Room is short, so no hint is given twice.
func hookFindings(effects workspace.Effects) func(checks.Finding) string {
	given := map[string]bool{}
	return func(finding checks.Finding) string {
		line := hookLine(Ink(false).line(model.Relative(effects.Dir, finding.Abs()), finding))
		remedy := effects.Remedy(finding)
		switch {
		case remedy.Fix != nil && !finding.FixOnRequest():
			return line + hookLine("    fix: "+remedy.Fix.Title)
		case remedy.Hint != "" && !given[remedy.Hint]:
			given[remedy.Hint] = true
			return line + hookLine("    hint: "+remedy.Hint)
		}
		return line
	}
}

func hookRule(rule checks.Implicated) string {
	invariant := strings.Join(strings.Fields(rule.Invariant), " ")
	return hookLine(fmt.Sprintf("- %s (%s:%d): %s", rule.Name, rule.Path, rule.Line, invariant))
}

func hookLine(text string) string {
	return clipped(strings.TrimRight(Clean(text), " "), hookLineSize) + "\n"
}

// fitting renders the first items for as long as they fit in room, and says how many did.
func fitting[T any](items []T, render func(T) string, room int) (text string, count int) {
	for _, item := range items {
		lines := render(item)
		if len(text)+len(lines) > room {
			break
		}
		text += lines
		count++
	}
	return text, count
}

func leftOut(findings, rules int) string {
	var counts []string
	if findings > 0 {
		counts = append(counts, checks.Count(findings, "more finding"))
	}
	if rules > 0 {
		counts = append(counts, checks.Count(rules, "more invariant"))
	}
	if len(counts) == 0 {
		return ""
	}
	return strings.Join(counts, " and ") + " left out; see `brainwatch changes` or `brainwatch --once`.\n"
}

// clipped cuts a text to a size in bytes, between characters.
func clipped(text string, size int) string {
	const ellipsis = "…"
	if len(text) <= size {
		return text
	}
	end := size - len(ellipsis)
	for !utf8.RuneStart(text[end]) {
		end--
	}
	return text[:end] + ellipsis
}
