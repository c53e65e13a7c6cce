package layer

import (
	"regexp"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/layer"
)

// An idForm is what the ids of a kind look like, as a pattern and in words.
type idForm struct {
	pattern *regexp.Regexp
	meaning string
}

var idForms = map[layer.Kind]idForm{
	layer.Decision: {regexp.MustCompile(`^adr-\d{4}$`), "adr- and four digits"},
	layer.Context:  {regexp.MustCompile(`^[a-z0-9]+([.-][a-z0-9]+)*$`), "lower-case words joined by dots and hyphens"},
}

func hasMalformedID(document *layer.Document) bool {
	form, ok := idForms[document.Kind]
	return ok && document.ID != "" && !form.pattern.MatchString(document.ID)
}

var namesAgree = checks.Rule{
	Code:     "L-04",
	Severity: checks.Error,
	Summary:  "an id differs from its file's name, or is used twice",
	Why:      "Some tools go by the file and others by the id, and they would mean different things.",
	Repair:   "Rename the file, or change the id.",
	Example: checks.Example{
		File:  ".ai/repo/project/issues/B.yaml",
		Wrong: "id: send",
		Right: "id: B",
	},
	Check: checks.Together(declaredNamesUnique, on(func(pass *checks.Pass, document *layer.Document) {
		key, byPlace := document.NameKey(), document.NameByPlace()
		if document.ID == "" || hasMalformedID(document) {
			return
		}
		if byPlace != "" && byPlace != document.ID {
			pass.Reportf(document.LineOf(key), "%s is %q, but the file's place says %q", key, document.ID, byPlace)
			return
		}
		sameID := model.Key{Space: string(document.Kind), Name: document.ID}
		for _, other := range checks.Find[*layer.Document](pass.View, sameID) {
			if other.Path < document.Path && other.Identity() == document.Identity() {
				pass.Reportf(document.LineOf(key), "%s is already the %s of %s", document.Identity(), key, other.Path)
				return
			}
		}
	})),
}
