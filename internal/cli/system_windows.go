package cli

import (
	"errors"
	"os"
	"syscall"

	"golang.org/x/sys/windows"
)

// enableEscapes reports whether a console takes escape sequences, and returns
// what undoes any change made for that. The code page needs no such care:
// package os writes to a console in UTF-16.
func enableEscapes(file *os.File, termType string) (restore func(), ok bool) {
	const escapes = windows.ENABLE_PROCESSED_OUTPUT | windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING
	console := windows.Handle(file.Fd())
	var mode uint32
	if termType == "dumb" || windows.GetConsoleMode(console, &mode) != nil || windows.SetConsoleMode(console, mode|escapes) != nil {
		return func() {}, false
	}
	return func() { _ = windows.SetConsoleMode(console, mode) }, true
}

// isClosedPipe reports whether a write failed because its reader has gone. The
// code depends on the kind of pipe, and on when the reader left.
func isClosedPipe(err error) bool {
	return errors.Is(err, windows.ERROR_NO_DATA) || errors.Is(err, windows.ERROR_BROKEN_PIPE) ||
		errors.Is(err, windows.ERROR_PIPE_NOT_CONNECTED) || errors.Is(err, syscall.EPIPE)
}

// dieBy ends the process as an unhandled Ctrl-C would, so that a shell sees the
// interruption.
func dieBy(os.Signal) { windows.ExitProcess(uint32(windows.STATUS_CONTROL_C_EXIT)) }

// surviveClosedPipe has nothing to do: here such a write only fails.
func surviveClosedPipe() {}
