package main

import (
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"brainwatch/model/store"
)

// reportTime is how long an interrupted command has to say what its write did.
const reportTime = time.Second

// runToTheEnd runs a command, and lets neither its end nor a signal cut a write in two.
// The dashboard takes the signals over, since it has a terminal to restore.
func runToTheEnd(command func() int) int {
	signals := make(chan os.Signal, 1)
	for _, stop := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(stop) {
			signal.Notify(signals, stop)
		}
	}
	ended := make(chan int, 1)
	go func() { ended <- command() }()
	select {
	case status := <-ended:
		store.Halt()
		return status
	case received := <-signals:
		if store.Halt() {
			awaitReport(ended)
		}
		return dieOf(received)
	}
}

func awaitReport(ended <-chan int) {
	select {
	case <-ended:
	case <-time.After(reportTime):
		fmt.Fprintln(os.Stderr, "brainwatch: stopped after a write had ended; `brainwatch history` shows what stands")
	}
}

// dieOf ends the process as the signal would have, so that a calling script stops too.
// Where a process cannot signal itself, it returns the status that shells use.
func dieOf(received os.Signal) int {
	signal.Reset(received)
	if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(received) == nil {
		time.Sleep(time.Second) // it arrives on another thread
	}
	number, _ := received.(syscall.Signal)
	return 128 + int(number)
}
