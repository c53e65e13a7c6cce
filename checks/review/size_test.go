package review_test

import (
	"fmt"
	"testing"

	"brainwatch/checks/review"
)

// measured implements some edits on a base that has others, and measures them.
func measured(t *testing.T, base, edits []string) (*loop, review.Size) {
	l := newLoop(t, review.Start{})
	l.Edit(base...)
	l.Commit()
	l.Must(l.act(review.Start{Unit: "u", Spec: l.Abs("spec.md"), Budget: 1, Without: fewSeats}.Action(), nil))
	l.Edit(edits...)
	l.fill("implement")
	var size review.Size
	l.Must(l.act(review.Measure("u", &size), nil))
	return l, size
}

func TestAChangeCannotExemptItselfFromTheSize(t *testing.T) {
	t.Parallel()
	base := []string{".gitattributes = *.svg binary\n"}
	l, size := measured(t, base, []string{".gitattributes = big.go binary\n", "big.go = x\nx\nx\n", "a.svg = x\n"})
	want(t, "the counts", size.Counts, review.Counts{CodeAdded: 5, CodeDeleted: 1})
	want(t, "what is excluded", fmt.Sprint(size.Excluded), "[{a.svg binary}]")
	l.runTo(review.Accepted)
	l.Git("checkout", "--quiet", "HEAD~")
	want(t, "findings in another checkout", l.findings(), "")
}

func TestSizeReadsAttributesAsGitDoes(t *testing.T) {
	t.Parallel()
	base := []string{
		".gitattributes = [attr]gen linguist-generated\n# c.go gen\nm*.go gen\nmine.go -gen\n!m.go gen\n" +
			"\"sp ace/*\" linguist-generated=true\nsub gen\n",
		"sub/.gitattributes = [attr]low linguist-generated\nlow.go low\nm2.go !linguist-generated\n",
	}
	var edits []string
	for _, name := range []string{
		"c.go", "m.go", "mine.go", "sp ace/b.go", "sub/low.go", "sub/m1.go", "sub/m2.go",
		"notes.md/c.go", "a.lock/c.go",
	} {
		edits = append(edits, name+" = x\n")
	}
	_, size := measured(t, base, edits)
	const excluded = "[{m.go generated} {sp ace/b.go generated} {sub/m1.go generated}]"
	want(t, "what is excluded", fmt.Sprint(size.Excluded), excluded)
}
