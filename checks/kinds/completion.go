package kinds

import (
	"slices"

	"brainwatch/checks"
	"brainwatch/model/kinds"
)

func complete(view checks.View, slot checks.Slot) checks.Expected {
	from, ok := checks.Get[*kinds.Document](view, slot.Path)
	if !ok || from.Auxiliary {
		return checks.Expected{}
	}
	reference, refers := from.Kind.Reference(slot.Key)
	switch {
	case from.Kind.Status != nil && slot.Key == from.Kind.Status.Key:
		return checks.ExpectStatuses(from.Kind.Status.Names())
	case !refers && !slot.InWikiLink:
		return checks.Expected{}
	}
	return checks.ExpectNames(view, slot, func(to *kinds.Document) string {
		if refers && !slices.Contains(reference.To, to.Kind.Name) {
			return ""
		}
		return to.ID
	})
}
