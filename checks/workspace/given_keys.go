package workspace

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model/lazy"
	"brainwatch/model/nearest"
)

var plainKey = lazy.Regexp(`^[\pL\pN_]([\pL\pM\pN_. -]*[\pL\pM\pN_])?$`)

// vetKeys refuses to write a key that is no plain name, and remarks on one that looks like a slip for a known one.
// Any key may be removed.
func (p *planner) vetKeys(source *checks.Source, values checks.Values) error {
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if values[key] != "" && !plainKey().MatchString(key) {
			return fmt.Errorf("%q is no plain key name; write KEY=VALUE, and give a list whole, as in tags=a,b", key)
		}
		if slices.Contains(source.KnownKeys, key) {
			continue
		}
		edits := min(nearest.MaxEdits, len(key)/2) // two edits turn any short word into another
		if near := nearest.NewIndex(source.KnownKeys).Within(key, edits); len(near) > 0 {
			remark := fmt.Sprintf("%s is no known key; did you mean %s?", key, strings.Join(near, " or "))
			p.plan.Remarks = append(p.plan.Remarks, remark)
		}
	}
	return nil
}
