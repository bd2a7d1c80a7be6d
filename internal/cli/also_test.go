package cli_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/u16find/u16find/internal/encoding/charset"
)

// TestAlsoOnlyAdds expects every line of a plain search among those that --also
// selects, in any encoding, with few needles and with a long list.
func TestAlsoOnlyAdds(t *testing.T) {
	folder, rng := t.TempDir(), rand.New(rand.NewPCG(20, 1))
	compared := 0
	for _, lines := range ordinaryTexts(t) {
		text := drawLines(rng, lines, pick(rng, "\n", "\r\n"), 1500)
		var encodings []charset.Encoding
		for _, e := range slices.Concat(unicodeForms, charset.Detected()) {
			if _, ok := e.Encode(text); ok {
				encodings = append(encodings, e)
			}
		}
		for _, e := range []charset.Encoding{pick(rng, encodings...), encodings[len(encodings)-1]} {
			data, _ := e.Encode(text)
			line := []rune(strings.TrimSpace(strings.SplitN(text, "\n", 2)[0]))
			from := rng.IntN(len(line))
			args := []string{"u16find", pick(rng, "-n", "-n", "-ni", "-nw"), pick(rng, "-F", "-F", "--loose"), "-e", string(line[from:min(from+2+rng.IntN(4), len(line))])}
			for i := range pick(rng, 0, 20) {
				args = append(args, "-e", fmt.Sprint("absent.example.", i))
			}
			plain := netSearch(t, folder, data, netRoute{}, args...)
			also := netSearch(t, folder, data, netRoute{flags: []string{"--also", pick(rng, "all", "hex", "base64", "escapes", "nfd")}}, args...)
			for line := range strings.Lines(plain.stdout) {
				if compared++; !strings.Contains("\n"+also.stdout, "\n"+line) {
					t.Errorf("%q in %v: --also loses %q", args[:4], e, line)
				}
			}
			if also.status > plain.status {
				t.Errorf("%q in %v: --also turns status %d into %d", args[:4], e, plain.status, also.status)
			}
		}
	}
	if compared < 30 {
		t.Errorf("only %d lines were compared", compared)
	}
}

// A spelling that may be wrapped makes matches reach over lines. Wide strings must count as before.
func TestAlsoCountsWideStringsOnce(t *testing.T) {
	code := []byte(strings.Repeat("\x7fELF\x02\x01\x00\x00\x00\xE8\xDC\x00\x00\x00\x00\x00", 20))
	data := slices.Concat(code, stored(t, "utf-16le", "le fichier absent\x00\x00un fichier, un fichier\x00"), code)
	for options, want := range map[string]string{"--count-matches": "3\n", "-c": "2\n", "-c --and absent": "1\n", "-c --not absent": "1\n"} {
		args := append(append([]string{"u16find"}, strings.Fields(options)...), "--also=hex", "fichier")
		expectOutput(t, options, searchFile(t, data, args...), want)
	}
}
