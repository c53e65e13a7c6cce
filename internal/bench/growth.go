//go:build linux

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// growth runs each shape's command on ten times the input.
func growth() {
	for _, shape := range shapes {
		measured, ratio := against(shape.cpuTime(10*shape.size), shape.cpuTime(shape.size))
		work := fmt.Sprintf("CPU of `%s`, %d %s against %d", shape.command, 10*shape.size, shape.name, shape.size)
		atMost(work, measured, ratio, 15, "×")
	}
}

func (s shape) cpuTime(size int) time.Duration {
	dir := value(os.MkdirTemp("", "shape-"))
	defer func() { must(os.RemoveAll(dir)) }()
	s.write(tree(dir), size)
	times := make([]time.Duration, 3)
	for i := range times {
		command := exec.Command(value(filepath.Abs(*binary)), strings.Fields(s.command)...)
		command.Dir = dir
		command.Env = append(os.Environ(), "BRAINWATCH_NOW=2027-12-01T00:00:00Z") // when every thread is idle
		output, err := command.CombinedOutput()
		if status := command.ProcessState.ExitCode(); status != 0 && status != 1 { // 1 is for findings
			must(fmt.Errorf("%s: %w: %s", s.command, err, output))
		}
		times[i] = command.ProcessState.UserTime() + command.ProcessState.SystemTime()
	}
	return median(times)
}
