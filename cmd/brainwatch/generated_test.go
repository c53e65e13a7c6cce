package main

import (
	"fmt"
	"strings"
	"testing"

	"brainwatch/checks/workspace"
	"brainwatch/internal/sandbox"
	"brainwatch/views"
)

const generatedNote = "<!-- Written by `make generate`. -->\n"

func TestGeneratedRules(t *testing.T) {
	page := generatedNote + "# Rules\n\n`brainwatch explain CODE` prints one of these. " +
		"Errors fail a run, warnings fail it with `--warnings-as-errors`, and notes never do.\n"
	prose := strings.NewReplacer("<", `\<`, "*", `\*`).Replace
	outsideCode := func(text string) string {
		parts := strings.Split(text, "`")
		for i := 0; i < len(parts); i += 2 {
			parts[i] = prose(parts[i])
		}
		return strings.Join(parts, "`")
	}
	for _, source := range workspace.Sources() {
		page += "\n## " + source.Name + "\n"
		for _, rule := range workspace.RulesOf(source) {
			text := fmt.Sprintf("\n### %s\n\n%s: %s.\n\n", rule.Code, rule.Severity, rule.Summary)
			text += fmt.Sprintf("- Why: %s\n- Repair: %s\n", rule.Why, rule.Repair)
			if rule.Fix != "" {
				text += "- Fix: " + rule.Fix + "\n"
			}
			page += outsideCode(text) + views.Example(rule.Example)
		}
	}
	sandbox.Golden(t, "../../docs/rules.md", page)
}
