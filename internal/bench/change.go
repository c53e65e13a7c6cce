//go:build linux

package main

import (
	"fmt"
)

// change compares the commands that judge an uncommitted edit with --once in the same repository.
func change(all *corpora) {
	size := sized(1000)
	dir := all.written("edited code", size, writeEditedCode)
	once := brainwatch(dir, "--once")
	once.mayFind = true
	for _, name := range []string{"hook", "changes"} {
		judge := brainwatch(dir, name)
		judge.stdin, judge.mayFind = editMessage, true
		judging, checking := compare(7, judge, once)
		work := fmt.Sprintf("`%s` after one edit among %d annotated files, against `--once`", name, size)
		atMost(2.5, ratio(judging.wall, checking.wall), work)
		atMost(2.5, ratio(judging.cpu, checking.cpu), "their CPU")
		under(300, megabytes(judging.peakMemory), "its peak memory")
	}
}

const (
	editedCode  = "src/part0/file0.go"
	editMessage = `{"hook_event_name": "PostToolUse", "tool_name": "Edit", "tool_input": {"file_path": "` +
		editedCode + `"}}`
)

// writeEditedCode commits a brain, a contract with a record for every three files, and code that cites it.
// Then it changes one file below its annotation, and adds a mistyped one.
func writeEditedCode(t tree, files int) {
	const filler = "\n// Step %d reads the order, checks it and hands it on.\nfunc step%[1]d() error { return nil }\n"
	records := files / 3
	writeBrain(t, files/5)
	brainwatch(t, "--once --rebuild-index").run()
	t.contract(records)
	body := repeated(100, func(i int) string { return fmt.Sprintf(filler, i) })
	code := func(i int, more string) string {
		return "// " + annotation("Keep "+unlikeName(i%records)) + "\n" + more + body
	}
	for i := range files {
		t.write(fmt.Sprintf("src/part%d/file%d.go", i/50, i), "%s", code(i, ""))
	}
	t.git("", "init", "--initial-branch=main")
	t.git("", "add", ".")
	t.git("", "-c", "user.name=Team", "-c", "user.email="+person(0), "commit", "--message=Add the code")
	t.write(editedCode, "%s// %s\n", code(0, "func added() {}\n"), annotation("Keep "+mistyped(unlikeName(1))))
}
