package layer

import (
	"path"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/layer"
	"brainwatch/model/nearest"
)

// A reference is one name that a document gives for another, or for a path.
type reference struct {
	key, name string
	// kind is "" for a path.
	kind layer.Kind
	line int
}

// referenceKeys lists the keys that name other documents. No kind means the document's own.
var referenceKeys = map[layer.Kind][]reference{
	layer.Issue:     {{key: "milestone", kind: layer.Milestone}, {key: "profile", kind: layer.Profile}, {key: "depends_on", kind: layer.Issue}},
	layer.Milestone: {{key: "depends_on", kind: layer.Milestone}, {key: "superseded_by", kind: layer.Milestone}},
	layer.Rule:      {{key: "depends_on", kind: layer.Rule}},
	layer.Decision:  {{key: "supersedes", kind: layer.Decision}, {key: "superseded_by", kind: layer.Decision}},
	layer.Context:   {{key: "supersedes", kind: layer.Context}, {key: "paths"}},
}

var sectionOf = map[layer.Kind]string{layer.Profile: "profiles", layer.Rule: "rules"}

func referencesOf(document *layer.Document) []reference {
	var found []reference
	for _, ref := range referenceKeys[document.Kind] {
		for _, entry := range document.Get(ref.key).List() {
			ref.name, ref.line = entry.Inline(), entry.Line
			isMalformed := ref.key == "milestone" && entry.Text == "" // L-01 reports it
			if ref.name != "" && !isMalformed {
				found = append(found, ref)
			}
		}
	}
	if preset := document.Get("profiles").Get("default"); document.Kind == layer.Policy && preset.Text != "" {
		found = append(found, reference{"profiles.default", preset.Text, layer.Profile, preset.Line})
	}
	for _, entry := range document.Get("related").List() {
		switch prefix, rest, prefixed := strings.Cut(entry.Text, ":"); {
		case prefix == "rule" && prefixed:
			found = append(found, reference{"related", rest, layer.Rule, entry.Line})
		case (prefix == "file" || prefix == "test") && prefixed:
			rest, _, _ = strings.Cut(rest, "#")
			found = append(found, reference{"related", rest, "", entry.Line})
		case !prefixed && document.Kind == layer.Skill && entry.Text != "":
			found = append(found, reference{"related", entry.Text, layer.Skill, entry.Line})
		}
	}
	return found
}

// named finds a document by its file's name, else by its id. A rule may be named as ID@VERSION.
func named(view checks.View, kind layer.Kind, name string) *layer.Document {
	id, version, versioned := name, "", false
	if kind == layer.Rule {
		id, version, versioned = strings.Cut(name, "@")
	}
	var byID *layer.Document
	for _, at := range view.Lookup(model.Key{Space: string(kind), Name: id}) {
		document, _ := checks.Get[*layer.Document](view, at)
		if versioned && document.Sound() && document.Text("version") != version && document.Text("version") != "" {
			continue
		}
		if document.Name() == id {
			return document
		} else if byID == nil {
			byID = document
		}
	}
	return byID
}

// isJudged is false for a reference into a section that is not named, or that L-03 reports.
func isJudged(view checks.View, ref reference) bool {
	section, optional := sectionOf[ref.kind]
	return !optional || layoutOf(view).Sections[section] != "" && view.Entry(layoutOf(view).Sections[section]).Exists()
}

var referencesResolve = checks.Rule{
	Code:     "L-05",
	Severity: checks.Error,
	Summary:  "a reference leads to nothing, or a rule depends on a deprecated one",
	Why:      "A dependency on nothing blocks nothing, so work would start too early; a dead path misleads whoever follows it.",
	Repair:   "Correct the name, or remove the entry.",
	Check: on(func(pass *checks.Pass, document *layer.Document) {
		for _, ref := range referencesOf(document) {
			if ref.kind == "" {
				if !pass.Exists(path.Clean(strings.TrimLeft(ref.name, "/"))) {
					pass.Reportf(ref.line, "%s names %s, which does not exist", ref.key, ref.name).About(ref.key + " " + ref.name)
				}
			} else if target := named(pass.View, ref.kind, ref.name); target == nil && isJudged(pass.View, ref) {
				pass.Reportf(ref.line, "%s names %q, and there is no such %s", ref.key, ref.name, ref.kind).About(ref.key + " " + ref.name).
					Remedy(func(view checks.View) checks.Remedy { return suggest(view, ref) })
			} else if target != nil && ref.kind == layer.Rule && ref.key == "depends_on" && target.Text("status") == "deprecated" {
				pass.Reportf(ref.line, "depends_on names %s, which is deprecated", ref.name).About(ref.key + " " + ref.name)
			}
		}
	}),
}

func suggest(view checks.View, ref reference) checks.Remedy {
	index := checks.Memo(view, "names of "+string(ref.kind), func(view checks.View) nearest.Index {
		var names []string
		for _, document := range checks.All[*layer.Document](view) {
			if document.Kind == ref.kind {
				names = append(names, document.Identity())
			}
		}
		return nearest.NewIndex(names)
	})
	if near := index.Suggest(ref.name); len(near) > 0 {
		return checks.Remedy{Hint: "Did you mean " + strings.Join(near, " or ") + "?"}
	}
	return checks.Remedy{}
}

var dependencyCycles = checks.Rule{
	Code:     "L-06",
	Severity: checks.Error,
	Summary:  "depends_on forms a cycle",
	Why:      "Nothing on the cycle, or behind it, can ever start.",
	Repair:   "Remove one of the dependencies.",
	Check: checks.OnCycles(
		func(view checks.View, document *layer.Document) []checks.Link {
			var links []checks.Link
			for _, ref := range referencesOf(document) {
				if ref.key == "depends_on" {
					if target := named(view, ref.kind, ref.name); target != nil {
						links = append(links, checks.Link{To: target.Path, Line: ref.line})
					}
				}
			}
			return links
		},
		func(pass *checks.Pass, cycle checks.Cycle) {
			pass.Reportf(cycle.Route[0].Line, "depends_on forms a cycle: %s", cycle.Spell(func(at string) string {
				document, _ := checks.Get[*layer.Document](pass.View, at)
				return document.Name()
			}))
		},
	),
}
