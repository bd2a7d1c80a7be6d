//go:build unix

package pre

import (
	"os"
	"os/exec"
	"sync"
	"syscall"
)

// hasTerminal reports whether the process has a controlling terminal.
var hasTerminal = sync.OnceValue(func() bool {
	terminal, err := os.Open("/dev/tty")
	return err == nil && terminal.Close() == nil
})

// prepare gives a command a process group, so that a signal also reaches what a script starts.
// On a terminal it stays in ours, where Ctrl-C and Ctrl-Z do that and it can ask for a password.
func prepare(process *exec.Cmd) error {
	process.SysProcAttr = &syscall.SysProcAttr{Setpgid: !hasTerminal()}
	return nil
}

func send(process *exec.Cmd, sig syscall.Signal) error {
	if process.SysProcAttr.Setpgid {
		return syscall.Kill(-process.Process.Pid, sig)
	}
	return process.Process.Signal(sig)
}
