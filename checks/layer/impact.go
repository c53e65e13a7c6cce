package layer

import (
	"cmp"
	"errors"
	"path"
	"slices"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/layer"
)

// An Impact is what a change does to the layer's context. Its paths are from the workspace.
type Impact struct {
	Documents []ChangedDocument `json:"documents"`
	Review    []Review          `json:"review"`
	// Projections are the instruction files to generate again.
	Projections []string `json:"projections"`
}

// A ChangedDocument is a context document that was added, modified, moved or deleted, or whose manifest changed.
type ChangedDocument struct {
	ID     string  `json:"id"`
	Path   string  `json:"path"`
	Change string  `json:"change"`
	From   *string `json:"from"`
	// Below has the ids of the other documents whose directory it reaches.
	Below []string `json:"below"`
}

// A Review is a context document that tracks some changed files.
type Review struct {
	ID    string   `json:"id"`
	Path  string   `json:"path"`
	Files []string `json:"files"`
}

// An impactQuery is one layer on both sides of a change. Its paths are from the root.
type impactQuery struct {
	view          checks.View
	before, after map[string]*layer.Document
	files         []checks.FileChange
	// changed has both names of each file, sorted.
	changed []string
}

// ImpactOf judges a change to the layer that is nearest to a directory. It refuses while the tree is broken.
func ImpactOf(diff checks.Diff, near string) (Impact, error) {
	if len(diff.After) == 0 {
		return Impact{}, errors.New("there is no .ai/ layer to judge the change by; `brainwatch init layer` starts one")
	}
	view := Nearest(diff.After, near)
	if err := refuseBrokenTree(view); err != nil {
		return Impact{}, err
	}
	q := impactQuery{view: view, after: contextDocuments(view)}
	for _, earlier := range diff.Before {
		if earlier.Dir() == view.Dir() {
			q.before = contextDocuments(earlier)
		}
	}
	inRoot := func(abs string) string {
		if abs == "" || !model.Within(view.Dir(), abs) {
			return ""
		}
		return model.Relative(view.Dir(), abs)
	}
	for _, file := range diff.Files {
		q.files = append(q.files, checks.FileChange{From: inRoot(file.From), To: inRoot(file.To)})
		q.changed = append(q.changed, inRoot(file.From), inRoot(file.To))
	}
	slices.Sort(q.changed)
	q.changed = slices.DeleteFunc(slices.Compact(q.changed), func(name string) bool { return name == "" })
	return Impact{Documents: q.documents(), Review: q.reviews(), Projections: q.projections()}, nil
}

func contextDocuments(view checks.View) map[string]*layer.Document {
	byPath := map[string]*layer.Document{}
	for _, document := range checks.All[*layer.Document](view) {
		if document.Kind == layer.Context {
			byPath[document.Path] = document
		}
	}
	return byPath
}

func (q impactQuery) shown(at string) string {
	return model.Relative(q.view.Site().Workspace, q.view.Abs(at))
}

func (q impactQuery) documents() []ChangedDocument {
	documents, listed := []ChangedDocument{}, map[*layer.Document]bool{}
	add := func(document *layer.Document, change string, from *string) {
		entry := ChangedDocument{document.ID, q.shown(document.Path), change, from, []string{}}
		if change != "deleted" {
			entry.Below = q.below(document)
		}
		documents, listed[document] = append(documents, entry), true
	}
	for _, file := range q.files {
		switch was, is := q.before[file.From], q.after[file.To]; {
		case was == nil && is == nil:
		case was == nil:
			add(is, "added", nil)
		case is == nil:
			add(was, "deleted", nil)
		case file.From != file.To:
			add(is, "moved", new(q.shown(file.From)))
		default:
			add(is, "modified", nil)
		}
	}
	if slices.Contains(q.changed, layer.ManifestPath) {
		for _, document := range q.after {
			if !listed[document] {
				add(document, "manifest", nil)
			}
		}
	}
	slices.SortStableFunc(documents, func(a, b ChangedDocument) int { return cmp.Compare(a.Path, b.Path) })
	return documents
}

func (q impactQuery) below(document *layer.Document) []string {
	ids := []string{}
	for _, other := range q.after {
		dir := path.Dir(other.Path)
		if other != document && document.Text("status") != "deprecated" && reaches(document, dir, dir) != "" {
			ids = append(ids, other.ID)
		}
	}
	slices.Sort(ids)
	return ids
}

func (q impactQuery) reviews() []Review {
	reviews := []Review{}
	for _, document := range q.after {
		review := Review{ID: document.ID, Path: q.shown(document.Path)}
		for _, file := range q.changed {
			if tracking(document, file) != "" {
				review.Files = append(review.Files, q.shown(file))
			}
		}
		if len(review.Files) > 0 {
			reviews = append(reviews, review)
		}
	}
	slices.SortFunc(reviews, func(a, b Review) int { return cmp.Compare(a.Path, b.Path) })
	return reviews
}

func (q impactQuery) projections() []string {
	targets, policy := []string{}, policyOf(q.view)
	_, hasManifest := checks.Get[*layer.Document](q.view, layer.ManifestPath)
	if policy == nil || !hasManifest {
		return targets
	}
	profiles := layoutOf(q.view).Sections["profiles"]
	all := slices.ContainsFunc(q.changed, func(file string) bool {
		return file == policy.Path || path.Dir(file) == profiles && path.Ext(file) == ".yaml"
	})
	for _, entry := range policy.Get("projections").List() {
		target, template := entry.Get("target").Text, templateOf(q.view, entry.Get("provider").Text)
		if target != "" && (all || slices.Contains(q.changed, template)) {
			targets = append(targets, q.shown(cleanPath(target)))
		}
	}
	slices.Sort(targets)
	return slices.Compact(targets)
}
