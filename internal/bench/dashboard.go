//go:build linux

package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"time"

	"brainwatch/internal/terminal"
)

func dashboard() {
	for _, kind := range kinds {
		dir := corpus(kind, 10_000)
		session := value(terminal.Start(exec.Command(*binary, dir), 160, 45))
		must(session.Await("✓ clean"))
		time.Sleep(2 * time.Second)
		atMost("save to repaint in a pty, "+kind+" of 10,000", "", repaintTime(session, filepath.Join(dir, editedIn[kind])).Seconds()*1000, 50, " ms")
		if kind == "brain" {
			idle(session.Command.Process.Pid)
		}
		session.Close()
	}
}

func repaintTime(session *terminal.Session, path string) time.Duration {
	original := value(os.ReadFile(path))
	var times []time.Duration
	for i := range 21 {
		status := fmt.Sprintf("slip%d", i)
		began := time.Now()
		must(os.WriteFile(path, bytes.Replace(original, []byte("status: "), []byte("status: "+status), 1), 0o666))
		must(session.Await(status))
		times = append(times, time.Since(began))
		time.Sleep(500*time.Millisecond + time.Duration(i)*3*time.Millisecond) // out of step with the frames
	}
	must(os.WriteFile(path, original, 0o666))
	return median(times)
}

func idle(pid int) {
	const span = 20 * time.Second
	sample := func() (cpu time.Duration, read int) {
		for _, task := range value(filepath.Glob(fmt.Sprintf("/proc/%d/task/*/stat", pid))) {
			fields := bytes.Fields(value(os.ReadFile(task)))
			cpu += time.Duration(value(strconv.Atoi(string(fields[13])))+value(strconv.Atoi(string(fields[14])))) * 10 * time.Millisecond
		}
		counters := value(os.ReadFile(fmt.Sprintf("/proc/%d/io", pid)))
		return cpu, value(strconv.Atoi(string(regexp.MustCompile(`rchar: (\d+)`).FindSubmatch(counters)[1])))
	}
	time.Sleep(2 * time.Second)
	cpuBefore, readBefore := sample()
	time.Sleep(span)
	cpuAfter, readAfter := sample()
	atMost("idle for 20 s: share of a core", "", 100*float64(cpuAfter-cpuBefore)/float64(span), 1, "%")
	atMost("idle for 20 s: read from any file or pipe", "", float64(readAfter-readBefore), 0, " bytes")
}
