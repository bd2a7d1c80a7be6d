package skim

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/u16find/u16find/internal/dev/guard"
	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/text"
	"github.com/u16find/u16find/kernel"
)

var encodings = [...]charset.Encoding{kernel.UTF8: charset.UTF8, kernel.UTF16LE: charset.UTF16LE, kernel.UTF16BE: charset.UTF16BE}

var scopes = [...]Scope{kernel.UTF8: Plain, kernel.UTF16LE: Prose, kernel.UTF16BE: Plain}

func skimmerFor(t *testing.T, needle string, opts kernel.Options) *Skimmer {
	t.Helper()
	finder, err := kernel.Compile([]string{needle}, opts)
	if err != nil {
		t.Fatal(err)
	}
	return compile(finder, text.Form(opts.Form), scopes[opts.Form])
}

// draw returns a Skimmer, and mostly dull text with a few things that it must stop at.
func draw(t *testing.T, rng *rand.Rand) (*Skimmer, []byte) {
	needles := []string{"q", "quota", "Ask", "ошибка q", "kſ", "q😀z", strings.Repeat("qz", 50)}
	needle := needles[rng.IntN(len(needles))]
	opts := kernel.Options{Form: kernel.Form(rng.IntN(3)), Fold: rng.IntN(2) == 0}
	events := []string{needle, strings.ToUpper(needle), needle[:1], "aſK", "KS", "\x00", "\ufeff", "上", "é", "quoxa", "—", "ਊ", "➜"}
	var text strings.Builder
	for range rng.IntN(5) {
		text.WriteString(strings.Repeat(".", rng.IntN(400)) + strings.ToValidUTF8(events[rng.IntN(len(events))], ""))
	}
	text.WriteString(strings.Repeat(".", rng.IntN(400)))
	stored, _ := encodings[opts.Form].Encode(text.String())
	return skimmerFor(t, needle, opts), stored
}

func TestPrefixHoldsNothingOfInterest(t *testing.T) {
	rng, region := rand.New(rand.NewPCG(2, 2)), guard.New(t, 8192)
	for range 4000 {
		s, text := draw(t, rng)
		if s == nil {
			continue
		}
		var st kernel.State
		limit := rng.IntN(2*len(text) + 1)
		n := s.Prefix(&st, region.Tail(text), limit)
		if start, _ := s.finder.Find(&st, text[:n], 0); start >= 0 || n > limit || !s.loop.Dull(text[:n]) {
			t.Fatalf("Prefix(%q, %d) with %+v = %d, but there is a match at %d or it is not plain", text, limit, s, n, start)
		}
	}
}

func TestPrefixPassesDullText(t *testing.T) {
	for form, e := range encodings {
		text, _ := e.Encode(strings.Repeat("строка of no interest\n", 1000) + "quota\n")
		needle, _ := e.Encode("quota")
		s := skimmerFor(t, "quota", kernel.Options{Form: kernel.Form(form)})
		if n, match := s.Prefix(&kernel.State{}, text, len(text)), bytes.Index(text, needle); n > match || n < match-2*block {
			t.Errorf("%v: Prefix = %d, want just short of %d", e, n, match)
		}
	}
}

func TestProseIsPlainUnitsAndSigns(t *testing.T) {
	s := skimmerFor(t, "quota", kernel.Options{Form: kernel.UTF16LE})
	data := bytes.Repeat([]byte{'.', 0}, block)
	for unit := range 1 << 16 {
		want := unit > 0 && unit <= text.MaxPlainUnit || unit >= text.ProseShift && unit <= text.MaxProseUnit
		data[70], data[71] = byte(unit), byte(unit>>8)
		if s.loop.Dull(data) != want || s.loop.Dull(data[:72]) != want {
			t.Fatalf("U+%04X: want %v", unit, want)
		}
	}
}
