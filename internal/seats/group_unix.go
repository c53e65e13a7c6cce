//go:build unix

package seats

import (
	"crypto/rand"
	"io"
	"os/exec"
	"syscall"
)

// The guard leads a seat's process group, and ends it on a line from the run. If its input closes instead, the run
// has died, by whatever signal, and the group first gets a moment to drop its locks. Where there is a /proc, a child
// that has left the group is known by the variable $1, which only this try's processes inherit.
const guardScript = `trap '' HUP INT QUIT TERM TTIN TTOU
echo
read -r line || { kill -s TERM 0; sleep 0.2; }
for file in $(grep -lsF "$1" /proc/[0-9]*/environ); do
	file=${file#/proc/}
	kill -s KILL "${file%/environ}"
done
kill -s KILL 0`

// startGroup starts a command so that it and its children end with the call of end, or with this process.
func startGroup(command *exec.Cmd) (end func(), err error) {
	mark := "BRAINWATCH_TRY_" + rand.Text() + "=1"
	guard := exec.Command("sh", "-c", guardScript, "brainwatch-guard", mark)
	guard.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	orders, err := guard.StdinPipe()
	if err != nil {
		return nil, err
	}
	ready, err := guard.StdoutPipe()
	if err == nil {
		err = guard.Start()
	}
	if err != nil {
		return nil, err
	}
	group := guard.Process.Pid
	end = func() {
		_ = syscall.Kill(group, syscall.SIGCONT) // a seat may have stopped its group
		if _, err := io.WriteString(orders, "\n"); err != nil {
			_ = syscall.Kill(-group, syscall.SIGKILL) // or killed the guard
		}
		_ = guard.Wait() // it ends by its own signal
	}
	command.Env = append(command.Environ(), mark)
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: group}
	command.Cancel = func() error { return syscall.Kill(-group, syscall.SIGTERM) }
	_, err = ready.Read(make([]byte, 1))
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		end()
		return nil, err
	}
	return end, nil
}
