package views

import (
	"fmt"
	"strconv"

	"brainwatch/checks/vault"
)

// Reflection shows a vault's momentum and gaps to a person.
func Reflection(r vault.Reflection) string {
	figures := func(activity vault.Activity, names ...string) []string {
		return append(names, strconv.Itoa(activity.Total), strconv.Itoa(activity.Recent), activity.Last.String())
	}
	recent := fmt.Sprintf("LAST %d DAYS", r.Recent)
	scopes := Each(r.Scopes, func(scope vault.ScopeActivity) []string { return figures(scope.Activity, scope.ID) })
	arcs := Each(r.Arcs, func(arc vault.ArcMomentum) []string { return figures(arc.Activity, arc.ID, arc.Status) })
	text := Table([]string{"SCOPE", "ARTIFACTS", recent, "LAST ACTIVITY"}, scopes) + "\n" +
		Table([]string{"ARC", "STATUS", "MEMBERS", recent, "LAST ACTIVITY"}, arcs)
	for _, group := range r.Gaps() {
		notes := Each(group.Notes, func(note vault.GapNote) []string {
			return []string{note.ID, note.Detail, note.Title}
		})
		text += fmt.Sprintf("\n%s (%d)\n%s", group.Title, len(notes), Indent(Table(nil, notes), "  "))
	}
	return text
}
