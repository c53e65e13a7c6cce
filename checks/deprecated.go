package checks

import "slices"

// Try is Foresee for errors alone.
//
// Deprecated: use Foresee, since the configuration may make any finding an error.
func (e *Engine) Try(event Event) (before, after []Finding) {
	before, after = e.Foresee(event)
	milder := func(finding Finding) bool { return finding.Severity != Error }
	return slices.DeleteFunc(before, milder), slices.DeleteFunc(after, milder)
}
