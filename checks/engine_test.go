package checks

import (
	"path/filepath"
	"slices"
	"testing"
	"time"

	"brainwatch/model"
)

func TestAnEditRunsItsFileAndThoseThatReadIt(t *testing.T) {
	y := newToy(t, "a.md: old", "b.md: document a.md", "c.md: entry a.md", "d.md: document b.md")
	y.edit("a.md: new").wantRan("a.md", "b.md").wantFindings("b.md:1 new", "c.md:1 true", "d.md:1 document a.md")
	y.edit("a.md: new").wantRan()
	y.edit("rm a.md", "rm d.md").wantRan("b.md", "c.md").wantFindings("b.md:1 missing", "c.md:1 false")
}

func TestAQuestionThatIsNoLongerAskedRunsNothing(t *testing.T) {
	y := newToy(t, "a.md: old", "b.md: document a.md", "c.md: document a.md")
	y.edit("b.md: quiet").edit("a.md: new").wantRan("a.md", "c.md")
}

func TestALookupThatMissedRunsAgainWhenItsKeyAppears(t *testing.T) {
	y := newToy(t, "a.md: lookup x", "b.md: lookup y")
	y.edit("sub/c.md: id x").wantRan("a.md", "sub/c.md").wantFindings("a.md:1 [sub/c.md]", "b.md:1 []")
	y.edit("sub/c.md: id y").wantFindings("a.md:1 []", "b.md:1 [sub/c.md]")
	y.edit("rm sub").wantRan("b.md").wantFindings("a.md:1 []", "b.md:1 []")
}

func TestAListingRunsAgainOnlyWhenAnEntryComesOrGoes(t *testing.T) {
	y := newToy(t, "a.md: list sub", "sub/b.md:", "other/c.md:")
	y.edit("sub/b.md: edited", "other/d.md:").wantRan("other/d.md", "sub/b.md")
	y.edit("sub/e.md:").wantRan("a.md", "sub/e.md").wantFindings("a.md:1 2")
	y.edit("rm sub/b.md").wantRan("a.md").wantFindings("a.md:1 1")
}

func TestAskingForAllDocumentsRunsAgainOnEveryEdit(t *testing.T) {
	y := newToy(t, "a.md: all", "b.md:")
	y.edit("sub/c.md:").wantRan("a.md", "sub/c.md").wantFindings("a.md:1 3")
	y.edit("skipped.txt:").wantRan()
}

func TestAProbeIsWatchedWhileAnyUnitLooksAtIt(t *testing.T) {
	y := newToy(t, "a.md: read src/x.go", "b.md: read src/x.go")
	y.edit("src/y.go: other").wantRan()
	y.edit("src/x.go: code").wantRan("a.md", "b.md").wantFindings("a.md:1 code true", "b.md:1 code true")
	y.edit("rm b.md").edit("rm src").wantRan("a.md").wantFindings("a.md:1  false")
	if got, want := y.Probes(), []string{filepath.Join(toyDir, "src", "x.go")}; !slices.Equal(got, want) {
		t.Errorf("the probes are %q, want %q", got, want)
	}
	if left := y.edit("rm a.md").Probes(); len(left) > 0 {
		t.Errorf("%q are still probed, want none", left)
	}
}

func TestAGitEventRunsOnlyWhatAskedGit(t *testing.T) {
	y := newToy(t, "a.md: git", "b.md: read x.go")
	y.edit("b.md: read y.go").wantRan("b.md")
	y.advance(Event{Disk: y.disk, Now: y.now, Git: true}).wantRan("a.md")
}

func TestAnUnknownChangeIsFoundWhereverItIs(t *testing.T) {
	y := newToy(t, "a.md: read ../outside.go", "b.md: document c.md", "g.md: git", "untouched.md:")
	origin := y.Result().Snapshot().Origin()
	origin.Format.Outdated = nil // or the whole root is loaded again
	y.Engine = NewEngine(y.source, y.Result().View().Site(), model.Load(origin, nil, nil), y.now)
	disk, _ := y.disk.edited([]string{"c.md: new"})
	y.advance(Event{Disk: disk, Now: y.now, Everything: true}).wantRan("a.md", "b.md", "c.md", "g.md")
}

func TestAnOutdatedFormatLoadsTheRootAgain(t *testing.T) {
	y := newToy(t, "a.md: lookup x", "sub/b.md: id x; all")
	y.edit("closed:").wantFindings("a.md:1 []")
	y.edit("rm closed").wantFindings("a.md:1 [sub/b.md]", "sub/b.md:2 2")
}

