package manual

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
)

const root = "../../.."

func pages(t *testing.T) map[string]string {
	t.Helper()
	paths, err := filepath.Glob(root + "/docs/*.md")
	if err != nil {
		t.Fatal(err)
	}
	texts := map[string]string{}
	for _, path := range append(paths, root+"/README.md") {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts[path] = string(text)
	}
	return texts
}

// In a block marked console, a line that starts with "$ " is a command to run at
// the top of the repository, and the lines after it are what it prints.
func TestExamples(t *testing.T) {
	if testing.Short() || runtime.GOOS == "windows" {
		t.Skip("needs the Go toolchain and a POSIX shell")
	}
	bin := t.TempDir()
	if out, err := exec.Command("go", "build", "-o", filepath.Join(bin, "u16find"), root).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	ran := 0
	for path, text := range pages(t) {
		for _, block := range regexp.MustCompile("(?s)```console(\n.*?)\n```").FindAllStringSubmatch(text, -1) {
			for _, example := range strings.Split(block[1], "\n$ ")[1:] {
				command, want, _ := strings.Cut(example, "\n")
				if _, err := exec.LookPath("parallel"); err != nil && strings.Contains(command, "| parallel") && os.Getenv("CI") == "" {
					t.Logf("without GNU parallel, not running %s", command)
					continue
				}
				shell := exec.Command("sh", "-c", command)
				shell.Dir, shell.Env = root, append(os.Environ(), "PATH="+bin+":"+os.Getenv("PATH"), "TMPDIR="+t.TempDir(), "U16FIND_CONFIG=")
				out, _ := shell.CombinedOutput() // an example may show a search that finds nothing
				if got := strings.TrimSuffix(strings.ReplaceAll(string(out), "\r", ""), "\n"); got != want {
					t.Errorf("%s: %s\ngot:\n%s\nwant:\n%s", path, command, got, want)
				}
				ran++
			}
		}
	}
	if ran == 0 {
		t.Error("found no examples")
	}
}

func TestLinks(t *testing.T) {
	link := regexp.MustCompile(`\]\(([\w./-]+)(#[\w-]+)?\)`)
	for path, text := range pages(t) {
		for _, target := range link.FindAllStringSubmatch(text, -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(path), target[1])); err != nil {
				t.Errorf("%s: %v", path, err)
			}
		}
	}
}
