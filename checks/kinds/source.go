// Package kinds holds the rules, moves and proposals of the kinds that a workspace declares in its configuration.
package kinds

import (
	"cmp"
	"path/filepath"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/dates"
	"brainwatch/model/front"
	"brainwatch/model/kinds"
)

// Name is the word for this source.
const Name = "kinds"

// Source describes the declared kinds. Their one root is the workspace.
func Source() *checks.Source {
	return checks.WithReleasedFields(&checks.Source{
		Name:         Name,
		LookedFor:    "kinds in .brainwatch/config.yaml",
		IsMark:       func(string) bool { return false },
		Find:         find,
		Format:       format,
		Rules:        rules(),
		Describe:     describe,
		Edges:        edges,
		Boards:       []checks.Board{statusBoard},
		General:      true,
		NeedsHistory: true,
		Section:      &checks.Section{Key: kinds.ConfigKey, Read: declare},
		Claims:       claims,
		Moves:        moves,
		Transition:   transition,
		Proposals:    onSound(propose),
		Settable:     settable,
		Set:          set,
		References:   references,
		Complete:     complete,
		Relocate:     relocate,
		Actions:      []checks.Action{initAction()},
		ActionsIn:    newActions,
	})
}

func rules() []checks.Rule {
	return []checks.Rule{readable, fitsSchema, uniqueIDs, targetsExist, noCycles, knownStatus, gatesMet, linksResolve}
}

func declare(config checks.ConfigValue) (checks.Settings, *front.Fault) {
	return kinds.Declare(config.Disk, config.Workspace, config.Value, config.BuiltIn)
}

// declared returns the kinds in the settings of a site, which may have none.
func declared(settings checks.Settings) *kinds.Declarations {
	if declarations, ok := settings.(*kinds.Declarations); ok {
		return declarations
	}
	return new(kinds.Declarations)
}

// declarations returns the kinds that a view was read with.
func declarations(view checks.View) *kinds.Declarations { return declared(view.Site().Settings) }

func find(survey *model.Survey, site checks.Site) []string {
	if len(declared(site.Settings).Kinds) == 0 {
		return nil
	}
	return []string{survey.Dir}
}

func format(disk model.Disk, dir string, site checks.Site) model.Format {
	return declared(site.Settings).Format(disk, dir, site.OwnedEarlier)
}

func claims(candidate checks.Candidate) bool {
	entry := candidate.Disk.Stat(filepath.Join(candidate.Root, filepath.FromSlash(candidate.Path)))
	return !entry.IsDir() && declared(candidate.Settings).Of(candidate.Path) != nil
}

func describe(view checks.View, document model.Document) []checks.Artifact {
	if document.Head().Auxiliary {
		return nil
	}
	return []checks.Artifact{artifactOf(view, document.(*kinds.Document))}
}

func artifactOf(view checks.View, document *kinds.Document) checks.Artifact {
	text := func(key string) string { return document.Get(key).Text }
	created, _ := dates.Parse(cmp.Or(text("created"), text("created_date"), text("date"))) // any other text is no time
	return checks.Artifact{
		Ref: view.Ref(document.Path), ID: document.ID, Type: document.Kind.Name, Status: document.Status,
		Title: document.Title, Author: text("author"), Created: created,
		Tags:    append(document.Get("tags").Texts(), document.Get("labels").Texts()...),
		Numbers: []string{strings.ToLower(document.ID), strings.ToUpper(document.ID), kinds.Stem(document.Path)},
	}
}

// onSound runs a check on each artifact that can be read.
func onSound(check func(*checks.Pass, *kinds.Document)) checks.Check {
	return checks.OnDocuments(func(pass *checks.Pass, document *kinds.Document) {
		if document.Fault == nil {
			check(pass, document)
		}
	})
}