func TestTheClockRunsAUnitOnlyWhenItCrossesItsDeadline(t *testing.T) {
	y := newToy(t, "a.md: passed 2", "b.md: passed 5", "c.md:")
	wantDeadline := func(want time.Time) {
		t.Helper()
		if got := y.Engine.Deadline(); !got.Equal(want) {
			t.Errorf("at %v the deadline is %v, want %v", y.now, got, want)
		}
	}
	y.setClock(1).wantRan()
	wantDeadline(toyHour(2))
	y.setClock(2).wantRan("a.md").wantFindings("a.md:1 true", "b.md:1 false")
	wantDeadline(toyHour(5))
	y.setClock(9).wantRan("b.md")
	wantDeadline(time.Time{})
	y.setClock(3).wantRan("b.md").wantFindings("a.md:1 true", "b.md:1 false")
}

func TestTodayRunsAgainAtMidnight(t *testing.T) {
	y := newToy(t, "a.md: today")
	y.setClock(23).wantRan()
	y.setClock(24).wantFindings("a.md:1 2026-06-02")
}

func TestCyclesAreMadeMergedSplitAndBroken(t *testing.T) {
	y := newToy(t, "a.md: after b.md", "b.md:", "c.md: after d.md", "d.md: after c.md")
	const first, second = "a.md:1 a → b → a of 2", "c.md:1 c → d → c of 2"
	y.edit("b.md: after a.md").wantRan("b.md", "cycle").wantFindings(first, second)
	y.edit("b.md: after a.md; after c.md").wantFindings(first, second)
	y.edit("d.md: after c.md; after a.md").wantFindings("a.md:1 a → b → a of 4")
	y.edit("b.md: after a.md").wantFindings(first, second)
	y.edit("rm b.md").wantFindings(second)
	y.edit("c.md: moved down; after d.md").wantFindings("c.md:2 c → d → c of 2")
	y.edit("d.md: after d.md").wantFindings("d.md:1 d → d of 1")
	y.edit("d.md:").wantFindings()
}

func TestACycleThatANewMemberClosesTakesInAnUneditedOne(t *testing.T) {
	y := newToy(t, "b.md: after c.md", "c.md: after b.md; after a.md")
	y.edit("a.md: after b.md").wantFindings("a.md:1 a → b → c → a of 3")
}

func TestForeseeGivesWhatAnEventReachesAndLeavesTheEngineAsItWas(t *testing.T) {
	y := newToy(t, "a.md: after b.md", "b.md: after a.md", "c.md: lookup x", "d.md: today")
	was := toyState(y.Engine)
	before, after := y.Foresee(y.event("b.md: id x; read x.go; passed 1"))
	wantToyFindings(t, before, "a.md:1 a → b → a of 2", "c.md:1 []")
	wantToyFindings(t, after, "b.md:2  false", "b.md:3 false", "c.md:1 [b.md]")
	if is := toyState(y.Engine); is != was {
		t.Errorf("the engine is\n%s\nwant\n%s", is, was)
	}
}

func TestAForkAdvancesAlone(t *testing.T) {
	y := newToy(t, "a.md: after b.md", "b.md: after a.md", "c.md: lookup x")
	was := toyState(y.Engine)
	fork := y.Fork()
	fork.Advance(y.event("b.md: id x"))
	wantToyFindings(t, fork.Result().Findings(), "c.md:1 [b.md]")
	if is := toyState(y.Engine); is != was {
		t.Errorf("the engine is\n%s\nwant\n%s", is, was)
	}
}

func TestAResultOutlivesLaterEvents(t *testing.T) {
	y := newToy(t, "a.md: lookup x")
	earlier := y.Result()
	y.edit("b.md: id x; propose")
	wantToyFindings(t, earlier.Findings(), "a.md:1 []")
	if proposals := earlier.Proposals(); len(proposals) > 0 {
		t.Errorf("the earlier result gained %v", proposals)
	}
}

func TestAMemoIsComputedOnceAndEachAskerDependsOnWhatItRead(t *testing.T) {
	y := newToy(t, "a.md: memo document c.md", "b.md: memo document c.md", "c.md: old")
	y.edit("c.md: new").wantRan("a.md", "b.md", "c.md", "memo").wantFindings("a.md:1 new", "b.md:1 new")
	y.edit("d.md:").wantRan("d.md")

	y = newToy(t, "a.md: memo passed 1", "b.md: memo read x.go")
	y.setClock(1).wantRan("a.md", "memo")
	y.edit("x.go: code").wantFindings("a.md:1 true", "b.md:1 code true")
}
