package scan_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/u16find/u16find/decode"
	"github.com/u16find/u16find/scan"
)

// binaryImage hides word in noise, in every form and at every alignment, each
// time between two NUL units. It returns the matches that should be found.
func binaryImage(rng *rand.Rand, word string) (data []byte, want []string) {
	data = []byte("\x7FELF\x02\x01\x01\x00\x00\x00\x00\x00\x00\x00\x00\x00")
	for i := range 240 {
		for range rng.IntN(400) {
			data = append(data, "\x00\x00\x01\x8B\xFF\xE8\x10\x90"[rng.IntN(8)])
		}
		e := []decode.Encoding{decode.UTF8, decode.UTF16LE, decode.UTF16BE}[i%3]
		data = append(data, 0, 0)
		start, stored := len(data), mixedStored(e, word)
		if e == decode.UTF16BE && !strings.ContainsFunc(word, func(r rune) bool { return r > 0xFF }) {
			start++ // where it also reads as UTF-16LE
		}
		want = append(want, mixedMatch(0, int64(start), 0, len(stored)))
		data = append(append(data, stored...), 0, 0, 0)
	}
	return data, want
}

func TestBinaryStringsInEveryForm(t *testing.T) {
	for _, word := range []string{"password", "пароль", "上海密码"} {
		data, want := binaryImage(rand.New(rand.NewPCG(1, 2)), word)
		letters := []rune(word)
		gapped := string(letters[:2]) + "." + string(letters[3:])
		for name, opts := range map[string]scan.Options{
			"plain":    {Patterns: []string{word}},
			"caseless": {Patterns: []string{strings.ToUpper(word)}, IgnoreCase: true},
			"word":     {Patterns: []string{word}, Word: true},
			"several":  {Patterns: []string{"token", word, "ключ"}},
			"extended": {Patterns: []string{gapped}, Syntax: scan.Extended},
			"perl":     {Patterns: []string{"(?=" + word + `)\w+`}, Syntax: scan.Perl},
		} {
			opts.Mode = scan.Offsets
			t.Run(word+"/"+name, func(t *testing.T) { mixedCheck(t, opts, data, want) })
		}
		mixedCheck(t, scan.Options{Patterns: []string{word + "s"}, Mode: scan.Offsets}, data, nil)
	}
}
