// Package layer holds the rules, the plan and the context tree of an .ai/ directory. It runs no worker.
package layer

import (
	"path"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/front"
	"brainwatch/model/layer"
)

// Name is the word for this source.
const Name = "layer"

// Source describes the layer.
func Source() *checks.Source {
	return checks.WithReleasedFields(&checks.Source{
		Name:      Name,
		Purpose:   "An .ai/ directory with the policy, rules and plan for agents.",
		LookedFor: layer.ManifestPath + " with a schema of ai-repository/",
		IsMark:    func(name string) bool { return name == path.Base(layer.ManifestPath) },
		Always:    []string{layer.ManifestPath},
		Find:      find,
		Format:    func(disk model.Disk, dir string, _ checks.Site) model.Format { return layer.Format(disk, dir) },
		Rules: []checks.Rule{
			wellFormed, mistypedKeys, sectionsExist, namesAgree, referencesResolve, dependencyCycles,
			storedStatus, issueCheckable, workInOrder, planHygiene, scopesApart,
			projectionIntact, projectionCurrent, loadedBudget, enforcementWired,
			vendoredIntact, contextTree, documentShape, promptTokens, stateLines, recordsComplete,
			eventNames, withinRetention, oneRoadmap, thinBootstrap, declaredSchemas,
		},
		Claims:     func(file checks.Candidate) bool { return model.Within(layer.Dir, file.Path) },
		Context:    contextOf,
		Describe:   describe,
		Edges:      edges,
		References: references,
		Complete:   complete,
		Frozen:     frozen,
		Relocate:   relocate,
		Proposals:  checks.OnRoot(proposeDone),
		ActionsIn:  proposalActions,
		Moves:      moves,
		Transition: transition,
		Boards:     []checks.Board{planBoard},
		Generated:  generated,
		Actions:    []checks.Action{checks.InitAction(Name, ".", start), Generate()},
	})
}

func find(survey *model.Survey, _ checks.Site) []string {
	var roots []string
	for _, mark := range survey.Marks(func(name string) bool { return name == path.Base(layer.ManifestPath) }) {
		if path.Base(path.Dir(mark)) != layer.Dir {
			continue
		}
		if data, _ := model.ReadFile(survey.Disk, survey.Abs(mark)); layer.IsManifest(data) {
			roots = append(roots, survey.Abs(path.Dir(path.Dir(mark))))
		}
	}
	return roots
}

// Nearest picks the innermost layer that holds an absolute path, or else the first.
func Nearest(views []checks.View, abs string) checks.View {
	nearest := views[0]
	for _, view := range views {
		if model.Within(view.Dir(), abs) {
			nearest = view
		}
	}
	return nearest
}

func layoutOf(view checks.View) layer.Layout {
	return checks.Memo(view, "layout", func(view checks.View) layer.Layout {
		if manifest, ok := checks.Get[*layer.Document](view, layer.ManifestPath); ok {
			return layer.LayoutOf(manifest.Front)
		}
		return layer.LayoutOf(front.Value{})
	})
}

// on runs a check on the documents of some kinds, or of all, whose keys can be judged.
func on(check func(*checks.Pass, *layer.Document), kinds ...layer.Kind) checks.Check {
	return checks.OnDocuments(func(pass *checks.Pass, document *layer.Document) {
		wanted := len(kinds) == 0
		for _, kind := range kinds {
			wanted = wanted || kind == document.Kind
		}
		if wanted && document.Sound() && (document.Kind != layer.Context || hasContract(document)) {
			check(pass, document)
		}
	})
}
