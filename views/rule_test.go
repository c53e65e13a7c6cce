package views

import (
	"strings"
	"testing"

	"brainwatch/checks"
)

func TestEveryExplanationOfARuleShowsItsExample(t *testing.T) {
	rule := checks.Rule{Repair: "Close it.", Example: checks.Example{File: "a.md", Wrong: "```\n\nx", Right: ""}}
	const want = "\nWrong, in `a.md`:\n\n    ```\n\n    x\n\nRight: nothing there."
	for format, got := range map[string]string{"explain": Explain(rule), "SARIF": sarifHelp(rule)} {
		if !strings.Contains(got, want) {
			t.Errorf("%s gives %q, want %q in it", format, got, want)
		}
	}
	if got := NewRule(rule).Example; got == nil || *got.File != "a.md" || got.Wrong != rule.Example.Wrong {
		t.Errorf("JSON has %+v", got)
	}
}

func TestAnExampleWithoutAFileIsOfPaths(t *testing.T) {
	got := Example(checks.Example{Wrong: "A b.md", Right: "a-b.md"})
	if want := "\nWrong path:\n\n    A b.md\n\nRight path:\n\n    a-b.md\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestARuleWithoutAnExampleShowsNone(t *testing.T) {
	rule := checks.Rule{Repair: "Close it."}
	if help, example := sarifHelp(rule), NewRule(rule).Example; help != rule.Repair || example != nil {
		t.Errorf("got the help %q and the example %v", help, example)
	}
}
