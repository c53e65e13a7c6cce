package brain

import (
	"cmp"
	"slices"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model"
	"brainwatch/model/brain"
)

func specCreation() checks.Action {
	leaf := ownerInput(leafInput, "Which leaf does it say how to build?", brain.Leaf)
	return checks.NewAction(string(brain.Spec), newSpec, leaf)
}

func newSpec(change *checks.Draft, title string, values checks.Values) error {
	view := change.View()
	leaf, err := ownerNamed(view, values[leafInput], brain.Leaf)
	if err != nil {
		return err
	}
	if spec := specFor(view, leaf); spec != nil {
		return checks.Refuse("the leaf %s has an impl-spec already, %s", leaf.Name(), spec.Path)
	}
	if !takesDraftSpec(leaf) {
		const why = "the leaf %s is %s, and only one that is draft, in-review or decided can have a draft impl-spec"
		return checks.Refuse(why, leaf.Name(), statusOf(leaf))
	}
	at := model.Join(leaf.Dir(), specFile)
	if view.Entry(at).Exists() {
		at = stemOf(leaf.Path) + "." + specFile
	}
	id := cmp.Or(values["id"], specID(leaf.Slug()))
	head := commonHead(change, id, title).Text("kind", string(brain.Spec)).Text("source_leaf", leaf.Path).
		Text("status", string(draft))
	file := newFile{
		kind: brain.Spec, path: at, title: title, head: head,
		sections: []string{"What to build", "What to leave out", "Steps", "How we will know it works"},
	}
	if lost := leaf.Text("impl_spec"); lost != "" {
		change.Remarkf("impl_spec named %s, which does not exist, and now names the new file", lost)
	}
	remarkOnNamesake(change, id, at)
	if err := file.create(change, values.Without(leafInput)); err != nil {
		return err
	}
	return edit(change, leaf, fields.Set("impl_spec", at))
}

func specID(leaf string) string {
	const suffix = "-impl"
	if slugFlaw(leaf+suffix) != "" {
		return cmp.Or(fields.Slug(leaf, maxSlug-len(suffix)), "leaf") + suffix
	}
	return leaf + suffix
}

func takesDraftSpec(leaf *brain.Document) bool {
	allowed, judged := specsFor[statusOf(leaf)]
	return !judged || slices.Contains(allowed, draft)
}

// specFor is the file that a leaf names as its impl-spec, else one beside it that names the leaf, else nil.
func specFor(view checks.View, leaf *brain.Document) *brain.Document {
	if named := referred(view, leaf, leaf.Text("impl_spec"), brain.Spec); named != nil {
		return named
	}
	for _, spec := range documentsIn(view, leaf.Dir(), brain.Spec) {
		if referred(view, spec, spec.Text("source_leaf"), brain.Leaf) == leaf {
			return spec
		}
	}
	return nil
}
