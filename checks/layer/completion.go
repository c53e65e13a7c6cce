package layer

import (
	"slices"

	"brainwatch/checks"
	"brainwatch/model/layer"
)

// complete offers no status for an issue or a milestone, which store none.
func complete(view checks.View, slot checks.Slot) checks.Expected {
	from, ok := checks.Get[*layer.Document](view, slot.Path)
	if !ok {
		return checks.Expected{}
	}
	if slot.Key == "status" {
		return checks.ExpectStatuses(shapes[from.Kind].sets["status"])
	}
	wanted := linkAt(from.Kind, slot.Key)
	if wanted.kind == "" {
		return checks.Expected{}
	}
	return checks.ExpectNames(view, slot, func(to *layer.Document) string {
		switch {
		case to.Kind != wanted.kind:
			return ""
		case to.Kind == layer.Rule && to.Text("version") != "":
			return wanted.prefix + to.Identity()
		}
		return wanted.prefix + to.Name()
	})
}

// linkAt says what a key of a kind of document names. It has no kind for a key that names no document.
func linkAt(from layer.Kind, key string) link {
	i := slices.IndexFunc(linkKeys[from], func(one link) bool { return one.key == key })
	switch {
	case i >= 0:
		return linkKeys[from][i]
	case key == "profiles.default" && from == layer.Policy:
		return link{kind: layer.Profile}
	case key == "related" && from == layer.Skill:
		return link{kind: layer.Skill}
	case key == "related":
		return link{kind: layer.Rule, prefix: "rule:"}
	}
	return link{}
}
