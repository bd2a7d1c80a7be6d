//go:build unix

package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// askShell runs commands in a shell that has loaded its completions, in a
// directory with one file, and returns the words that it prints.
func askShell(t *testing.T, shell, option, commands string) string {
	t.Helper()
	if _, err := exec.LookPath(shell); err != nil {
		t.Skip(err)
	}
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "script"), []byte(own.completionText(shell)), 0o666); err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command(shell, option, "-c", commands)
	cmd.Dir, cmd.Env = dir, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "LC_ALL=C"}
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return strings.Join(strings.Fields(string(out)), " ")
}

func TestBashCompletes(t *testing.T) {
	for words, want := range map[string]string{
		"--overl":      "--overlap",
		"--algo k":     "kmp",
		"--algo = b":   "bmh",
		"--color =":    "auto always never",
		"--color a":    "",
		"-d r":         "read recurse",
		"-e --overl":   "",
		"-- --overl":   "",
		"needle --vim": "--vimgrep",
	} {
		got := askShell(t, "bash", "--norc", ". ./script; COMP_WORDS=(u16find "+words+
			`); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _u16find; echo "${COMPREPLY[*]}"`)
		if got != want {
			t.Errorf("%s gave %q, want %q", words, got, want)
		}
	}
}

func TestFishCompletes(t *testing.T) {
	for words, want := range map[string]string{
		"--overl":   "--overlap",
		"--algo k":  "kmp",
		"--color=n": "--color=never",
		"-f scr":    "script",
	} {
		if got := askShell(t, "fish", "--no-config", "source script; complete -C 'u16find "+words+"' | cut -f1"); got != want {
			t.Errorf("%s gave %q, want %q", words, got, want)
		}
	}
}

// Zsh completes only at a terminal, so this stops at what _arguments is given.
func TestZshRegistersCompletions(t *testing.T) {
	got := askShell(t, "zsh", "-f", `compdef() { $1 }; _arguments() { print -rl -- ${(M)@:#*--algo*} }; . ./script`)
	if !strings.HasPrefix(got, "*--algo=[") || !strings.HasSuffix(got, "]:name:(auto simd naive kmp bmh)") {
		t.Errorf("got %q", got)
	}
}
