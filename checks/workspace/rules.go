package workspace

import (
	"fmt"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model/nearest"
)

// Rules lists the rules of every source.
func Rules() []checks.Rule {
	var rules []checks.Rule
	for _, source := range Sources() {
		rules = append(rules, RulesOf(source)...)
	}
	return rules
}

// RulesOf lists all that a source can report.
func RulesOf(source *checks.Source) []checks.Rule {
	return slices.Concat(source.Rules, source.CommandRules)
}

// FindRule returns the rule with a code, in any letter case, or the one that stands for its whole prefix.
func FindRule(code string) (checks.Rule, error) {
	var codes []string
	var family *checks.Rule
	for _, rule := range Rules() {
		if strings.EqualFold(rule.Code, code) {
			return rule, nil
		}
		if prefix, open := strings.CutSuffix(rule.Code, "*"); open && strings.HasPrefix(strings.ToUpper(code), prefix) {
			family = &rule
		}
		codes = append(codes, rule.Code)
	}
	if family != nil {
		return *family, nil
	}
	return checks.Rule{}, fmt.Errorf("no rule has the code %q%s", code, nearest.DidYouMean(code, codes))
}
