//go:build linux

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"brainwatch/checks/workspace"
)

// editedIn names an artifact with few dependants, which a corpus of any size has.
var editedIn = map[string]string{"brain": "project-brain/threads/thread-5/thread.md", "vault": "vault/decisions/decision-6.md"}

// editing saves a file again and again under a watched workspace, and restores it. Each state goes to seen.
func editing(dir, file string, saves int, seen func(*workspace.State)) {
	path := filepath.Join(dir, file)
	original := value(os.ReadFile(path))
	defer func() { must(os.WriteFile(path, original, 0o666)) }()
	w := value(workspace.Watch(workspace.Options{Dir: dir, Workspace: dir}, false))
	defer w.Close()
	w.Settle()
	for i := range saves {
		must(os.WriteFile(path, fmt.Appendf(slices.Clone(original), "\n%d\n", i), 0o666))
		seen(w.Sync())
	}
}

// editTime is the median time from the workspace's hearing of a save to its new state.
func editTime(dir, file string, saves int) time.Duration {
	var times []time.Duration
	editing(dir, file, saves, func(state *workspace.State) { times = append(times, state.Took) })
	return median(times)
}

func annotatedFile(dir string) string {
	files := value(exec.Command("git", "-C", dir, "grep", "-l", "invariants.md)", "--", "src/*.ts").Output())
	return strings.Fields(string(files))[0]
}

func edits() {
	for _, kind := range kinds {
		times := map[int]time.Duration{}
		for _, size := range []int{1000, 10_000, 100_000} {
			times[size] = editTime(corpus(kind, size), editedIn[kind], 1000)
		}
		dir := corpus(kind, 10_000)
		measured, ratio := against(race(3, brainwatch(nil, dir, "--once", dir))[0], times[10_000])
		atLeastTimes(kind+" of 10,000: a cold run against one edit", measured, ratio, 100)
		measured, ratio = against(times[100_000], times[1000])
		atMost("one edit, "+kind+" of 100,000 against 1,000", measured, ratio, 2, "×")
	}
	var heaps []float64
	saves := 0
	editing(corpus("brain", 10_000), editedIn["brain"], 100_000, func(*workspace.State) {
		if saves++; saves == 1000 || saves == 100_000 {
			var memory runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&memory)
			heaps = append(heaps, float64(memory.HeapAlloc)/(1<<20))
		}
	})
	atMost("live heap after 100,000 edits against 1,000", fmt.Sprintf("%.1f MB against %.1f MB", heaps[1], heaps[0]), heaps[1]/heaps[0], 1.1, "×")
}
