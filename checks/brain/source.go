// Package brain holds the rules, fixes, moves, proposals and index files of a project brain.
package brain

import (
	"fmt"
	"slices"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/brain"
)

// Name is the word for this source.
const Name = "brain"

// The names under which a brain needs nothing but CONVENTIONS.md, the present one first.
const (
	usualName = "project-brain"
	oldName   = "thoughts"
)

// The files that the rules' examples show.
const (
	exampleThread   = usualName + "/threads/retries/thread.md"
	exampleArtifact = usualName + "/threads/retries/artifacts/rates.md"
	exampleNode     = usualName + "/tree/queue/NODE.md"
	exampleLeaf     = usualName + "/tree/queue/lanes.md"
	exampleSpec     = usualName + "/tree/queue/impl-spec.md"
	exampleIndex    = usualName + "/" + brain.IndexFile
	exampleScript   = usualName + "/" + extensionDir + "/team.py"
)

// Source describes the brain.
func Source() *checks.Source {
	return checks.WithReleasedFields(&checks.Source{
		Name:      Name,
		Purpose:   "Threads of open thinking, and a tree of what they decided.",
		LookedFor: "a directory with CONVENTIONS.md that is named project-brain, or has threads/ or tree/",
		IsMark:    isMark,
		Always:    []string{usualName + "/" + brain.ConventionsFile},
		Find:      find,
		Format:    func(model.Disk, string, checks.Site) model.Format { return brain.Format() },
		Rules: []checks.Rule{
			titleHeading, domainPlace, linksResolve, leavesListed, listingResolves, requiredFields, statusMaturity,
			promotionLists, leafState, nodeStatus, leafSpecPair, parkFields, hardeningReturn, sourceThread,
			linkCycles, selfLinks, promotionsDistinct, promotionsInOrder, roundGaps, sourceDebate, safeNames,
			artifactOwner, idSlug, fileCase, directoryCase, roundNames, staleIndex, editedIndex,
			extensionFindings, extensionFailed, extensionSkipped,
		},
		Claims:     checks.ClaimsRoot(brain.Format(), isArtifact),
		Describe:   describe,
		Notes:      notesText,
		Usable:     usable,
		Edges:      edges,
		References: references,
		Complete:   complete,
		Frozen:     isGenerated,
		Relocate:   relocate,
		Weakened:   checks.RemovedDecisions(describe, isBinding),
		Proposals:  proposals,
		Moves:      moves,
		Transition: transition,
		OtherWay:   otherWay,
		Settable:   settable,
		Set:        set,
		KnownKeys:  knownKeys,
		ActionsFor: actionsFor,
		Boards:     []checks.Board{threadBoard},
		Generated:  generated,
		Rebuild:    rebuild,
		Refresh:    refreshIndex,
		Actions:    append([]checks.Action{checks.InitAction(Name, usualName, start)}, creations()...),
	})
}

func actionsFor(view checks.View, artifact checks.Artifact) []checks.Action {
	return slices.Concat(creationsFor(view, artifact), promotionActions(view, artifact))
}

// usable reports why a brain cannot be judged at all: its CONVENTIONS.md does not parse.
func usable(view checks.View) error {
	conventions := documentAt(view, brain.ConventionsFile)
	switch {
	case conventions == nil:
		return fmt.Errorf("%s cannot be read", view.Abs(brain.ConventionsFile))
	case conventions.Fault != nil:
		return fmt.Errorf("%s:%d: %s", view.Abs(conventions.Path), conventions.Fault.Line, conventions.Fault.Message)
	}
	return nil
}

// on runs a check on the readable documents of one kind.
func on(kind brain.Kind, check func(*checks.Pass, *brain.Document)) checks.Check {
	return checks.OnDocuments(func(pass *checks.Pass, document *brain.Document) {
		if document.Kind == kind && document.Fault == nil {
			check(pass, document)
		}
	})
}

// onSound runs a check on each document that has frontmatter to judge.
func onSound(check func(*checks.Pass, *brain.Document)) checks.Check {
	return checks.OnDocuments(func(pass *checks.Pass, document *brain.Document) {
		if document.Sound() {
			check(pass, document)
		}
	})
}
