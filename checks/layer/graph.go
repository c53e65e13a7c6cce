package layer

import (
	"cmp"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/dates"
	"brainwatch/model/layer"
)

func describe(view checks.View, document model.Document) []checks.Artifact {
	return []checks.Artifact{artifactOf(view, document.(*layer.Document))}
}

func artifactOf(view checks.View, document *layer.Document) checks.Artifact {
	artifact := checks.Artifact{
		Ref: view.Ref(document.Path), ID: document.Name(), Type: string(document.Kind), Status: document.Text("status"), Incidental: document.Auxiliary,
		Title: cmp.Or(document.Text("title"), document.Text("description")), Author: document.Text("owner"), Tags: document.Get("tags").Texts(),
	}
	artifact.Created, _ = dates.Parse(cmp.Or(document.Text("created_at"), document.Text("date")))
	switch document.Kind {
	case layer.Issue:
		artifact.Status = string(PlanOf(view).issues[document].Status)
	case layer.Milestone:
		artifact.Status = string(PlanOf(view).milestones[document].Status)
	case layer.Rule:
		artifact.Aliases = []string{document.Identity()}
	}
	return artifact
}

func edges(view checks.View, artifact checks.Artifact) []checks.Edge {
	return checks.Memo(view, "edges", func(view checks.View) map[string][]checks.Edge {
		all := map[string][]checks.Edge{}
		for _, document := range checks.All[*layer.Document](view) {
			for _, entry := range document.Get("tracks").List() {
				all[document.Path] = append(all[document.Path], checks.Edge{Kind: "tracks", Direction: checks.Outgoing, Target: entry.Text, External: true, Line: entry.Line})
			}
			for _, ref := range referencesOf(document) {
				addEdge(view, all, document, ref)
			}
		}
		return all
	})[artifact.Path]
}

// addEdge files an edge under both of its ends. A superseded_by is the other side's supersedes.
func addEdge(view checks.View, all map[string][]checks.Edge, from *layer.Document, ref reference) {
	out := checks.Edge{Kind: ref.key, Direction: checks.Outgoing, Target: ref.name, Line: ref.line}
	back := checks.Edge{Kind: ref.key, Direction: checks.Incoming, Neighbour: new(artifactOf(view, from)), Line: ref.line}
	to := named(view, ref.kind, ref.name)
	switch {
	case ref.kind == layer.Profile || ref.key == "paths" || ref.key == "superseded_by" && from.Kind == layer.Decision && to != nil:
		return
	case ref.key == "superseded_by":
		out.Kind, back.Kind, out.Direction, back.Direction = "supersedes", "supersedes", checks.Incoming, checks.Outgoing
	case ref.kind == "":
		to, _ = checks.Get[*layer.Document](view, cleanPath(ref.name))
		out.External = to == nil && view.Exists(cleanPath(ref.name))
	}
	if to != nil {
		out.Neighbour, all[to.Path] = new(artifactOf(view, to)), append(all[to.Path], back)
	}
	all[from.Path] = append(all[from.Path], out)
}
