package cli_test

import (
	"encoding/json"
	"flag"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/u16find/u16find/internal/cli"
)

var ripgrepDraws = flag.Int("rg-draws", 200, "how many searches to compare with ripgrep")

// drawsPerTree spares most draws the writing of a tree.
const drawsPerTree = 25

// findRipgrep returns the rg on the PATH, and skips the test unless that is ripgrep 15 itself.
func findRipgrep(t *testing.T) string {
	t.Helper()
	path, _ := exec.LookPath("rg")
	version, _ := exec.Command(path, "--version").Output()
	if !strings.HasPrefix(string(version), "ripgrep 15.") || strings.Contains(string(version), "u16find") {
		t.Skip("ripgrep 15 is not installed")
	}
	return path
}

// TestAgainstRipgrep gives ripgrep a drawn search of a tree in UTF-8. It expects the same
// output and status under the name rg, also of that tree in UTF-16 and a code page.
func TestAgainstRipgrep(t *testing.T) {
	ripgrep, count, failures, found := findRipgrep(t), *ripgrepDraws, 0, 0
	if testing.Short() {
		count /= 4
	}
	var plain, stored string
	for seed := *firstDraw; seed < *firstDraw+count && failures < 20; seed++ {
		if plain == "" || seed%drawsPerTree == 0 {
			plain, stored = layTrees(t, rand.New(rand.NewPCG(uint64(seed/drawsPerTree), 1)))
		}
		rng := rand.New(rand.NewPCG(uint64(seed), 2))
		args, needsUTF8 := drawRipgrepSearch(rng)
		want := askRipgrep(t, ripgrep, plain, args)
		if want.status == 0 {
			found++
		}
		for _, folder := range []string{plain, stored} {
			got := askAsRipgrep(t, folder, args, pick(rng, 0, 0, 64, 1000))
			if !got.equals(want) || (got.stderr == "") != (want.stderr == "") {
				failures++
				t.Errorf("-first-draw %d -rg-draws 1\nin %s: rg %q\n%s", seed, filepath.Base(folder), args, got.against(want))
				break
			}
			if needsUTF8 {
				break
			}
		}
	}
	if t.Logf("%d of %d draws found something", found, count); count >= drawsPerTree && found < count/2 {
		t.Error("too few did")
	}
}

// TestTakesEveryOptionOfRipgrep takes the names from ripgrep's own completions.
func TestTakesEveryOptionOfRipgrep(t *testing.T) {
	script, err := exec.Command(findRipgrep(t), "--generate", "complete-bash").Output()
	list := regexp.MustCompile(`opts="(-.*)"`).FindSubmatch(script)
	if err != nil || list == nil {
		t.Fatalf("no list of options: %v", err)
	}
	for _, name := range strings.Fields(string(list[1])) {
		if got := askAsRipgrep(t, ".", []string{"--version", name}, 0); strings.Contains(got.stderr, "unrecognized flag") {
			t.Error(got.stderr)
		}
	}
}

func askRipgrep(t *testing.T, ripgrep, folder string, args []string) answer {
	t.Helper()
	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), ripgrep, append([]string{"--sort=path"}, args...)...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = folder, []string{"HOME=" + filepath.Dir(folder)}, &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return answer{comparableOutput(stdout.String()), stderr.String(), cmd.ProcessState.ExitCode()}
}

func askAsRipgrep(t *testing.T, folder string, args []string, blockSize int) answer {
	t.Helper()
	stdin, err := os.Open(os.DevNull)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = stdin.Close() }()
	before, _ := os.Getwd()
	if err := os.Chdir(folder); err != nil { //nolint:usetesting // t.Chdir would keep a descriptor for each draw
		t.Fatal(err)
	}
	defer func() { _ = os.Chdir(before) }() //nolint:usetesting // as above
	var stdout, stderr strings.Builder
	status := cli.Run(cli.Process{
		Args: append([]string{"rg"}, args...), Stdin: stdin, Stdout: &stdout, Stderr: &stderr, BlockSize: blockSize,
		LookupEnv: func(name string) (string, bool) {
			value, ok := map[string]string{"HOME": filepath.Dir(folder)}[name]
			return value, ok
		},
	})
	return answer{comparableOutput(stdout.String()), stderr.String(), status}
}

var (
	measures     = regexp.MustCompile(`(?m)^[\d.]+ (bytes|seconds) `)
	jsonMeasures = regexp.MustCompile(`"(bytes_\w+|absolute_offset|nanos|secs|human)":("[^"]*"|\d+)`)
)

// comparableOutput drops times and counts of bytes, and puts the members of JSON in one order.
func comparableOutput(output string) string {
	if !strings.HasPrefix(output, `{"`) {
		return measures.ReplaceAllString(output, "$1 ")
	}
	var sorted strings.Builder
	for line := range strings.Lines(output) {
		var message any
		if json.Unmarshal([]byte(line), &message) != nil {
			return output
		}
		_ = json.NewEncoder(&sorted).Encode(message) // it has just been JSON
	}
	return jsonMeasures.ReplaceAllString(sorted.String(), "$1")
}
