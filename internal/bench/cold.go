//go:build linux

package main

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
	"syscall"
)

// readAll is the baseline: a WalkDir that feeds a ReadFile on each processor.
func readAll(dir string) {
	paths := make(chan string, 1024)
	var readers sync.WaitGroup
	for range runtime.NumCPU() {
		readers.Go(func() {
			for path := range paths {
				value(os.ReadFile(path))
			}
		})
	}
	must(filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			paths <- path
		}
		return err
	}))
	close(paths)
	readers.Wait()
}

// running returns work that runs a whole process, and notes its peak memory in megabytes.
func running(peak *float64, dir, name string, args ...string) func() {
	return func() {
		command := exec.Command(name, args...)
		command.Dir = dir
		must(command.Run())
		if peak != nil {
			*peak = max(*peak, float64(command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)/1024)
		}
	}
}

func brainwatch(peak *float64, dir string, args ...string) func() {
	return running(peak, dir, value(filepath.Abs(*binary)), args...)
}

func cold() {
	for _, kind := range kinds {
		dir, peak := corpus(kind, 10_000), 0.0
		times := race(15, brainwatch(&peak, dir, "--once", dir), func() { readAll(dir) })
		measured, ratio := against(times[0], times[1])
		atMost("cold --once, "+kind+" of 10,000, against reading it", measured, ratio, 1.5, "×")
		atMost("its peak memory", "", peak, 100, " MB")
		if kind == "vault" {
			measured, ratio = against(race(5, brainwatch(nil, dir, "reconcile"))[0], times[1])
			atMost("the same with every proposal and its pre-flight", measured, ratio, 5, "×")
		} else if *script != "" {
			times = race(5, running(nil, dir, "python3", value(filepath.Abs(*script)), "--brain", "project-brain"), brainwatch(nil, dir, "--once", dir))
			measured, ratio = against(times[0], times[1])
			atLeastTimes("verify-tree.py against that cold run", measured, ratio, 80)
		}
	}
}

func scale() {
	for _, kind := range kinds {
		large, small, peak := corpus(kind, 100_000), corpus(kind, 10_000), 0.0
		times := race(5, brainwatch(&peak, large, "--once", large), brainwatch(nil, small, "--once", small))
		measured, ratio := against(times[0], times[1])
		atMost(kind+" of 100,000 against 10,000", measured, ratio, 11, "×")
		atMost("its peak memory", "", peak, 400, " MB")
	}
}

func plan() {
	times := race(7, brainwatch(nil, corpus("plan", 10_000), "plan", "status"), brainwatch(nil, corpus("plan", 1000), "plan", "status"))
	measured, ratio := against(times[0], times[1])
	atMost("plan status, 10,000 issues against 1,000", measured, ratio, 12, "×")
}

func rebuild() {
	dir := corpus("brain", 5000)
	once := brainwatch(nil, dir, "--once", dir, "--rebuild-index")
	took := race(5, func() {
		_ = os.Remove(filepath.Join(dir, "project-brain", "thread-index.md"))
		once()
	})[0]
	atMost("--rebuild-index, 1,000 threads among 5,000 artifacts", "", took.Seconds()*1000, 1000, " ms")
}

func contracts() {
	if *invar == "" {
		return
	}
	const checker = ".claude/skills/invariants/scripts/check_invariants.mjs"
	dir := value(filepath.Abs(*invar))
	times := race(9, brainwatch(nil, dir, "--once"), running(nil, dir, "node", checker, "--all"), running(nil, dir, "node", checker, "--refs"))
	measured, ratio := against(times[1]+times[2], times[0])
	atLeastTimes("invar: its checker's two passes against a cold --once", measured, ratio, 5)
	measured, ratio = against(times[0], editTime(dir, annotatedFile(dir), 100))
	atLeastTimes("invar: a cold --once against one edited source file", measured, ratio, 50)
}
