package layer

import (
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/front"
	"brainwatch/model/layer"
)

// A link is one entry of a document that names another document, or a path.
// The rules, the edges and the references are all made from these.
type link struct {
	// key has a dot between the keys of nested maps, and index counts the entries of its list.
	key   string
	index int
	line  int
	// kind is "" for a path.
	kind layer.Kind
	// The entry reads prefix + name + suffix, as in "file:docs/a.md#top".
	prefix, name, suffix string
}

func (l link) field() front.Path {
	var field front.Path
	for key := range strings.SplitSeq(l.key, ".") {
		field = field.Key(key)
	}
	return field.Index(l.index)
}

// linkKeys lists, for each kind of document, the keys whose entries must lead somewhere.
var linkKeys = map[layer.Kind][]link{
	layer.Issue: {
		{key: "milestone", kind: layer.Milestone},
		{key: "profile", kind: layer.Profile},
		{key: "depends_on", kind: layer.Issue},
	},
	layer.Milestone: {{key: "depends_on", kind: layer.Milestone}, {key: "superseded_by", kind: layer.Milestone}},
	layer.Rule:      {{key: "depends_on", kind: layer.Rule}},
	layer.Decision:  {{key: "supersedes", kind: layer.Decision}, {key: "superseded_by", kind: layer.Decision}},
	layer.Context:   {{key: "supersedes", kind: layer.Context}, {key: "paths"}},
}

// linksOf lists the links that must lead somewhere.
func linksOf(document *layer.Document) []link {
	var found []link
	for _, one := range linkKeys[document.Kind] {
		for i, entry := range document.Get(one.key).List() {
			one.name, one.index, one.line = entry.Inline(), i, entry.Line
			isMalformed := one.key == "milestone" && entry.Text == "" // L-01 reports it
			if one.name != "" && !isMalformed {
				found = append(found, one)
			}
		}
	}
	if preset := document.Get("profiles").Get("default"); document.Kind == layer.Policy && preset.Text != "" {
		found = append(found, link{key: "profiles.default", line: preset.Line, kind: layer.Profile, name: preset.Text})
	}
	return append(found, relatedLinks(document)...)
}

func relatedLinks(document *layer.Document) []link {
	var found []link
	for i, entry := range document.Get("related").List() {
		one := link{key: "related", index: i, line: entry.Line}
		scheme, rest, hasScheme := strings.Cut(entry.Text, ":")
		switch {
		case hasScheme && scheme == "rule":
			one.kind, one.prefix, one.name = layer.Rule, "rule:", rest
		case hasScheme && (scheme == "file" || scheme == "test"):
			file, _, _ := strings.Cut(rest, "#")
			one.prefix, one.name, one.suffix = scheme+":", file, rest[len(file):]
		case !hasScheme && document.Kind == layer.Skill && entry.Text != "":
			one.kind, one.name = layer.Skill, entry.Text
		default:
			continue
		}
		found = append(found, one)
	}
	return found
}

// looseLinksOf lists the paths and patterns that need not exist. A pattern names the directory before its wildcard.
func looseLinksOf(document *layer.Document) []link {
	var found []link
	add := func(key string, list front.Value) {
		for i, entry := range list.List() {
			magic := pathspecMagic.FindString(entry.Text)
			pattern := entry.Text[len(magic):]
			end := len(pattern)
			if wildcard := strings.IndexAny(pattern, "*?["); wildcard >= 0 {
				end = max(0, strings.LastIndexByte(pattern[:wildcard], '/'))
			}
			one := link{key: key, index: i, line: entry.Line}
			one.prefix, one.name, one.suffix = magic, pattern[:end], pattern[end:]
			found = append(found, one)
		}
	}
	add("tracks", document.Get("tracks"))
	add("children.exempt", document.Get("children").Get("exempt"))
	if isPlanned(document) {
		add("scope", document.Get("scope"))
		add("non_scope", document.Get("non_scope"))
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
