package views

import (
	"cmp"
	"fmt"
	"strings"

	"brainwatch/checks"
)

// A Rule is a rule in JSON.
type Rule struct {
	Code     string          `json:"code"`
	Severity checks.Severity `json:"severity"`
	Summary  string          `json:"summary"`
	Why      string          `json:"why"`
	Repair   string          `json:"repair"`
	Fix      *string         `json:"fix"`
	Example  *RuleExample    `json:"example"`
}

// A RuleExample is a rule's example in JSON. Without a file, Wrong and Right are paths.
type RuleExample struct {
	File  *string `json:"file"`
	Wrong string  `json:"wrong"`
	Right string  `json:"right"`
}

// NewRule leaves out the rule's function.
func NewRule(rule checks.Rule) Rule {
	shown := Rule{
		Code:     rule.Code,
		Severity: rule.Severity,
		Summary:  rule.Summary,
		Why:      rule.Why,
		Repair:   rule.Repair,
		Fix:      OrNull(rule.Fix),
	}
	if example := rule.Example; example != (checks.Example{}) {
		shown.Example = &RuleExample{File: OrNull(example.File), Wrong: example.Wrong, Right: example.Right}
	}
	return shown
}

// Explain says what a rule is about.
func Explain(rule checks.Rule) string {
	fix := cmp.Or(rule.Fix, "None; this one takes a person.")
	return fmt.Sprintf("%s (%s): %s\n\nWhy:    %s\nRepair: %s\nFix:    %s\n%s",
		rule.Code, rule.Severity, rule.Summary, rule.Why, rule.Repair, fix, Example(rule.Example))
}

// Example shows a wrong and a right excerpt after an empty line, or nothing for a rule without them.
// It reads as plain text and as Markdown, where no excerpt can break out of an indented block.
func Example(example checks.Example) string {
	switch {
	case example == checks.Example{}:
		return ""
	case example.File == "":
		return excerpt("Wrong path", example.Wrong) + excerpt("Right path", example.Right)
	}
	return excerpt("Wrong, in `"+example.File+"`", example.Wrong) + excerpt("Right", example.Right)
}

func excerpt(label, text string) string {
	text = strings.Trim(text, "\n")
	if text == "" {
		return "\n" + label + ": nothing there.\n"
	}
	block := "\n" + label + ":\n\n"
	for line := range strings.SplitSeq(CleanLines(text), "\n") {
		if line != "" {
			block += "    " + line
		}
		block += "\n"
	}
	return block
}
