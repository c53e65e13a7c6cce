package vault

import (
	"slices"

	"brainwatch/checks"
	"brainwatch/model/front"
	"brainwatch/model/vault"
)

func complete(view checks.View, slot checks.Slot) checks.Expected {
	if view.Document(slot.Path) == nil {
		return checks.Expected{}
	}
	// While its frontmatter does not parse, the file's own document has no type.
	from := &vault.Document{Type: vault.Type(front.Guess(slot.Data, "type"))}
	switch {
	case slot.Key == "status":
		return checks.ExpectStatuses(lifecycleOf(from).Statuses())
	case !slot.InWikiLink && !slices.Contains(vault.EdgeKinds, slot.Key):
		return checks.Expected{}
	}
	wanted := wantedType(from, slot.Key)
	return checks.ExpectNames(view, slot, func(to *vault.Document) string {
		switch {
		case wanted != "" && to.Type != wanted:
			return ""
		case to.IsExploration() && len(to.Names()) > 0:
			return to.Names()[0]
		}
		return to.Name()
	})
}
