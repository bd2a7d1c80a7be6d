// Package pre renders a file with a program of the user's choice. What that prints may
// be in any encoding, or an archive, so it is read like a pipe, and offsets count in it.
package pre

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"time"
)

const (
	// maxComplaint is how much of the end of a command's standard error is kept
	// for the message if it fails. The last words usually give the cause.
	maxComplaint = 512
	// complaintPatience is how long the children of a command that has ended
	// may keep its standard error open.
	complaintPatience = time.Second
)

// A command is a running program, read as its standard output.
type command struct {
	name      string
	process   *exec.Cmd
	stdout    *os.File
	complaint tail
	wait      func() error
	ended     chan struct{}
}

// Start runs a program with a file's path as its argument and the file's content as
// its standard input, and returns its output.
func Start(name, path string, content *os.File) (io.ReadCloser, error) {
	c := &command{name: name, ended: make(chan struct{})}
	c.wait = sync.OnceValue(c.outcome)
	if err := c.start(path, content); err != nil {
		return nil, fmt.Errorf("cannot run %s: %w", name, err)
	}
	return c, nil
}

func (c *command) start(path string, content *os.File) error {
	if strings.HasPrefix(path, "-") { // it must not pass for an option
		path = "." + string(filepath.Separator) + path
	}
	c.process = exec.Command(c.name, path) //nolint:gosec,noctx // the user's own choice, which Close ends
	if err := prepare(c.process); err != nil {
		return err
	}
	stdout, childsEnd, err := os.Pipe()
	if err != nil {
		return err
	}
	c.process.Stdin, c.process.Stdout, c.process.Stderr = content, childsEnd, &c.complaint
	c.process.WaitDelay = complaintPatience
	err = running.start(c)
	_ = childsEnd.Close() // nothing was written through it
	if err != nil {
		_ = stdout.Close()
		return c.explain(err)
	}
	c.stdout = stdout
	return nil
}

// explain returns the cause of a failure to start, with a hint at the usual mistakes.
func (c *command) explain(err error) error {
	if inner := errors.Unwrap(err); inner != nil {
		err = inner // the wrapper only repeats the name
	}
	if !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, exec.ErrNotFound) {
		return err
	}
	if _, missing := exec.LookPath(c.name); missing == nil {
		return errors.New("the interpreter on its #! line is missing, or the line ends in CR LF")
	}
	if strings.Contains(c.name, " ") {
		return fmt.Errorf("%w; a command with arguments needs a script", err)
	}
	return err
}

// Read reads the output. If the command fails, that is the error at its end.
func (c *command) Read(p []byte) (int, error) {
	n, err := c.stdout.Read(p)
	if errors.Is(err, io.EOF) {
		err = c.wait()
	}
	return n, err
}

// outcome waits for the command, and returns io.EOF if it succeeded.
func (c *command) outcome() error {
	err := c.process.Wait()
	close(c.ended)
	running.remove(c)
	if err == nil || errors.Is(err, exec.ErrWaitDelay) {
		return io.EOF
	}
	if words := bytes.Fields(c.complaint); len(words) > 0 {
		return fmt.Errorf("%s failed (%w): %s", c.name, err, bytes.Join(words, []byte(" ")))
	}
	return fmt.Errorf("%s failed (%w)", c.name, err)
}

// Close ends the command if it is still running, since its answer is not wanted.
func (c *command) Close() error {
	err := c.stdout.Close()
	c.signal(syscall.SIGKILL)
	go c.wait() //nolint:errcheck // only to collect the process
	return err
}

// A tail keeps the last maxComplaint bytes written to it.
type tail []byte

func (t *tail) Write(p []byte) (int, error) {
	*t = append(*t, p...)
	*t = (*t)[max(len(*t)-maxComplaint, 0):]
	return len(p), nil
}
