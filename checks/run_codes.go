package checks

import "slices"

// RunCodes is Run for the source's rules with those codes. Unlike Run, a fix of one of those rules can call it.
func RunCodes(view View, codes ...string) []Finding {
	isOther := func(rule Rule) bool { return !slices.Contains(codes, rule.Code) }
	return Run(view, slices.DeleteFunc(slices.Clone(view.world.source.Rules), isOther)...)
}
