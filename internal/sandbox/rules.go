package sandbox

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
)

// A Case is some edits to a clean workspace, with all that must then be found.
type Case struct {
	Name  string
	Edits []string
	// Want lists findings as "CODE NAME:LINE", joined by ", ". NAME is the last part of the path.
	Want string
	// Fixed is a text that the fixes write, or a name that they move to. All findings must be gone afterwards.
	Fixed string
}

// Brief spells findings as Case.Want does.
func Brief(findings []checks.Finding) string {
	var briefs []string
	for _, finding := range findings {
		briefs = append(briefs, fmt.Sprintf("%s %s:%d", finding.Code, path.Base(finding.File), finding.Line))
	}
	slices.Sort(briefs)
	return strings.Join(briefs, ", ")
}

// Verdict is all that a state says, to compare two.
func Verdict(state *workspace.State) string {
	var text strings.Builder
	for _, finding := range state.Findings() {
		fmt.Fprintln(&text, finding.Code, finding.Severity, finding.Abs(), finding.Line, finding.Message)
	}
	for _, offer := range state.Proposals(nil) {
		fmt.Fprintln(&text, offer.Key, offer.Reason, offer.Review)
	}
	artifacts, _ := state.Counts()
	return fmt.Sprint(text.String(), artifacts, " artifacts")
}

// WantAsCold demands that a watched workspace says what a fresh one does.
func (b *Box) WantAsCold(live *workspace.Workspace) {
	b.Helper()
	live.Sync()
	if got, want := Verdict(live.Settle()), Verdict(b.Open().Settle()); got != want {
		b.Fatalf("the watched workspace says\n%s\nand a cold one\n%s", got, want)
	}
}

var encodings = map[string]func(string) string{
	"plain":    func(text string) string { return text },
	"crlf+bom": func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") },
}

// Rules runs cases on a clean workspace, as it is and with CRLF and a BOM, cold and under a watch.
// Between them, the cases must give every rule of the source but those that are excepted.
func Rules(t *testing.T, source *checks.Source, prepare func(*Box), cases []Case, except ...string) {
	for _, rule := range source.Rules {
		givesRule := func(c Case) bool { return strings.Contains(c.Want, rule.Code) }
		if !slices.Contains(except, rule.Code) && !slices.ContainsFunc(cases, givesRule) {
			t.Errorf("no case gives %s", rule.Code)
		}
	}
	for _, c := range append(cases, Case{Name: "clean"}) {
		for name, encode := range encodings {
			t.Run(c.Name+"/"+name, func(t *testing.T) {
				t.Parallel()
				b := New(t, "")
				b.Encode = encode
				prepare(b)
				live := b.Watch(false)
				b.Edit(c.Edits...)
				b.WantAsCold(live)
				c.verify(b, live.State().Only(source.Name), source.Name)
			})
		}
	}
}

func (c Case) verify(b *Box, state *workspace.State, source string) {
	significant := func(state *workspace.State) []checks.Finding {
		isAboutIndex := func(finding checks.Finding) bool { return strings.HasPrefix(finding.Code, "IDX-") }
		return slices.DeleteFunc(slices.Clone(state.Findings()), isAboutIndex)
	}
	found := significant(state)
	if got := Brief(found); got != c.Want {
		b.Fatalf("found %q, want %q:\n%s", got, c.Want, Verdict(state))
	}
	b.WantWordsKept(b.Open())
	before := b.Files()
	plan := b.Do(workspace.Fix(func(checks.Finding) bool { return true }))
	if plan.Applied() != (c.Fixed != "") {
		b.Fatalf("fixes: %v, but the case wants %q", plan.Fixed, c.Fixed)
	} else if !plan.Applied() {
		return
	}
	if left := Brief(significant(b.Open().State().Only(source))); left != "" {
		b.Fatalf("after the fixes, %s is left", left)
	}
	if !slices.ContainsFunc(plan.Change.Paths(), func(abs string) bool { return strings.HasSuffix(abs, c.Fixed) }) {
		b.WantText(state.Show(plan.Change.Edits[0].Path), c.Fixed)
	}
	b.Do(workspace.Undo(0))
	b.WantFiles(before)
}
