package scan_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/u16find/u16find/decode"
	"github.com/u16find/u16find/scan"
)

// A search is a named set of options.
type search struct {
	name string
	opts scan.Options
}

func of(patterns ...string) []string { return patterns }

func replayAll(t *testing.T, searches []search, texts ...string) {
	t.Helper()
	for _, s := range searches {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			for _, text := range texts {
				replay(t, s.opts, text)
			}
		})
	}
}

// everyMode has one search for each path from a hit to the Sink.
var everyMode = []search{
	{"lines", scan.Options{Patterns: of("ab")}},
	{"inverted", scan.Options{Patterns: of("ab"), Invert: true}},
	{"words", scan.Options{Patterns: of("ab", "😀a"), Word: true}},
	{"only words", scan.Options{Patterns: of("ab"), Word: true, OnlyMatches: true}},
	{"whole lines", scan.Options{Patterns: of("ab", ""), WholeLine: true}},
	{"only matches", scan.Options{Patterns: of("aba", "b😀", "Ш"), IgnoreCase: true, OnlyMatches: true}},
	{"only matches, two lines", scan.Options{Patterns: of("ab"), OnlyMatches: true, MaxCount: 2}},
	{"context", scan.Options{Patterns: of("end"), Before: 2, After: 1}},
	{"context, inverted and capped", scan.Options{Patterns: of("ш"), Invert: true, Before: 1, After: 2, MaxCount: 3}},
	{"count", scan.Options{Patterns: of("ab"), Mode: scan.CountLines}},
	{"count, inverted", scan.Options{Patterns: of("ab"), Mode: scan.CountLines, Invert: true, Word: true}},
	{"count, capped", scan.Options{Patterns: of("ab"), Mode: scan.CountLines, MaxCount: 2}},
	{"any line", scan.Options{Patterns: of("end"), Mode: scan.AnyLine}},
	{"regexp", scan.Options{Patterns: of("^a.*b$", "e[a-z]+"), Syntax: scan.Extended, Before: 2, After: 1}},
	{"regexp, inverted count", scan.Options{Patterns: of("b$"), Syntax: scan.Extended, Mode: scan.CountLines, Invert: true}},
	{"regexp offsets", scan.Options{Patterns: of("(ab)+.?"), Syntax: scan.Extended, Mode: scan.Offsets}},
	{"first", scan.Options{Patterns: of("end"), Mode: scan.Offsets, MaxCount: 1}},
	{"all", scan.Options{Patterns: of("aba", "😀"), Mode: scan.Offsets}},
	{"all words", scan.Options{Patterns: of("ab"), Mode: scan.Offsets, Word: true}},
	{"overlap", scan.Options{Patterns: of("aba", "ab", "😀😀"), Mode: scan.Offsets, Overlap: true}},
	{"multiline", scan.Options{Patterns: of("b\nab", "\n\n", "\r\n"), Mode: scan.Offsets, Multiline: true}},
	{"multiline lines", scan.Options{Patterns: of("ab\nab"), Mode: scan.Offsets, Multiline: true, WholeLine: true, Overlap: true}},
	{"count of matches", scan.Options{Patterns: of("aba"), Mode: scan.CountOffsets}},
}

const sample = "ab\nab\nab\n\n\n\nababab😀😀😀a ш\nш ab\r\nab\r\n\r\nxab_ab\nthe end\nш\nш\nш\n𐐀ab ab𐐀\nend\r\nab"

func TestShortLines(t *testing.T) {
	replayAll(t, everyMode, "", "\n", "ab", "x\nab\r", sample, sample+"\n", padding+sample)
}

// longLine is cut into pieces in every encoding. Its period is odd, so that cuts
// fall everywhere in it.
func longLine(period string) string {
	return strings.Repeat(period+strings.Repeat(".", 90), (36<<10)/(len(period)+90))
}

func TestLongLines(t *testing.T) {
	busy, idle := longLine("ababa😀😀a ab xab ab𐐀 ш"), longLine("шш")
	replayAll(t, everyMode, "x\ny\n"+idle+"\nthe end\nab\n"+busy+"ab\nab\n"+idle+" end")
}

func TestMaxLine(t *testing.T) {
	for _, c := range []struct {
		limit int
		long  string
	}{{40, strings.Repeat("ab ", 15)}, {20 << 10, longLine("ab ")}} {
		searches := slices.Clone(everyMode)
		for i := range searches {
			searches[i].opts.MaxLine = c.limit
		}
		replayAll(t, searches, "ab\n"+c.long+"\nx\ny\nz\nthe end\n"+c.long+"\nx\ny\nz\nend\nend\n"+c.long)
	}
}

