// Package review referees the loop of implementing, reviewing and verifying:
// it validates results, derives the state and names the next step. It never commits or merges, and a seat runs
// only by a command that the user gives.
package review

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/git"
	"brainwatch/model/review"
)

// Name is the word for this source.
const Name = "review"

// The kinds of this source's entries in the ledger.
const (
	kindRecord = "record"
	kindAnswer = "answer"
	kindReview = "review"
)

// Source describes review rounds.
func Source() *checks.Source {
	return &checks.Source{
		Name:      Name,
		LookedFor: review.Dir + "/ at the top of the work tree",
		IsMark:    func(name string) bool { return name == review.Dir },
		Always:    []string{review.Dir},
		Find: func(survey *model.Survey, _ checks.Site) []string {
			if root := Root(survey.Dir); survey.Disk.Stat(root).IsDir() {
				return []string{root}
			}
			return nil
		},
		Format:       func(model.Disk, string, checks.Site) model.Format { return review.Format() },
		Rules:        rules(),
		Claims:       func(checks.Candidate) bool { return true },
		OfCheckout:   true,
		Describe:     describe,
		ActionsIn:    endings,
		Boards:       []checks.Board{unitBoard},
		Home:         filepath.Dir,
		SharedLedger: sharedLedger,
		MayUndo:      mayUndo,
		// A unit records what was said about certain commits, so it does not move, and no move edits it.
		Frozen: func(checks.View, string) bool { return true },
	}
}

// Root is where a workspace's units are: in the main worktree, since writers work in linked ones.
func Root(workspace string) string {
	if repo, ok := git.Find(workspace); ok && repo.Top == workspace {
		workspace = repo.MainTop()
	}
	return filepath.Join(workspace, review.Dir)
}

// Owns reports whether a file belongs to the units that are kept in home.
func Owns(home, path string) bool {
	return model.Within(filepath.Join(home, review.Dir), path) || path == attemptsIn(home)
}

func describe(view checks.View, document model.Document) []checks.Artifact {
	head := document.Head()
	if head.Path != fileOf(head.ID, 0, review.Unit) {
		return nil
	}
	return []checks.Artifact{{
		Ref: view.Ref(head.Path), ID: head.ID, Type: "review-unit", Title: head.ID,
		Status: string(walkOf(view, head.ID).State), OwnsDirectory: true,
	}}
}

func mayUndo(view checks.View, write checks.Write, later []checks.Write) error {
	for _, answered := range write.Paths {
		if write.Kind != kindAnswer || !model.Within(view.Dir(), answered) {
			continue
		}
		inUnit := func(recorded string) bool { return model.Within(filepath.Dir(answered), recorded) }
		if slices.ContainsFunc(later, func(other checks.Write) bool {
			return other.Kind == kindRecord && slices.ContainsFunc(other.Paths, inUnit)
		}) {
			return checks.Refuse("a result was recorded after that answer, and rests on it")
		}
	}
	return nil
}

// onUnits reports the problems of one code that the walk of each unit finds.
func onUnits(code string) checks.Check {
	return checks.OnDirectories(func(pass *checks.Pass, dir string) {
		if dir == "." || strings.Contains(dir, "/") {
			return
		}
		for _, problem := range walkOf(pass.View, path.Base(dir)).problems {
			if problem.code == code {
				pass.ReportAt(problem.file, problem.line, "%s", problem.message()).In(dir).About(problem.subject)
			}
		}
	})
}
