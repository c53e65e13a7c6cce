package review

import (
	"path/filepath"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model/git"
	"brainwatch/model/review"
)

func checkUnit(unit *visit) {
	criteria, seats := unit.Get("criteria"), unit.Get("seats")
	if len(criteria.Items) == 0 {
		const why = `/criteria is empty: give --criterion, or a --spec with numbered items under "Acceptance criteria"`
		unit.offend(badUnit, criteria, why)
	}
	for _, seat := range review.RequiredSeats {
		if !slices.Contains(seats.Texts(), seat) {
			unit.offend(badUnit, seats, "/seats lacks %s, which every unit has", seat)
		}
	}
	for i, seat := range seats.Items {
		if slices.Index(seats.Texts(), seat.Text) < i {
			unit.offend(badUnit, seat, "%s repeats %s", seat.Pointer, seat.Text)
		}
	}
	checkSpec(unit)
	if directives := unit.Get("directives"); directives.Exists() {
		if flaw := exposure(unit.walk.view, directives.Text); flaw != "" {
			unit.offend(publicDirectives, directives, "%s %s", directives.Text, flaw)
		}
	}
}

func checkSpec(unit *visit) {
	spec, base := unit.Get("spec"), unit.Get("baseSha").Text
	if !spec.Exists() || !unit.walk.commits.has(base) {
		return
	}
	data, ok := unit.walk.commits.file(base, spec.Text)
	if !ok {
		unit.offend(badUnit, spec, "/spec is %s, which the base commit %.12s does not have", spec.Text, base)
		return
	}
	text := collapsed(string(data))
	for _, criterion := range unit.Get("criteria").Items {
		if !strings.Contains(text, collapsed(criterion.Text)) {
			unit.offend(badUnit, criterion, "%s is not in %s at the base commit", criterion.Pointer, spec.Text)
		}
	}
}

// readPrivate reads an untracked file: in the caller's worktree, else in the main one.
func readPrivate(view checks.View, path string) ([]byte, bool) {
	for _, top := range []string{view.Site().Workspace, filepath.Dir(view.Dir())} {
		if data, err := view.Read(filepath.Join(top, path)); err == nil {
			return data, true
		}
	}
	return nil, false
}

func exposure(view checks.View, path string) string {
	_, exists := readPrivate(view, path)
	switch _, inRepository := git.Find(view.Site().Workspace); {
	case !exists:
		return "does not exist"
	case !inRepository:
		return ""
	case isTracked(view, path):
		return "is tracked by git"
	case !isIgnored(view, path) && git.Refusal(view.Site().Workspace) == nil:
		return "is not ignored by git"
	}
	return ""
}

func isTracked(view checks.View, path string) bool {
	listed, _ := view.Git(nil, "--literal-pathspecs", "ls-files", "--", path)
	return len(listed) > 0
}

func isIgnored(view checks.View, path string) bool {
	_, err := view.Git(nil, "check-ignore", "--quiet", "--", path)
	return err == nil
}