// A line that cannot be searched still takes its place among the lines of context.
func TestContextAroundSkippedLine(t *testing.T) {
	long := strings.Repeat("x", 50) + "\n"
	replay(t, scan.Options{Patterns: of("a+b"), Syntax: scan.Extended, MaxLine: 40, Before: 2, After: 1}, "ab\n"+long+"1\n2\n3\n"+long+"ab\n")
}

func TestEmptyMatches(t *testing.T) {
	replayAll(t, []search{
		{"lines", scan.Options{Patterns: of("")}},
		{"first", scan.Options{Patterns: of(""), Mode: scan.Offsets, MaxCount: 1}},
		{"all", scan.Options{Patterns: of("", "ab"), Mode: scan.Offsets}},
		{"words", scan.Options{Patterns: of(""), Mode: scan.Offsets, Word: true}},
		{"regexp", scan.Options{Patterns: of("(ab)*"), Syntax: scan.Extended, Mode: scan.Offsets}},
	}, "", "\n", "ab", sample, sample+"\n")
	replay(t, scan.Options{Patterns: of("", "ab"), Mode: scan.CountOffsets}, longLine("😀abab😀")+"\r\nab")
}

func TestCarriageReturnAsText(t *testing.T) {
	replayAll(t, []search{
		{"kept", scan.Options{Patterns: of("ab"), WholeLine: true, KeepCR: true}},
		{"kept for a regexp", scan.Options{Patterns: of("b.$"), Syntax: scan.Extended, KeepCR: true}},
		{"in a needle", scan.Options{Patterns: of("ab\r", "ш"), WholeLine: true}},
		{"in a regexp", scan.Options{Patterns: of("[bd]\r$"), Syntax: scan.Extended}},
	}, sample)
}

func TestNeedleLongerThanBlock(t *testing.T) {
	for _, periods := range []int{30, 12000} { // the second is longer than a read buffer's headroom
		needle := strings.Repeat("aш😀", periods) + "!"
		replayAll(t, []search{
			{"offsets", scan.Options{Patterns: of(needle), Mode: scan.Offsets}},
			{"count", scan.Options{Patterns: of(needle), Mode: scan.CountLines, Word: true}},
			{"multiline", scan.Options{Patterns: of(needle + "\na"), Mode: scan.Offsets, Multiline: true}},
		}, padding+needle+"\naш😀"+needle+longLine("x"))
	}
}

func TestMoreHitsThanABlockKeeps(t *testing.T) {
	if slowMachine() {
		t.Skip("too slow for an emulator or the race detector")
	}
	const hits = 75000
	lines, line := strings.Repeat("a\n", hits), strings.Repeat("a", 2*hits+1)
	for i, c := range []struct {
		opts scan.Options
		text string
	}{
		{scan.Options{Patterns: of("a"), OnlyMatches: true}, lines},
		{scan.Options{Patterns: of("a"), Invert: true, Before: 1}, lines + "b\na\nb"},
		{scan.Options{Patterns: of("a"), Mode: scan.CountLines, MaxCount: hits - 1}, lines},
		{scan.Options{Patterns: of("aa"), Mode: scan.Offsets}, line},
		{scan.Options{Patterns: of("a|b+"), Syntax: scan.Extended, Mode: scan.CountOffsets}, line},
	} {
		e := encodings[i%len(encodings)]
		data, want := store(e, c.text), expect(c.opts, c.text, e, 0)
		c.opts.Encoding, c.opts.BlockSize = e, 1<<20
		for _, d := range deliveries[:3] {
			in := d.input(data, seeded())
			in.Threads = 2
			got, err := record(t, c.opts, in)
			if difference := got.differs(want); err != nil || difference != "" {
				t.Errorf("%+v %s: error %v; %s", c.opts, d.name, err, difference)
			}
		}
	}
}

func TestNewRefusesContradictions(t *testing.T) {
	for name, opts := range map[string]scan.Options{
		"inverted offsets":   {Mode: scan.Offsets, Invert: true},
		"context of offsets": {Mode: scan.Offsets, After: 1},
		"overlapping lines":  {Overlap: true},
		"overlapping regexp": {Mode: scan.Offsets, Overlap: true, Syntax: scan.Extended, Patterns: of("a+")},
		"wide fallback":      {Fallback: decode.UTF16LE},
		"bad pattern":        {Syntax: scan.Extended, Patterns: of("(")},
		"negative context":   {Before: -1},
		"unknown syntax":     {Syntax: scan.Hex + 1},
		"unknown mode":       {Mode: scan.CountOffsets + 1},
		"unknown binary":     {Binary: scan.BinaryMatches + 1},
	} {
		if _, err := scan.New(opts); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}
