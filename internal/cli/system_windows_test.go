package cli

import (
	"context"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// runOnWindows runs the program in an empty environment.
func runOnWindows(stdin *os.File, stdout io.Writer, args ...string) (status int, stderr string) {
	var messages strings.Builder
	status = Run(Process{
		Args: append([]string{`C:\bin\U16FIND.EXE`}, args...), Stdin: stdin, Stdout: stdout, Stderr: &messages,
		LookupEnv: func(string) (string, bool) { return "", false },
	})
	return status, messages.String()
}

func TestWindowsOperands(t *testing.T) {
	long := strings.Repeat(strings.Repeat("d", 60)+`\`, 6)
	enterWindowsTree(t, "a.log", "b.log", `dir\c.log`, long+"deep.log")
	for _, c := range []struct {
		args           []string
		stdout, stderr string
		status         int
	}{
		{[]string{"needle", "*.log"}, "a.log:needle\nb.log:needle\n", "", exitFound},
		{[]string{"*.log", "a.log"}, "", "", exitNone},
		{[]string{"--mmap", "needle", "a.log"}, "needle\n", "", exitFound},
		{[]string{"needle", "*.txt"}, "", "u16find: *.txt: No such file or directory\n", exitTrouble},
		{[]string{"needle", `no\a.log`}, "", "u16find: no\\a.log: No such file or directory\n", exitTrouble},
		{[]string{"-c", "needle", "dir"}, "0\n", "u16find: dir: Is a directory; add -r to search it\n", exitTrouble},
		{[]string{"-c", "needle", "NUL"}, "0\n", "", exitNone},
		{[]string{"-l", "needle", long + "*.log"}, long + "deep.log\n", "", exitFound},
		{[]string{"-rl", "needle", long[:60]}, long + "deep.log\n", "", exitFound},
	} {
		var stdout strings.Builder
		status, stderr := runOnWindows(nil, &stdout, c.args...)
		if status != c.status || stdout.String() != c.stdout || stderr != c.stderr {
			t.Errorf("%q gave %d, %q, %q; want %d, %q, %q", c.args, status, &stdout, stderr, c.status, c.stdout, c.stderr)
		}
	}
}

// mustOpenOnWindows opens a file or a device until the test ends.
func mustOpenOnWindows(t *testing.T, name string) *os.File {
	t.Helper()
	file, err := os.OpenFile(name, os.O_RDWR, 0)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = file.Close() })
	return file
}

func TestWindowsStdinPosition(t *testing.T) {
	enterWindowsTree(t, "in")
	stdin := mustOpenOnWindows(t, "in")
	if _, err := stdin.WriteAt([]byte("x0\nx1\nx2\nx3\n"), 0); err != nil {
		t.Fatal(err)
	}
	if _, err := stdin.Seek(3, io.SeekStart); err != nil {
		t.Fatal(err)
	}
	for _, step := range [][2]string{{"-m1", "x1\n"}, {"--mmap", "x2\nx3\n"}, {"-c", "0\n"}} {
		var stdout strings.Builder
		if _, stderr := runOnWindows(stdin, &stdout, step[0], "x"); stdout.String() != step[1] || stderr != "" {
			t.Errorf("%s gave %q, %q; want %q", step[0], &stdout, stderr, step[1])
		}
	}
}

func TestWindowsInputIsOutput(t *testing.T) {
	enterWindowsTree(t, "a.log")
	if _, stderr := runOnWindows(nil, mustOpenOnWindows(t, "a.log"), "needle", "A.LOG"); !strings.Contains(stderr, "also the output") {
		t.Errorf("got %q", stderr)
	}
}

func TestWindowsClosedPipe(t *testing.T) {
	enterWindowsTree(t, "a.log")
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = writer.Close() }()
	if err := reader.Close(); err != nil {
		t.Fatal(err)
	}
	if status, stderr := runOnWindows(nil, writer, "needle", "a.log"); status != exitTrouble || stderr != "" {
		t.Errorf("got %d, %q; want a silent %d", status, stderr, exitTrouble)
	}
}

// inOwnConsole runs body in a process with a hidden console of its own, so that
// the user's is left alone, and expects that process to end with the given status.
func inOwnConsole(t *testing.T, want uint32, body func(console *os.File)) {
	const marker = "U16FIND_TEST_OWN_CONSOLE"
	if os.Getenv(marker) != "" {
		body(mustOpenOnWindows(t, "CONOUT$"))
		return
	}
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, self, "-test.run=^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), marker+"=1")
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
	if out, err := cmd.CombinedOutput(); uint32(cmd.ProcessState.ExitCode()) != want {
		t.Errorf("got %v, want status %#x\n%s", err, want, out)
	}
}

// consoleText returns the first rows of a console. The pointers are converted in
// the call itself, which keeps their targets in place until it returns.
func consoleText(console *os.File) string {
	var cells [400]uint16
	var n uint32
	read := windows.NewLazySystemDLL("kernel32.dll").NewProc("ReadConsoleOutputCharacterW")
	_, _, _ = read.Call(console.Fd(), uintptr(unsafe.Pointer(&cells)), uintptr(len(cells)), 0, uintptr(unsafe.Pointer(&n)))
	return windows.UTF16ToString(cells[:n])
}

func consoleMode(t *testing.T, console *os.File) (mode uint32) {
	t.Helper()
	if err := windows.GetConsoleMode(windows.Handle(console.Fd()), &mode); err != nil {
		t.Fatal(err)
	}
	return mode
}

func TestWindowsConsole(t *testing.T) {
	inOwnConsole(t, 0, func(console *os.File) {
		enterWindowsTree(t, "журнал.log")
		before := consoleMode(t, console)
		restore, ok := enableEscapes(console, "")
		if !ok || consoleMode(t, console)&windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING == 0 {
			t.Error("escape sequences were not enabled")
		}
		restore()
		if status, stderr := runOnWindows(nil, console, "-H", "needle", "*.log"); status != exitFound {
			t.Errorf("got %d, %q", status, stderr)
		}
		if text := consoleText(console); !strings.Contains(text, "журнал.log") {
			t.Errorf("the console shows %q", text)
		}
		if after := consoleMode(t, console); after != before {
			t.Errorf("the mode went from %#x to %#x", before, after)
		}
	})
}

func TestWindowsInterrupt(t *testing.T) {
	inOwnConsole(t, uint32(windows.STATUS_CONTROL_C_EXIT), func(console *os.File) {
		stdin, feed, err := os.Pipe()
		if err != nil {
			t.Fatal(err)
		}
		go runOnWindows(stdin, console, "needle")
		if _, err := feed.WriteString("needle\n"); err != nil {
			t.Fatal(err)
		}
		for !strings.Contains(consoleText(console), "needle") {
			time.Sleep(10 * time.Millisecond)
		}
		// A parent may have turned Ctrl-C off for its children.
		_, _, _ = windows.NewLazySystemDLL("kernel32.dll").NewProc("SetConsoleCtrlHandler").Call(0, 0)
		if err := windows.GenerateConsoleCtrlEvent(windows.CTRL_C_EVENT, 0); err != nil {
			t.Fatal(err)
		}
		time.Sleep(time.Minute)
		t.Error("still running", feed.Close())
	})
}
