package brain

import (
	"brainwatch/checks"
	"brainwatch/model/brain"
)

// complete spells a reference as the actions do: a thread by its slug, and any other file by its path.
func complete(view checks.View, slot checks.Slot) checks.Expected {
	from, ok := checks.Get[*brain.Document](view, slot.Path)
	if !ok {
		return checks.Expected{}
	}
	switch wanted := namedKinds[slot.Key]; {
	case slot.Key == "status":
		return checks.ExpectStatuses(lifecycles[from.Kind].Statuses())
	case slot.Key == "soft_links" || slot.Key == "soft_links.uri":
		return checks.ExpectNames(view, slot, softLinkTo)
	case wanted != "":
		return checks.ExpectNames(view, slot, func(to *brain.Document) string {
			switch {
			case to.Kind != wanted:
				return ""
			case wanted == brain.Thread:
				return to.Slug()
			}
			return to.Path
		})
	}
	return checks.Expected{}
}

func softLinkTo(document *brain.Document) string {
	switch document.Kind {
	case brain.Thread, brain.Node, brain.Leaf, brain.Spec, brain.Artifact:
		return "/" + document.Path
	}
	return ""
}
