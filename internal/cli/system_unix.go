//go:build unix

package cli

import (
	"errors"
	"os"
	"os/signal"
	"syscall"
)

// expandWildcards returns operands as they are: the shell has expanded them.
func expandWildcards(operands []string) []string { return operands }

// enableEscapes reports whether a terminal of the given type takes escape
// sequences, and returns what undoes any change made for that.
func enableEscapes(_ *os.File, termType string) (restore func(), ok bool) {
	return func() {}, termType != "" && termType != "dumb"
}

// isClosedPipe is seldom true, since SIGPIPE usually ends the process first.
func isClosedPipe(err error) bool { return errors.Is(err, syscall.EPIPE) }

// surviveClosedPipe makes a write to a closed pipe fail, rather than end the process.
func surviveClosedPipe() { signal.Ignore(syscall.SIGPIPE) }

// dieBy ends the process by sig, so that a shell sees the interruption.
func dieBy(sig os.Signal) {
	signal.Reset(sig)
	if self, err := os.FindProcess(os.Getpid()); err != nil || self.Signal(sig) != nil {
		os.Exit(exitTrouble)
	}
}
