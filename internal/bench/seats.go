//go:build linux

package main

import "fmt"

// sleepingSeat finds nothing, after a second.
const sleepingSeat = `sleep 1
case $BRAINWATCH_STAGE in
quality | cold-alternatives) more= ;;
inverse-spec) more=', "authorizations": ["All of it."]' ;;
project-rules) more=', "filesRead": ["app.go"]' ;;
*) more=', "verdicts": [{"criterion": 1, "verdict": "PASS", "receipts": ["app.go:1"]}]' ;;
esac
echo '{"by": "a script", "report": "Read.", "snapshotSha": "done", "findings": []'"$more}"
`

// seats compares a round of the eight seats with one on its own. No command fills verify, so the run ends there.
func seats(all *corpora) {
	var together, alone []cost
	for round := range repeats(5) {
		dir := all.written("review", round, func(t tree, _ int) { writeReview(t) })
		run := brainwatch(dir, "review run u")
		run.mayFind = true
		for _, seat := range []string{
			"correctness", "cleanliness", "spec-compliance", "duplicates",
			"quality", "inverse-spec", "project-rules", "cold-alternatives",
		} {
			run.args = append(run.args, "--seat", fmt.Sprintf("%s=%s", seat, sleepingSeat))
		}
		together = append(together, run.run())
		alone = append(alone, process{dir: dir, args: []string{"sh", "-c", sleepingSeat}}.run())
		// This is refused unless every seat is in.
		verify := brainwatch(dir, "review record u verify")
		verify.stdin = `{"by": "a script", "report": "Read.", "snapshotSha": "done", "decisions": []}`
		verify.run()
	}
	const work = "`review run` with eight seats that each sleep a second, against one seat"
	atMost(1.5, ratio(summary(together).wall, summary(alone).wall), work)
}

// writeReview starts a unit, and records its implementation.
func writeReview(t tree) {
	commit := func(tag, code string) {
		t.write("app.go", "%s\n", code)
		t.git("", "add", "app.go")
		t.git("", "-c", "user.name=Team", "-c", "user.email="+person(0), "commit", "--message=Write the code")
		t.git("", "tag", tag)
	}
	t.write("app.go", "\n")
	t.git("", "init", "--initial-branch=main")
	commit("start", "package draft")
	brainwatch(t, "review start u --criterion Works").run()
	commit("done", "package app")
	record := brainwatch(t, "review record u implement")
	record.stdin = `{"by": "a script", "report": "Written.", "startSha": "start", "snapshotSha": "done",
		"clean": true, "proofPassed": true, "proof": "ok"}`
	record.run()
}
