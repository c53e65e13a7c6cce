package contracts_test

import (
	"strings"
	"testing"

	"brainwatch/checks"
	"brainwatch/checks/contracts"
	"brainwatch/internal/sandbox"
)

func TestExamples(t *testing.T) {
	sandbox.Examples(t, contracts.Source(), func(b *sandbox.Box, rule checks.Rule) {
		b.Unpack(cleanFiles)
		switch example := rule.Example; {
		case example.File == contract && !strings.Contains(cleanFiles, example.Right):
			b.Write(contract, b.Read(contract)+example.Right+"\n")
		case example.File == "":
			b.Write("ui.invariants.md", "## So that the source stays\n")
		case example.File == "project.invariants.md":
			b.Write(example.File, "## Reality-based invariants\n## Chosen invariants\n"+example.Right+"\n")
		}
	})
}
