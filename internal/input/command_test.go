package input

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
func preprocessed(t *testing.T, role, name string) (*File, io.Reader) {
	if testing.Short() {
		t.Skip("starts a program, which an emulator cannot")
	}
	self, err := os.Executable()
	check(t, err)
	t.Setenv(roleVariable, role)
	t.Chdir(t.TempDir())
	check(t, os.WriteFile(name, []byte("content"), 0o666))
	f := new(File)
	check(t, f.Open(name))
	t.Cleanup(f.Close)
	check(t, f.Preprocess(self))
	data, _, err := f.Load(nil, Plan{Mapping: MapAlways})
	check(t, err)
	return f, data.Reader
}

func TestCommandGetsPathAndContent(t *testing.T) {
	for name, argument := range map[string]string{"a $(b); c&d": "a $(b); c&d", "-rf": "." + string(os.PathSeparator) + "-rf"} {
		f, output := preprocessed(t, "echo", name)
		got, err := io.ReadAll(output)
		if want := fmt.Sprintf("[%q] content <nil>", argument); string(got) != want || err != nil || f.Size() != -1 || f.Shrank() {
			t.Errorf("got %s and %v, want %s", got, err, want)
		}
	}
}

func TestCommandFailsAfterItsOutput(t *testing.T) {
	_, output := preprocessed(t, "fail", "a")
	got, err := io.ReadAll(output)
	message := fmt.Sprint(err)
	if string(got) != "so far" || !strings.Contains(message, "failed (exit status 3): ") ||
		!strings.HasSuffix(message, "chatter no such password") || len(message) > 2*maxComplaint {
		t.Errorf("got %q and %v", got, err)
	}
}

func TestCloseEndsTheCommand(t *testing.T) {
	f, output := preprocessed(t, "endless", "a")
	_, err := io.CopyN(io.Discard, output, 100)
	check(t, err)
	running := f.command
	f.Close()
	if err := running.wait(); !strings.Contains(err.Error(), "failed") {
		t.Errorf("it ended with %v", err)
	}
}

func TestNamesThatBatchFilesCannotTake(t *testing.T) {
	for _, c := range []struct {
		program, argument string
		breaks            bool
	}{
		{`C:\bin\text.CMD`, "R&D.pdf", true}, {"text.bat. ", "100%.pdf", true}, {"text.bat", "a,b.pdf", true},
		{"text.bat", "Smith, J (2).pdf", false}, {"text.exe", "R&D.pdf", false},
	} {
		if breaksBatchFile(c.program, c.argument) != c.breaks {
			t.Errorf("%+v", c)
		}
	}
}
