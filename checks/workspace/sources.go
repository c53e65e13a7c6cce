package workspace

import (
	"fmt"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/brain"
	"brainwatch/checks/contracts"
	"brainwatch/checks/layer"
	"brainwatch/checks/review"
	"brainwatch/checks/vault"
	"brainwatch/model/nearest"
)

// Sources is the one list of sources, in the order in which they are shown.
func Sources() []*checks.Source {
	return []*checks.Source{brain.Source(), vault.Source(), contracts.Source(), layer.Source(), review.Source()}
}

// SourceNames are the values of --source.
func SourceNames() []string {
	var names []string
	for _, source := range Sources() {
		names = append(names, source.Name)
	}
	return names
}

func selectSources(names []string) ([]*checks.Source, error) {
	for _, name := range names {
		if known := SourceNames(); !slices.Contains(known, name) {
			return nil, fmt.Errorf("no source is called %q; choose from %s", name, strings.Join(known, ", "))
		}
	}
	return slices.DeleteFunc(Sources(), func(source *checks.Source) bool {
		return len(names) > 0 && !slices.Contains(names, source.Name)
	}), nil
}

// Rules lists the rules of every source.
func Rules() []checks.Rule {
	var rules []checks.Rule
	for _, source := range Sources() {
		rules = append(rules, source.Rules...)
	}
	return rules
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
