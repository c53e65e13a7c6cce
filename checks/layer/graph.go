package layer

import (
	"cmp"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/dates"
	"brainwatch/model/layer"
)

func describe(view checks.View, document model.Document) []checks.Artifact {
	file := document.(*layer.Document)
	if file.Kind == layer.Declared {
		return declaredArtifacts(view, file)
	}
	return []checks.Artifact{artifactOf(view, file)}
}

func artifactOf(view checks.View, document *layer.Document) checks.Artifact {
	artifact := checks.Artifact{
		Ref: view.Ref(document.Path), ID: document.Name(), Type: string(document.Kind), Status: document.Text("status"),
		Title:  cmp.Or(document.Text("title"), document.Text("description")),
		Author: document.Text("owner"), Tags: document.Get("tags").Texts(),
		Incidental: document.Auxiliary, OwnsDirectory: document.Kind == layer.Skill,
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
			for _, loose := range looseLinksOf(document) {
				if loose.key == "tracks" {
					edge := checks.Edge{Kind: loose.key, Direction: checks.Outgoing, External: true, Line: loose.line}
					edge.Target = loose.prefix + loose.name + loose.suffix
					all[document.Path] = append(all[document.Path], edge)
				}
			}
			for _, ref := range linksOf(document) {
				addEdge(view, all, document, ref)
			}
		}
		return all
	})[artifact.Path]
}

// addEdge files an edge under both of its ends. A superseded_by is the other side's supersedes.
func addEdge(view checks.View, all map[string][]checks.Edge, from *layer.Document, ref link) {
	out := checks.Edge{Kind: ref.key, Direction: checks.Outgoing, Target: ref.name, Line: ref.line}
	back := checks.Edge{Kind: ref.key, Direction: checks.Incoming, Line: ref.line}
	back.Neighbour = new(artifactOf(view, from))
	to := named(view, ref.kind, ref.name)
	switch {
	case ref.kind == layer.Profile || ref.key == "paths":
		return
	case ref.key == "superseded_by" && from.Kind == layer.Decision && to != nil:
		return
	case ref.key == "superseded_by":
		out.Kind, out.Direction = "supersedes", checks.Incoming
		back.Kind, back.Direction = "supersedes", checks.Outgoing
	case ref.kind == "":
		to, _ = checks.Get[*layer.Document](view, cleanPath(ref.name))
		out.External = to == nil && view.Exists(cleanPath(ref.name))
	}
	if to != nil {
		out.Neighbour = new(artifactOf(view, to))
		all[to.Path] = append(all[to.Path], back)
	}
	all[from.Path] = append(all[from.Path], out)
}
