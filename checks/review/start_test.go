package review_test

import (
	"strings"
	"testing"

	"brainwatch/checks/review"
)

func (l *loop) startAgain() {
	l.Must(l.act(review.Start{Unit: "u", Spec: l.Abs("spec.md"), Budget: 1}.Action(), nil))
}

func TestCriteriaAreTheItemsOfTheirSection(t *testing.T) {
	t.Parallel()
	l := newLoop(t, review.Start{})
	l.Write("spec.md", "## 4. Acceptance criteria\n1. First\n### Acceptance criteria for errors\n2. Second\n"+
		"### More\n3. Third\n## Not acceptance criteria\n1. Never\n")
	l.Commit()
	l.startAgain()
	want(t, "the criteria", strings.Join(l.brief("implement").Criteria.Texts(), " "), "First Second Third")
}

func TestStartHidesTheUnitsDespiteAnotherIgnoreFile(t *testing.T) {
	t.Parallel()
	l := newLoop(t, review.Start{})
	l.Write(".review/.gitignore", "notes")
	l.startAgain()
	l.startAgain()
	want(t, "git status", l.Git("status", "--porcelain"), "")
	want(t, "the file", strings.TrimSpace(l.Read(".review/.gitignore")), "notes\n*")
}
