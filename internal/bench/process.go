//go:build linux

package main

import (
	"bytes"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"time"
)

// A process is a program to measure, from its start to its exit.
type process struct {
	dir   tree
	args  []string // the program comes first
	stdin string
	// mayFind allows exit status 1, which stands for findings.
	mayFind bool
}

// A cost is what a process took.
type cost struct {
	wall, cpu  time.Duration
	peakMemory int64 // in bytes
}

func brainwatch(dir tree, commandLine string) process {
	return process{dir: dir, args: append([]string{absolute(*binary)}, strings.Fields(commandLine)...)}
}

// run rests first. A person or a hook starts brainwatch on a machine that was idle, and memory
// that the last run has only just freed is cheaper than theirs.
func (p process) run() cost {
	time.Sleep(*pause)
	var stderr bytes.Buffer
	command := exec.Command(p.args[0], p.args[1:]...)
	command.Dir = string(p.dir)
	command.Stdin, command.Stderr = strings.NewReader(p.stdin), &stderr
	began := time.Now()
	err := command.Run()
	wall := time.Since(began)
	state := command.ProcessState
	hasFound := p.mayFind && state.ExitCode() == 1
	if err != nil && !hasFound {
		must(fmt.Errorf("%s in %s: %w: %s", command, p.dir, err, &stderr))
	}
	return cost{wall, state.UserTime() + state.SystemTime(), state.SysUsage().(*syscall.Rusage).Maxrss * 1024}
}

// compare runs two processes in turns, and gives the median times and the highest peak of each.
func compare(rounds int, a, b process) (cost, cost) {
	var costsOfA, costsOfB []cost
	for range repeats(rounds) {
		costsOfA = append(costsOfA, a.run())
		costsOfB = append(costsOfB, b.run())
	}
	return summary(costsOfA), summary(costsOfB)
}

func summary(costs []cost) cost {
	var walls, cpus []time.Duration
	var peak int64
	for _, c := range costs {
		walls = append(walls, c.wall)
		cpus = append(cpus, c.cpu)
		peak = max(peak, c.peakMemory)
	}
	return cost{median(walls), median(cpus), peak}
}

func median(times []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)/2]
}
