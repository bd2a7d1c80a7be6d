package cli_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/u16find/u16find/internal/cli"
)

// TestEdgesOfParts has inputs that reach the search in parts which are treated
// differently, and wants the same answer wherever the blocks end.
func TestEdgesOfParts(t *testing.T) {
	long := "key " + strings.Repeat("some more words ", 3000) + "end"
	widened := strings.Join(strings.Split("first\r\nsecond\r\nthird\r\n"+long+"\r\n", ""), "\x00") + "\x00"
	afterGit := "\xff\xfe" + strings.ReplaceAll(widened, "\n", "\r\n")
	for name, c := range map[string]struct {
		input, want string
		args        []string
	}{
		"long line that ends in CR":      {"one\rtwo\r" + long + "\rlast key\r", "3:" + long + "\n4:last key\n", []string{"-n", "key"}},
		"long line in damaged UTF-16":    {afterGit, "4:" + long + "\r\n", []string{"-n", "key"}},
		"its count":                      {afterGit, "1\n", []string{"-cw", "end"}},
		"long line that turns binary":    {long + "\x00\x01\x02last key\x00", "1:" + long + "\n2:last key\n", []string{"--strings", "-n", "key"}},
		"its count as strings":           {long + "\x00\x01\x02last key\x00", "2\n", []string{"--strings", "-c", "key"}},
		"offset after a hole":            {strings.Repeat("\x00", 20000) + "a first line\nkey\n", "20013\n", []string{"--all", "key"}},
		"offset after a wide hole":       {"\xff\xfe" + widened[:30] + strings.Repeat("\x00", 4096) + widened[:44], "8\n2071\n", []string{"--all", "econd"}},
		"match across records":           {strings.Repeat("R x\nR\nR y\n", 20000), "20000\n", []string{"--multiline", "--record", "^R", "-cE", `x\nR`, "--and", "x"}},
		"wide strings in binary data":    {strings.Repeat("\x01\x02\x00\x00\x03\xff\xff"+widened[:26]+"\x00\x00", 9000), "9000\n", []string{"--multiline", "--not", "zz", "-cE", `second|x\ny`}},
		"needles that share a line":      {strings.Repeat("a\nb\nc\n", 20000), "20000:a\\nb\n20000:b\\nc\n20000:b\n", []string{"--multiline", "--count-needles", "-E", "-e", `a\nb`, "-e", `b\nc`, "-e", "b"}},
		"list of further needles":        {"key a\nkey b\nkey c\n", "key a\nkey c\n", []string{"key", "--and", "a\nc"}},
		"empty match after a line's end": {strings.Repeat("a\n", 40000), "40001\n", []string{"--multiline", "-cE", "\\n?"}},
	} {
		path := filepath.Join(t.TempDir(), "input")
		if err := os.WriteFile(path, []byte(c.input), 0o666); err != nil {
			t.Fatal(err)
		}
		for _, size := range []int{0, 1000} {
			var out bytes.Buffer
			status := cli.Run(cli.Process{
				Args: append(append([]string{"u16find"}, c.args...), path), Stdout: &out, Stderr: &out, BlockSize: size,
				LookupEnv: func(string) (string, bool) { return "", false },
			})
			if got := out.String(); got != c.want || status != 0 {
				t.Errorf("%s, blocks of %d: status %d and %d bytes, %.60q; want %d, %.60q", name, size, status, len(got), got, len(c.want), c.want)
			}
		}
	}
}
