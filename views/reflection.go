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
	text := Table([]string{"SCOPE", "ARTIFACTS", recent, "LAST ACTIVITY"}, Each(r.Scopes, func(s vault.ScopeActivity) []string { return figures(s.Activity, s.ID) })) + "\n" +
		Table([]string{"ARC", "STATUS", "MEMBERS", recent, "LAST ACTIVITY"}, Each(r.Arcs, func(a vault.ArcMomentum) []string { return figures(a.Activity, a.ID, a.Status) }))
	for _, group := range r.Gaps() {
		text += fmt.Sprintf("\n%s (%d)\n", group.Title, len(group.Notes)) +
			Indent(Table(nil, Each(group.Notes, func(note vault.GapNote) []string { return []string{note.ID, note.Detail, note.Title} })), "  ")
	}
	return text
}
