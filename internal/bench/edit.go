//go:build linux

package main

import (
	"fmt"
	"os"
	"time"

	"brainwatch/checks/workspace"
)

// edit compares the cost of one save in a large workspace and in a small one.
func edit(all *corpora) {
	largeSize, smallSize := sized(100_000), sized(1000)
	for _, kind := range kinds {
		large := editTime(all.of(kind, largeSize), kind.edited)
		small := editTime(all.of(kind, smallSize), kind.edited)
		atMost(2, ratio(large, small), fmt.Sprintf("one edit, a %s of %d against %d", kind.name, largeSize, smallSize))
	}
}

// editTime is the median time from a workspace's hearing of a save to its new state.
// That is far shorter than a frame, so it is taken inside this process.
func editTime(dir tree, file string) time.Duration {
	path := dir.abs(file)
	original := value(os.ReadFile(path))
	defer func() { must(os.WriteFile(path, original, 0o666)) }()
	w := value(workspace.Watch(workspace.Options{Dir: string(dir), Workspace: string(dir)}, false))
	defer w.Close()
	w.Settle()
	var times []time.Duration
	for i := range repeats(200) {
		must(os.WriteFile(path, fmt.Appendf(nil, "%s\n%d\n", original, i), 0o666))
		times = append(times, w.Sync().Took)
	}
	return median(times)
}
