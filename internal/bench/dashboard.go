//go:build linux

package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"time"

	"brainwatch/internal/terminal"
)

// The keys that show a pane.
const (
	findingsKey = "1"
	indexKey    = "2"
)

// dashboard times a save until its text is on an emulated screen.
func dashboard(all *corpora) {
	size := sized(10_000)
	for _, kind := range kinds {
		work := fmt.Sprintf("from a save to its frame, a %s of %d", kind.name, size)
		under(50, milliseconds(repaintTime(all.of(kind, size), findingsKey, kind.edited, "status: ")), work)
	}
	brain := kinds[0]
	inIndex := repaintTime(all.of(brain, size), indexKey, brain.edited, "status: ")
	under(50, milliseconds(inIndex), "the same for that brain, while the pane in sight lists all of it")
	repository := all.written("instructions", size, writeInstructions)
	work := fmt.Sprintf("from a save to its frame, an `AGENTS.md` among %d files and %d commits", size, size/10)
	under(50, milliseconds(repaintTime(repository, findingsKey, "AGENTS.md", "[the guide](")), work)
}

// repaintTime saves a file with a typo after the first occurrence of a text.
func repaintTime(dir tree, paneKey, file, before string) time.Duration {
	session := value(terminal.Start(exec.Command(absolute(*binary), string(dir)), 160, 45))
	defer session.Close()
	must(session.Await("✓ clean"))
	session.Type(paneKey)
	time.Sleep(2 * *pause) // the watcher starts after the first frame

	path := dir.abs(file)
	original := value(os.ReadFile(path))
	defer func() { must(os.WriteFile(path, original, 0o666)) }()
	var times []time.Duration
	for i := range repeats(11) {
		time.Sleep(*pause + time.Duration(i)*7*time.Millisecond) // out of step with the frames
		typo := fmt.Sprintf("typo%d", i)
		edited := bytes.Replace(original, []byte(before), []byte(before+typo), 1)
		began := time.Now()
		must(os.WriteFile(path, edited, 0o666))
		must(session.Await(typo))
		times = append(times, time.Since(began))
	}
	return median(times)
}
