package layer

import (
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/front"
	"brainwatch/model/layer"
)

func references(view checks.View, file model.Document) []checks.Reference {
	document := file.(*layer.Document)
	var found []checks.Reference
	for _, one := range slices.Concat(linksOf(document), looseLinksOf(document)) {
		value := document.Front.Find(one.field())
		if one.name != "" && value.Kind == front.Scalar {
			found = append(found, one.reference(view, document, one.field(), value))
		}
	}
	for i, entry := range document.Get("evidence").List() {
		if value := entry.Get("artifact"); value.Text != "" && !strings.Contains(value.Text, "://") {
			one := link{key: "evidence", name: value.Text}
			found = append(found, one.reference(view, document, front.At("evidence").Index(i).Key("artifact"), value))
		}
	}
	return found
}

// reference respells only the link's name, and keeps what stands around it: a scheme, a version or a wildcard.
func (l link) reference(view checks.View, in *layer.Document, field front.Path, value front.Value) checks.Reference {
	name, suffix := checks.Reference{Text: l.name}, l.suffix
	if l.kind == layer.Rule {
		name.Text, _, _ = strings.Cut(l.name, "@")
		suffix = l.name[len(name.Text):]
	}
	switch target := named(view, l.kind, l.name); {
	case l.kind == "":
		name = name.ByPath(view.Dir())
	case target != nil:
		name = name.ByID(view.Ref(target.Path).Target())
	default:
		name = name.ByID(checks.Target{})
	}
	whole := view.FieldReference(in.Path, l.key, field, value)
	whole.Dialect, whole.Target = in.Dialect(), name.Target
	whole.Respell = func(relocation checks.Relocation) (string, bool) {
		text, safe := name.Respell(relocation)
		return l.prefix + text + suffix, safe
	}
	return whole
}
