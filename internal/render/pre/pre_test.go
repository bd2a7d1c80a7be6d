package pre

import (
	"fmt"
	"io"
	"os"
	"strings"
	"testing"
)

// roleVariable makes the test binary play a command instead of testing.
const roleVariable = "U16FIND_TEST_ROLE"

func TestMain(m *testing.M) {
	switch os.Getenv(roleVariable) {
	case "":
		os.Exit(m.Run())
	case "echo":
		content, err := io.ReadAll(os.Stdin)
		fmt.Printf("%q %s %v", os.Args[1:], content, err)
	case "fail":
		fmt.Print("so far")
		fmt.Fprint(os.Stderr, strings.Repeat("chatter\n", 100_000), "no such\r\npassword\n")
		os.Exit(3)
	case "endless":
		for {
			fmt.Println("more")
		}
	}
}

// preprocessed opens a file of the given name, which holds "content", through
// the test binary in a role.
func preprocessed(t *testing.T, role, name string) io.ReadCloser {
	if testing.Short() {
		t.Skip("starts a program, which an emulator cannot")
	}
	self, err := os.Executable()
	check(t, err)
	t.Setenv(roleVariable, role)
	t.Chdir(t.TempDir())
	check(t, os.WriteFile(name, []byte("content"), 0o666))
	f, err := os.Open(name)
	check(t, err)
	t.Cleanup(func() { _ = f.Close() })
	output, err := Start(self, name, f)
	check(t, err)
	t.Cleanup(func() { _ = output.Close() })
	return output
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestCommandGetsPathAndContent(t *testing.T) {
	for name, argument := range map[string]string{"a $(b); c&d": "a $(b); c&d", "-rf": "." + string(os.PathSeparator) + "-rf"} {
		output := preprocessed(t, "echo", name)
		got, err := io.ReadAll(output)
		if want := fmt.Sprintf("[%q] content <nil>", argument); string(got) != want || err != nil {
			t.Errorf("got %s and %v, want %s", got, err, want)
		}
	}
}

func TestCommandFailsAfterItsOutput(t *testing.T) {
	output := preprocessed(t, "fail", "a")
	got, err := io.ReadAll(output)
	message := fmt.Sprint(err)
	if string(got) != "so far" || !strings.Contains(message, "failed (exit status 3): ") ||
		!strings.HasSuffix(message, "chatter no such password") || len(message) > 2*maxComplaint {
		t.Errorf("got %q and %v", got, err)
	}
}

func TestCloseEndsTheCommand(t *testing.T) {
	output := preprocessed(t, "endless", "a")
	_, err := io.CopyN(io.Discard, output, 100)
	check(t, err)
	running, _ := output.(*command)
	check(t, output.Close())
	if err := running.wait(); !strings.Contains(err.Error(), "failed") {
		t.Errorf("it ended with %v", err)
	}
}
