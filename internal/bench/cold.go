//go:build linux

package main

import "fmt"

// cold compares --once with only reading the files, and with the script that it replaces.
func cold(all *corpora) {
	size := sized(10_000)
	for _, kind := range kinds {
		dir := all.of(kind, size)
		once, reading := compare(7, brainwatch(dir, "--once"), process{dir: dir, args: []string{absolute(*reader)}})
		work := fmt.Sprintf("`--once`, a %s of %d", kind.name, size)
		atMost(2, ratio(once.wall, reading.wall), work+", against reading it")
		under(100, megabytes(once.peakMemory), "its peak memory")
		if kind.name == "brain" && *verifyTree != "" {
			script := process{dir: dir, args: []string{"python3", absolute(*verifyTree), "--brain", "project-brain"}}
			atLeast(60, ratio(script.run().wall, once.wall), "`verify-tree.py` against that run")
		}
	}
}

// scale runs --once on ten times the artifacts.
func scale(all *corpora) {
	size := sized(10_000)
	for _, kind := range kinds {
		largeDir, smallDir := all.of(kind, 10*size), all.of(kind, size)
		large, small := compare(3, brainwatch(largeDir, "--once"), brainwatch(smallDir, "--once"))
		work := fmt.Sprintf("CPU of `--once`, a %s of %d against %d", kind.name, 10*size, size)
		atMost(15, ratio(large.cpu, small.cpu), work)
		under(500, megabytes(large.peakMemory), "its peak memory")
	}
}
