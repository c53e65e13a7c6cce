package vault

import (
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/vault"
)

func describe(view checks.View, document model.Document) []checks.Artifact {
	if document.Head().Auxiliary {
		return nil
	}
	return []checks.Artifact{artifactOf(view, document.(*vault.Document))}
}

func artifactOf(view checks.View, document *vault.Document) checks.Artifact {
	artifact := checks.Artifact{
		Ref: view.Ref(document.Path), ID: document.Name(), Type: string(document.Type), Status: document.Status,
		Title: document.Title, Author: document.Get("author").Text, Created: document.Created,
		Tags: document.Get("tags").Texts(), OwnsDirectory: ownsDirectory(document),
	}
	if document.IsExploration() {
		artifact.Aliases = document.Names()
	}
	// invariant: A sealed exploration is shown only to its author (project.invariants.md)
	if isSealed(view, document) && !strings.EqualFold(artifact.Author, view.Site().Actor()) {
		artifact.Sealed, artifact.Title = true, ""
	}
	return artifact
}

func artifactsOf(view checks.View, documents []*vault.Document) []checks.Artifact {
	artifacts := make([]checks.Artifact, len(documents))
	for i, document := range documents {
		artifacts[i] = artifactOf(view, document)
	}
	slices.SortStableFunc(artifacts, func(a, b checks.Artifact) int { return strings.Compare(a.ID, b.ID) })
	return artifacts
}

// isSealed errs on the side of secrecy while the inquiry's status cannot be read.
func isSealed(view checks.View, document *vault.Document) bool {
	return document.IsExploration() && slices.ContainsFunc(document.Inquiries(), func(name string) bool {
		inquiry := named(view, name)
		return inquiry != nil && (inquiry.Type == vault.Inquiry && is(inquiry, open) || !hasKnownStatus(inquiry))
	})
}
