package layer

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/layer"
)

// A Context is the documents that apply to a path, in order, and those that would but for a reason.
type Context struct {
	Documents []ContextDocument `json:"documents"`
	Excluded  []ContextDocument `json:"excluded"`
}

// A ContextDocument says why a document is in or out.
type ContextDocument checks.ContextDocument

// A Reader narrows a context. An empty field passes all.
type Reader struct {
	Provider, Audience string
}

// contextOf asks the innermost layer that holds the path, if one does.
func contextOf(roots []checks.View, query checks.ContextQuery) (checks.Context, error) {
	holdsPath := func(view checks.View) bool { return model.Within(view.Dir(), query.Path) }
	if !slices.ContainsFunc(roots, holdsPath) {
		return checks.Context{}, nil
	}
	reader := Reader{Provider: query.Provider, Audience: query.Audience}
	context, err := ContextOf(Nearest(roots, query.Path), query.Path, reader)
	return checks.Context{Documents: asShared(context.Documents), Excluded: asShared(context.Excluded)}, err
}

func asShared(documents []ContextDocument) []checks.ContextDocument {
	shared := make([]checks.ContextDocument, len(documents))
	for i, document := range documents {
		shared[i] = checks.ContextDocument(document)
	}
	return shared
}

// ContextOf resolves the context of an absolute path. It refuses while the tree is broken.
func ContextOf(view checks.View, abs string, reader Reader) (Context, error) {
	context := Context{Documents: []ContextDocument{}, Excluded: []ContextDocument{}}
	if !model.Within(view.Dir(), abs) {
		return context, fmt.Errorf("%s lies outside %s", abs, view.Dir())
	}
	if err := refuseBrokenTree(view); err != nil {
		return context, err
	}
	target := model.Relative(view.Dir(), abs)
	dirs := lineage(target)
	dir := dirs[max(0, slices.IndexFunc(dirs, func(at string) bool { return view.Stat(at).IsDir() }))]
	reaching := slices.DeleteFunc(checks.All[*layer.Document](view), func(document *layer.Document) bool {
		return document.Kind != layer.Context || reaches(document, target, dir) == ""
	})
	depth := func(document *layer.Document) int { return strings.Count(document.Path, "/") }
	slices.SortStableFunc(reaching, func(a, b *layer.Document) int {
		return cmp.Or(cmp.Compare(depth(a), depth(b)), cmp.Compare(orderOf(a), orderOf(b)))
	})
	for _, document := range reaching {
		entry := ContextDocument{ID: document.ID, Path: document.Path}
		entry.Reason = cmp.Or(reader.excludes(document), reader.replaces(reaching, document))
		if entry.Reason != "" {
			context.Excluded = append(context.Excluded, entry)
		} else {
			entry.Reason = reaches(document, target, dir)
			context.Documents = append(context.Documents, entry)
		}
	}
	return context, nil
}

func refuseBrokenTree(view checks.View) error {
	faults := treeFaults(view)
	if len(faults) == 0 {
		return nil
	}
	message := "nothing is resolved while the context tree has " + checks.Count(len(faults), "error")
	return &checks.Refusal{Message: message, Findings: faults}
}

func treeFaults(view checks.View) []checks.Finding {
	return slices.DeleteFunc(checks.Run(view, wellFormed, contextTree), func(finding checks.Finding) bool {
		document, ok := checks.Get[*layer.Document](view, finding.File)
		breaksTree := ok && (document.Kind == layer.Context || document.Kind == layer.Manifest && !document.Sound())
		return finding.Code == wellFormed.Code && !breaksTree
	})
}

// reaches says why a document applies to a target in a directory, or is "".
func reaches(document *layer.Document, target, dir string) string {
	home, scope, inside := path.Dir(document.Path), document.Text("scope"), model.Within(layer.Dir, target)
	for _, listed := range document.Get("paths").Texts() {
		if scope == "explicit" && (cleanPath(listed) == "." || model.Within(cleanPath(listed), target)) {
			return "its paths list " + listed
		}
	}
	switch {
	case inside && home == dir && scope != "explicit":
		return "it is the document of this directory"
	case inside && scope == "subtree" && model.Within(home, dir):
		return "it covers all below " + home
	case !inside && scope == "subtree" && home == layer.Dir:
		return "it covers the whole repository"
	case !inside:
		return tracking(document, target)
	}
	return ""
}

func (r Reader) excludes(document *layer.Document) string {
	isFor := func(key, wanted string) bool {
		listed := document.Get(key).Texts()
		return wanted == "" || len(listed) == 0 || slices.Contains(listed, "*") || slices.Contains(listed, wanted)
	}
	switch {
	case document.Text("status") == "deprecated":
		return "it is deprecated"
	case !isFor("providers", r.Provider):
		return "it is not for the provider " + r.Provider
	case !isFor("audience", r.Audience):
		return "it is not for the audience " + r.Audience
	}
	return ""
}

func (r Reader) replaces(reaching []*layer.Document, document *layer.Document) string {
	for _, other := range reaching {
		names := slices.Contains(other.Get("supersedes").Texts(), document.ID)
		if names && other.Text("composition") == "replace" && r.excludes(other) == "" {
			return "it is superseded by " + other.ID
		}
	}
	return ""
}
