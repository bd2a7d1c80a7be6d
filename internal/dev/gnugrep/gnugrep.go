// Package gnugrep finds the GNU grep that tests compare with.
package gnugrep

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"
)

// Locale is the environment to run grep in.
const Locale = "LC_ALL=C.UTF-8"

// A Grep is an installed GNU grep. Versions differ in corners, mostly through the
// PCRE2 that they are linked with, so tests ask one what it does and not what it is.
type Grep struct{ Path string }

// Find returns the grep on the PATH. It skips the test unless that is GNU's, of
// version 3.8 or later, and knows the locale.
func Find(t *testing.T) Grep {
	t.Helper()
	var g Grep
	g.Path, _ = exec.LookPath("grep")
	version, _ := exec.Command(g.Path, "--version").Output()
	var major, minor int
	_, err := fmt.Sscanf(string(version), "grep (GNU grep) %d.%d", &major, &minor)
	if err != nil || major < 3 || major == 3 && minor < 8 {
		t.Skip("GNU grep 3.8 or later is not installed")
	}
	if !g.Selects("ш", "^.$") {
		t.Skip("GNU grep lacks the locale C.UTF-8")
	}
	return g
}

// Selects reports whether grep selects a line, which shows what it can do.
func (g Grep) Selects(line string, args ...string) bool {
	cmd := exec.Command(g.Path, args...)
	cmd.Env, cmd.Stdin = []string{Locale}, strings.NewReader(line+"\n")
	return cmd.Run() == nil
}
