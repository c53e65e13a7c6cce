// Package brain holds the rules, fixes, moves, proposals and index files of a project brain.
package brain

import (
	"fmt"
	"path"
	"path/filepath"
	"strings"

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

// Source describes the brain.
func Source() *checks.Source {
	return checks.WithReleasedFields(&checks.Source{
		Name:      Name,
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
		Usable:     usable,
		Edges:      edges,
		References: references,
		Frozen:     isGenerated,
		Relocate:   relocate,
		Proposals:  proposals,
		Moves:      moves,
		Transition: transition,
		Settable:   settable,
		Set:        set,
		KnownKeys:  knownKeys,
		Boards:     []checks.Board{threadBoard},
		Generated:  generated,
		Rebuild:    rebuild,
		Refresh:    refreshIndex,
		Actions:    []checks.Action{checks.InitAction(Name, usualName, start), checks.NewAction("thread", newThread)},
	})
}

func isMark(name string) bool {
	return strings.EqualFold(name, brain.ConventionsFile) || strings.EqualFold(name, "threads") || strings.EqualFold(name, "tree")
}

func find(survey *model.Survey, _ checks.Site) []string {
	var roots []string
	for _, mark := range survey.Marks(func(name string) bool { return strings.EqualFold(name, brain.ConventionsFile) }) {
		if dir := survey.Abs(path.Dir(mark)); isRoot(survey.Disk, dir) {
			roots = append(roots, dir)
		}
	}
	return roots
}

func isArtifact(document model.Document) bool {
	file, isMarkdown := document.(*brain.Document)
	return isMarkdown && file.Kind != brain.Exempt
}

func isRoot(disk model.Disk, dir string) bool {
	name, _ := brain.Reserved(filepath.Base(dir))
	has := func(wanted string) bool { return hasEntry(disk, dir, wanted) }
	return has(brain.ConventionsFile) && (name == usualName || name == oldName || has("threads") || has("tree"))
}

func hasEntry(disk model.Disk, dir, wanted string) bool {
	entries, _ := disk.List(dir)
	for _, entry := range entries {
		if strings.EqualFold(entry.Name, wanted) && entry.IsDir() != brain.IsMarkdown(wanted) {
			return true
		}
	}
	return false
}

// Locate finds the brain as verify-tree does: the given one, else the nearest at
// or above dir, or directly in one of those. The remark, if any, is for stderr.
func Locate(given, dir string) (root, remark string, err error) {
	disk := model.RealDisk{}
	if given != "" {
		if !hasEntry(disk, given, brain.ConventionsFile) {
			return "", "", fmt.Errorf("%s is no brain: it has no %s that can be read", given, brain.ConventionsFile)
		}
		return given, "", nil
	}
	for at := dir; ; at = filepath.Dir(at) {
		usual, old := filepath.Join(at, usualName), filepath.Join(at, oldName)
		candidates := []string{at, usual, old}
		entries, _ := disk.List(at)
		for _, entry := range entries {
			if entry.IsDir() && !strings.HasPrefix(entry.Name, ".") {
				candidates = append(candidates, filepath.Join(at, entry.Name))
			}
		}
		for _, candidate := range candidates {
			if isRoot(disk, candidate) {
				if candidate == usual && isRoot(disk, old) {
					remark = fmt.Sprintf("both %s/ and %s/ are brains; checking %[1]s/", usualName, oldName)
				}
				return candidate, remark, nil
			}
		}
		if at == filepath.Dir(at) {
			return "", "", fmt.Errorf("no brain at or above %s: looked for a %s/ directory with %s; name one with --brain", dir, usualName, brain.ConventionsFile)
		}
	}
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
