package sandbox

import (
	"os"
	"slices"
	"strings"
	"testing"

	"brainwatch/checks"
)

// Examples runs the example of each rule of a source. Prepare writes a workspace in which the example's
// file holds Right, or does not exist. That must not give the rule's finding; with Wrong in its place, it must.
func Examples(t *testing.T, source *checks.Source, prepare func(b *Box, rule checks.Rule)) {
	for _, rule := range source.Rules {
		t.Run(rule.Code, func(t *testing.T) {
			t.Parallel()
			example := rule.Example
			if example.Wrong == example.Right {
				t.Fatal("the rule has no example")
			}
			b := New(t, "")
			prepare(b, rule)
			b.writeRight(example)
			if b.finds(rule) {
				t.Fatalf("the right example gives the finding:\n%s", Verdict(b.Open().Settle()))
			}
			b.writeWrong(example)
			if !b.finds(rule) {
				t.Fatalf("the wrong example does not give the finding:\n%s", Verdict(b.Open().Settle()))
			}
		})
	}
}

func (b *Box) writeRight(example checks.Example) {
	if example.File == "" {
		return
	}
	if _, err := os.Stat(b.Abs(example.File)); err != nil {
		b.Write(example.File, example.Right+"\n")
	}
	b.WantText(example.File, example.Right)
}

func (b *Box) writeWrong(example checks.Example) {
	if example.File == "" {
		b.Edit("mv " + example.Right + " " + example.Wrong)
		return
	}
	b.Write(example.File, strings.Replace(b.Read(example.File), example.Right, example.Wrong, 1))
}

func (b *Box) finds(rule checks.Rule) bool {
	return slices.ContainsFunc(b.Open().Settle().Findings(), func(finding checks.Finding) bool {
		prefix, isFamily := strings.CutSuffix(rule.Code, "*")
		return finding.Code == rule.Code || isFamily && strings.HasPrefix(finding.Code, prefix)
	})
}
