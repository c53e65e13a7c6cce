package review_test

import (
	"slices"
	"strings"
	"testing"

	"brainwatch/checks/review"
	"brainwatch/checks/workspace"
	"brainwatch/internal/sandbox"
	stored "brainwatch/model/review"
)

const promptedFiles = `-- .gitignore --
zq-directives.txt
-- zq-directives.txt --
zq-private words
-- zq-spec.md --
## Acceptance criteria

1. zq-criterion holds.

zq-prose
-- app.go --
package app

// invariant` + `: Jobs run once (app.invariants.md)
func run() {}
-- app.invariants.md --
# App

## Reality-based invariants

## Chosen invariants

### Jobs run once

**Invariant:** zq-invariant is
kept.
**Mechanism:** ` + "`app.go`" + ` sees to it.

### Logs are kept

**Invariant:** zq-unrelated is kept.
`

// prompted is a unit in review, in which all that some seat may not see holds a word that begins with zq-.
func prompted(t *testing.T) *loop {
	l := &loop{Box: sandbox.New(t, promptedFiles)}
	l.Commit()
	l.w = l.Open()
	start := review.Start{
		Unit: "u", Spec: l.Abs("zq-spec.md"), Directives: l.Abs("zq-directives.txt"), Budget: 2,
		Lenses: []string{"security"}, Without: fewSeats,
	}
	l.Must(l.act(start.Action(), nil))
	want(t, "gap-finder", l.with("gap-finder", object{"report": "zq-gaps"}), "")
	l.fill("soundness")
	l.Edit("app.go | run() {} | run() { run() }")
	want(t, "implement", l.with("implement", object{"report": "zq-claims", "proof": "zq-proof"}), "")
	return l
}

func (l *loop) prompt(stage string) string {
	l.Helper()
	text, err := l.w.ReviewPrompt("u", stage)
	l.Must(err)
	return text
}

func TestAPromptHoldsItsBriefAndNothingThatTheBriefWithholds(t *testing.T) {
	t.Parallel()
	l := prompted(t)
	compare := func() {
		for _, stage := range append([]string{"security"}, review.Stages...) {
			rest, holdsBrief := withoutText(l.prompt(stage), string(stored.Encode(l.brief(stage))))
			want(t, stage+" has its brief", holdsBrief, true)
			rest, holdsRecord := withoutText(rest, "- Jobs run once (app.invariants.md:7): zq-invariant is kept.")
			want(t, stage+" has the record", holdsRecord, stage == "correctness" || stage == "project-rules")
			if _, leaked, leaks := strings.Cut(rest, "zq-"); leaks {
				t.Errorf("the prompt of %s gives away zq-%.20s", stage, leaked)
			}
		}
	}
	found := finding(1)
	found["claim"] = "zq-finding"
	want(t, "quality", l.with("quality", object{"report": "zq-report", "findings": []object{found}}), "")
	l.runTo(review.Verifying)
	compare()
	approval := decision("approve-fix", "r1:quality:1")
	approval["authority"] = []object{{"source": "zq-directives.txt", "quote": "zq-private words"}}
	want(t, "verify", l.with("verify", object{"decisions": []object{approval}}), "")
	compare()
	want(t, "a cold seat is told something", strings.Contains(l.prompt("quality"), "zq-"), false)
}

func withoutText(text, part string) (string, bool) {
	before, after, found := strings.Cut(text, part)
	return before + after, found
}

func TestEachStageHasItsOwnRoleAndTheRulesOfItsResult(t *testing.T) {
	t.Parallel()
	l := prompted(t)
	snapshot := l.status().Snapshot
	writers := []string{"implement", "fix", "amend"}
	roles := map[string]string{}
	for _, stage := range append([]string{"security"}, review.Stages...) {
		text := l.prompt(stage)
		_, role, _ := strings.Cut(text, "## Role")
		role, _, _ = strings.Cut(role, "## Bounds")
		want(t, "the stage that shares a role with "+stage, roles[role], "")
		roles[role] = stage
		writes, ofSpec := slices.Contains(writers, stage), stage == "gap-finder" || stage == "soundness"
		for words, wanted := range map[string]bool{
			string(stored.Encode(stored.ShapeOf(stage).Schema())): true,

			l.Dir:                                 true,
			"`startSha` is `" + snapshot + "`":    writes,
			"`snapshotSha` is `" + snapshot + "`": !writes && !ofSpec,
			"You only read.":                      !writes && stage != "roast",
			"read only git's objects":             stage == "roast",
			"HARD-FLAG:":                          !ofSpec && stage != "quality" && stage != "cold-alternatives",
		} {
			if strings.Contains(text, words) != wanted {
				t.Errorf("the prompt of %s holds %.60q: got %v, want %v", stage, words, !wanted, wanted)
			}
		}
	}
}

func TestARepositorysRoleReplacesOnlyTheRole(t *testing.T) {
	t.Parallel()
	l := prompted(t)
	const path = ".brainwatch/seats/Security.md"
	l.Write(path, "\uFEFFThink of {{.Dir}}\r\nand of keys.\r\n")
	text := l.prompt("security")
	want(t, "the role", strings.Contains(text, "## Role\n\nThink of {{.Dir}}\nand of keys.\n\n## Bounds"), true)
	want(t, "the bounds", strings.Contains(text, "You only read."), true)
	for content, cause := range map[string]string{"\n\t\n": "is empty", "\xff\xfeT\x00": "is not UTF-8"} {
		l.Write(path, content)
		if _, err := l.w.ReviewPrompt("u", "security"); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("a role of %q: got %v, want an error that it %s", content, err, cause)
		}
	}
}

func TestContractsReachAPromptFromAWorkspaceOfUnitsAloneAndNeedNotExist(t *testing.T) {
	t.Parallel()
	l := prompted(t)
	options := l.Options()
	options.Sources = []string{review.Name}
	var err error
	l.w, err = workspace.Open(options)
	l.Must(err)
	want(t, "the record", strings.Contains(l.prompt("correctness"), "zq-invariant"), true)

	l = newLoop(t, review.Start{})
	l.runTo(review.Reviewing)
	want(t, "a section of records", strings.Contains(l.prompt("correctness"), "## Contract records"), false)
}

func TestEveryMemberOfEveryResultIsDescribed(t *testing.T) {
	t.Parallel()
	var visit func(at string, schema stored.Schema)
	visit = func(at string, schema stored.Schema) {
		if schema.Items != nil {
			visit(at, *schema.Items)
		}
		for name, member := range schema.Properties {
			if !strings.HasSuffix(member.Description, ".") {
				t.Errorf("%s/%s is described as %q, want a sentence", at, name, member.Description)
			}
			visit(at+"/"+name, member)
		}
	}
	for _, stage := range review.Stages {
		visit(stage, stored.ShapeOf(stage).Schema())
	}
}
