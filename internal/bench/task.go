//go:build linux

package main

import (
	"fmt"
	"strings"
)

// tasks compares `task check` with what it cannot do without, and runs the task commands on ten times the ledger.
func tasks(all *corpora) {
	files := sized(3000)
	dir := all.written("task files", files, func(t tree, files int) { writeTask(t, files, 200) })
	check, once := brainwatch(dir, "task check"), brainwatch(dir, "--once")
	check.mayFind, once.mayFind = true, true
	checking, reporting := compare(7, check, once)
	_, status := compare(7, check, process{dir: dir, args: []string{"git", "status"}})
	work := fmt.Sprintf("`task check` among %d files, against `--once` and 3 times `git status`", files)
	atMost(1, ratio(checking.wall, reporting.wall+3*status.wall), work)

	events := sized(5000)
	withLedger := func(events int, commandLine string) process {
		dir := all.written("ledger", events, func(t tree, events int) { writeTask(t, 30, events) })
		p := brainwatch(dir, commandLine)
		p.stdin, p.mayFind = taskNote, true
		return p
	}
	for _, commandLine := range taskCommands {
		large, small := compare(3, withLedger(10*events, commandLine), withLedger(events, commandLine))
		work := fmt.Sprintf("CPU of `%s`, %d events against %d", commandLine, 10*events, events)
		atMost(12, ratio(large.cpu, small.cpu), work)
	}
}

// taskCommands leave the task active. Those that would end it, or find nothing to do the next time, only preview.
var taskCommands = []string{
	"task check",
	"task brief",
	"task log",
	"task search decision-7",
	"task log --rotate --dry-run",
	"task checkpoint Halfway",
	"task decide Batch --why Speed",
	"task ask Which?",
	"task answer 1 This --dry-run",
	"task evidence --covers tests --command make",
	"task handover --file -",
	"task finish --outcome partial --note - --dry-run",
}

const taskNote = "# Objective\nMove the orders.\n# Current State\nHalf are moved.\n# Next Action\nMove the rest.\n"

// writeTask commits a layer and some code, and starts a task after a ledger of earlier events.
// The task has made one commit, and has one file that is not committed.
func writeTask(t tree, files, events int) {
	commit := func() {
		t.git("", "add", ".")
		t.git("", "-c", "user.name=Team", "-c", "user.email="+person(0), "commit", "--message=Add the code")
	}
	for i := range files {
		t.write(fmt.Sprintf("src/part%d/file%d.go", i/50, i), "package part\n\nfunc step%d() {}\n", i)
	}
	t.git("", "init", "--initial-branch=main")
	brainwatch(t, "init layer").run()
	t.write(".ai/repo/policy.yaml", "version: 1\nprofiles:\n  default: routine\nledger:\n  retention_max_lines: 20\n")
	commit()
	const event = `{"ts":"%s","event":"decision.recorded","head":"%s","branch":"main","by":"brainwatch/1",` +
		`"task_id":"t-20250303090000-%04x","decision":"decision-%d"}` + "\n"
	t.write(".ai/local/state/ledger.jsonl", "%s", repeated(events, func(i int) string {
		return fmt.Sprintf(event, moment(i).Format("2006-01-02T15:04:05Z"), strings.Repeat("a", 40), i/20, i)
	}))
	brainwatch(t, "task start Orders --scope src/part0 --requires tests,commit").run()
	t.write("src/part0/committed.go", "package part\n")
	commit()
	t.write("src/part0/uncommitted.go", "package part\n")
}
