// Package vault holds the rules, pre-flights, proposals and reports of a vault.
package vault

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/vault"
)

// Name is the word for this source.
const Name = "vault"

// Source describes the vault.
func Source() *checks.Source {
	return checks.WithReleasedFields(&checks.Source{
		Name:      Name,
		Purpose:   "Problems, designs and decisions, linked and grouped in arcs.",
		LookedFor: "SCHEMA.md beside briefs/, arcs/, scopes/ and the like, or $IOP_VAULT_PATH",
		IsMark:    isMark,
		Find:      find,
		Format:    func(model.Disk, string, checks.Site) model.Format { return vault.Format() },
		Rules: []checks.Rule{
			readable, requiredFields, knownValues, uniqueIDs, edgesResolve, edgeTargets, edgeCycles,
			realDates, earnedStatus, synthesisCites, successorNamed, schemaVersion,
		},
		Claims:     checks.ClaimsRoot(vault.Format(), func(model.Document) bool { return true }),
		Context:    contextOf,
		Describe:   describe,
		Usable:     usable,
		Edges:      edges,
		References: references,
		Complete:   complete,
		Frozen:     isIntactDream,
		Relocate:   relocate,
		Weakened:   checks.RemovedDecisions(describe, isBinding),
		Proposals:  onSound(propose),
		Moves:      moves,
		Transition: transition,
		Set:        set,
		KnownKeys:  knownKeys(),
		Boards:     []checks.Board{arcBoard},
		Actions:    actions(),
		ActionsFor: actionsFor,
		MayWrite:   mayWrite,
	})
}

func isMark(name string) bool {
	return name == vault.SchemaFile || slices.Contains(vault.Directories, name)
}

func find(survey *model.Survey, site checks.Site) []string {
	if given := site.Getenv("IOP_VAULT_PATH"); given != "" {
		if !filepath.IsAbs(given) {
			given = survey.Abs(given)
		}
		if resolved, err := filepath.EvalSymlinks(given); err == nil {
			given = resolved
		}
		return []string{given}
	}
	var roots []string
	isDecisive := func(name string) bool { return name == vault.SchemaFile || name == "arcs" }
	for _, mark := range survey.Marks(isDecisive) {
		dir := survey.Abs(path.Dir(mark))
		has := func(name string) bool { return survey.Disk.Stat(filepath.Join(dir, name)).IsDir() }
		bySchema := path.Base(mark) == vault.SchemaFile && slices.ContainsFunc(vault.Directories, has)
		if bySchema || has("scopes") && has("briefs") && has("arcs") {
			roots = append(roots, dir)
		}
	}
	return roots
}

func usable(view checks.View) error {
	if !view.Entry(".").IsDir() {
		return fmt.Errorf("IOP_VAULT_PATH names %s, which is no directory", view.Dir())
	}
	return nil
}

// onSound runs a check on each artifact that can be read.
func onSound(check func(*checks.Pass, *vault.Document)) checks.Check {
	return checks.OnDocuments(func(pass *checks.Pass, document *vault.Document) {
		if document.Fault == nil && !document.Auxiliary {
			check(pass, document)
		}
	})
}
