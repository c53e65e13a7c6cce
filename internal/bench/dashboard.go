//go:build linux

package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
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
			idle(session.Command.Process.Pid, dir)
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

func idle(pid int, dir string) {
	const span, tick = 30 * time.Second, 10 * time.Millisecond
	cpu := func() time.Duration {
		fields := bytes.Fields(value(os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))))
		return time.Duration(value(strconv.Atoi(string(fields[13])))+value(strconv.Atoi(string(fields[14])))) * tick
	}
	opens := value(syscall.InotifyInit1(syscall.IN_NONBLOCK))
	defer func() { _ = syscall.Close(opens) }()
	must(filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_, err = syscall.InotifyAddWatch(opens, path, syscall.IN_OPEN)
		}
		return err
	}))
	drain := func() (total int) {
		for buffer := make([]byte, 1<<16); ; {
			n, _ := syscall.Read(opens, buffer)
			if n <= 0 {
				return total
			}
			total += n
		}
	}
	time.Sleep(2 * time.Second)
	drain()
	before := cpu()
	time.Sleep(span)
	atMost("idle for 30 s: share of a core", "", 100*float64(cpu()-before)/float64(span), 1, "%")
	atMost("idle for 30 s: files or directories opened", "", float64(drain()/syscall.SizeofInotifyEvent), 0, "")
}
