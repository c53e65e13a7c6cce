package contracts

import (
	"maps"
	"slices"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/contracts"
)

// A side is one of the two states of a comparison: the one root that contracts have, or none.
type side []checks.View

func (s side) contracts() []*contracts.File {
	if len(s) == 0 {
		return nil
	}
	return allContracts(s[0])
}

// version takes what is parsed already, and reads the text only where its lines can implicate something.
func (s side) version(at string) *version {
	if len(s) == 0 {
		return nil
	}
	file, ok := checks.Get[*contracts.File](s[0], at)
	if !ok || file.Unscanned != "" {
		return nil
	}
	if contracts.IsMarkdown(at) && len(file.Annotations) == 0 {
		return &version{File: file}
	}
	data, _ := s[0].Read(at) // a file that has just gone has no lines
	return &version{file, plainText(data)}
}

func (s side) annotates(m member) bool {
	return len(s[0].Lookup(contracts.AnnotationKey(m.file.Path, m.Name))) > 0
}

// movesOf maps the old path of each renamed file to its new one, and that of a deleted file to "".
func movesOf(workspace string, files []checks.FileChange) map[string]string {
	moves := map[string]string{}
	for _, file := range files {
		if from := within(workspace, file.From); from != "" && file.From != file.To {
			moves[from] = ""
			if file.To != "" {
				moves[from] = model.Relative(workspace, file.To)
			}
		}
	}
	return moves
}

// within gives a path from the workspace, and "" for one that is absent or outside.
func within(workspace, abs string) string {
	if abs == "" || !model.Within(workspace, abs) {
		return ""
	}
	return model.Relative(workspace, abs)
}

// changeOfDiff is the change between two loaded states.
func changeOfDiff(diff checks.Diff) change {
	before, after := side(diff.Before), side(diff.After)
	found, moves := change{contracts: after.contracts()}, movesOf(diff.Workspace, diff.Files)
	paths := map[string]bool{}
	for _, file := range diff.Files {
		paths[within(diff.Workspace, file.From)] = true
		paths[within(diff.Workspace, file.To)] = true
	}
	reach := contracts.NewReach(diff.AfterDisk, diff.Workspace)
	for _, at := range slices.Sorted(maps.Keys(paths)) {
		if at != "" && reach.Covers(at) {
			_, deleted := moves[at]
			found.add(changedFile{path: at, before: before.version(at), after: after.version(at), deleted: deleted})
		}
	}
	return found
}
