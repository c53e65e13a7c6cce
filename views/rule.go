package views

import (
	"cmp"
	"fmt"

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
}

// NewRule leaves out the rule's function.
func NewRule(rule checks.Rule) Rule {
	return Rule{rule.Code, rule.Severity, rule.Summary, rule.Why, rule.Repair, OrNull(rule.Fix)}
}

// Explain says what a rule is about.
func Explain(rule checks.Rule) string {
	fix := cmp.Or(rule.Fix, "None; this one takes a person.")
	return fmt.Sprintf("%s (%s): %s\n\nWhy:    %s\nRepair: %s\nFix:    %s\n",
		rule.Code, rule.Severity, rule.Summary, rule.Why, rule.Repair, fix)
}
