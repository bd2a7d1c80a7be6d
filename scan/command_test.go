package scan_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/u16find/u16find/decode"
	"github.com/u16find/u16find/internal/cli"
	"github.com/u16find/u16find/scan"
)

// The library and the command give the same lines, or with a template the same replacements.
func TestLinesAreTheCommands(t *testing.T) {
	const log = "1 ERROR disk\r\n  at start\r\n2 ERROR net\r\n  at stop\r\n3 INFO ZGlzayBmdWxs\r\n4 Ошибка диска user=root id=7\r\n"
	cyrillic, _ := decode.Lookup("windows-1251")
	western := []decode.Encoding{decode.Windows1252, cyrillic}
	wide, _ := decode.UTF16LE.Encode(log)
	paged, _ := cyrillic.Encode(log)
	texts := [][]byte{[]byte(log), wide, paged}
	binary := [][]byte{slices.Concat([]byte("\x7fELF\x00\x01\x02first disk\x00\x00\x03\x04"), wide[:24], []byte("\x00\x00\x01\x02"))}
	for _, c := range []struct {
		flags  string
		opts   scan.Options
		inputs [][]byte
	}{
		{"--and=disk", scan.Options{Patterns: of("ERROR"), And: of("disk")}, texts},
		{"-i --not=DISK", scan.Options{Patterns: of("error"), Not: of("DISK"), IgnoreCase: true}, texts},
		{"--record=^[0-9] --and=stop", scan.Options{Patterns: of("ERROR"), And: of("stop"), Record: "^[0-9]"}, texts},
		{"--record=^[0-9] -v -m1", scan.Options{Patterns: of("disk"), Record: "^[0-9]", Invert: true, MaxCount: 1}, texts},
		{"--multiline", scan.Options{Patterns: of("start\n2 ERROR"), Multiline: true}, texts},
		{"--multiline -P", scan.Options{Patterns: of(`net\s+at`), Syntax: scan.Perl, Multiline: true}, texts},
		{"--multiline -Po --replace=$2-$1", scan.Options{Patterns: of(`(net)\s+(at)`), Syntax: scan.Perl, Multiline: true, Replacement: new("$2-$1")}, texts},
		{"--also=base64", scan.Options{Patterns: of("disk full"), Also: scan.InBase64}, texts},
		{"-Eo --replace=$2:$1", scan.Options{Patterns: of(`(\w+)=(\w+)`), Syntax: scan.Extended, Replacement: new("$2:$1")}, texts},
		{"--fallback-encoding=1252,1251", scan.Options{Patterns: of("диска"), Pages: western}, texts},
		{"--hex", scan.Options{Patterns: of("6e ?? 74"), Syntax: scan.Hex}, texts[:1]},
		{"--bytes -E", scan.Options{Patterns: of("^4 .{12} "), Syntax: scan.Extended, Bytes: true}, texts[:1]},
		{"--strings", scan.Options{Patterns: of("disk"), Strings: true}, binary},
	} {
		searcher, err := scan.New(c.opts)
		if err != nil {
			t.Fatal(err)
		}
		for i, data := range c.inputs {
			var got strings.Builder
			for line, err := range searcher.Lines(t.Context(), bytes.NewReader(data)) {
				if err != nil {
					t.Fatal(err)
				}
				if c.opts.Replacement == nil {
					fmt.Fprintf(&got, "%d:%s", line.Number, line.Text)
					continue
				}
				for _, m := range line.Matches {
					fmt.Fprintf(&got, "%d:%s\n", line.Number, m.Replacement)
				}
			}
			if want := command(t, c.flags, c.opts.Patterns[0], data); got.String() != want {
				t.Errorf("%s on input %d: got %q, but the command prints %q", c.flags, i, got.String(), want)
			}
		}
	}
}

// command returns what the command prints for a search that has a match.
func command(t *testing.T, flags, pattern string, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "input")
	if err := os.WriteFile(path, data, 0o666); err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	args := slices.Concat([]string{"u16find", "-n", "--to-utf8"}, strings.Fields(flags), []string{pattern, path})
	if status := cli.Run(cli.Process{Args: args, Stdout: &out, Stderr: &out, LookupEnv: func(string) (string, bool) { return "", false }}); status != 0 {
		t.Errorf("%q: status %d: %s", args, status, out.String())
	}
	return out.String()
}
