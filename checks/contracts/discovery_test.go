package contracts_test

import (
	"testing"

	"brainwatch/checks/contracts"
	"brainwatch/internal/sandbox"
)

func TestTheWatchFollowsAnIgnoredFileIntoTheIndexAndOut(t *testing.T) {
	b := sandbox.New(t, cleanFiles)
	b.Edit(".gitignore = gen/\n", "gen/a.go = // "+marker+"x")
	b.Commit()
	live := b.Watch(false)
	steps := []struct{ verb, flag, want string }{{"add", "--force", "I-23 a.go:1"}, {"rm", "--cached", ""}}
	for _, step := range steps {
		b.Git(step.verb, step.flag, "gen/a.go")
		if got := sandbox.Brief(live.Sync().Findings()); got != step.want {
			t.Errorf("after git %s, found %q, want %q", step.verb, got, step.want)
		}
	}
}

func TestCommandsAgreeOnWhetherTheSourceExists(t *testing.T) {
	for _, dir := range []string{"src/templates", "vendor/lib"} {
		b := sandbox.New(t, "")
		b.Edit(dir+"/x.invariants.md = ## A", dir+"/a.go = a", dir+"/b.go = b")
		b.Commit()
		if views := b.Open().State().Views(contracts.Name); len(views) != 0 || contracts.Count(viewOf(b)).Scored {
			t.Errorf("%s: %d sources and %+v, want no source and no score", dir, len(views), contracts.Count(viewOf(b)))
		}
		if found := contracts.TakeSurvey(viewOf(b)).Candidates; len(found) != 1 || found[0].Contract != nil {
			t.Errorf("%s: the survey gives %+v, want one directory without a contract", dir, found)
		}
		b.Unpack(cleanFiles)
		if score := contracts.Count(viewOf(b)); !score.Scored || score.Contracts != 2 {
			t.Errorf("%s: beside another contract the score is %+v, want 2 contracts", dir, score.Counts)
		}
	}
}

func TestAnIgnoredContractMakesASourceOnlyIfTracked(t *testing.T) {
	b := sandbox.New(t, "")
	b.Edit(".gitignore = gen\n", "gen/x.invariants.md = ## A")
	b.Commit()
	if contracts.Count(viewOf(b)).Scored {
		t.Error("an untracked, ignored contract is scored")
	}
	b.Git("add", "--force", "gen")
	if !contracts.Count(viewOf(b)).Scored {
		t.Error("a tracked contract is not scored")
	}
}
