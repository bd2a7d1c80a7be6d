package text

import (
	"math/rand/v2"
	"slices"
	"testing"
	"unicode/utf16"
	"unicode/utf8"
)

var framings = []Framing{
	{Form: UTF8, Terminator: '\n'}, {Form: UTF8}, {Form: UTF8, Terminator: '\n', AtNUL: true},
	{Form: UTF16LE, Terminator: '\n'}, {Form: UTF16LE}, {Form: UTF16BE, Terminator: '\n'}, {Form: UTF16BE},
	{Form: UTF32LE, Terminator: '\n'}, {Form: UTF32LE}, {Form: UTF32BE, Terminator: '\n'}, {Form: UTF32BE},
}

// store keeps as much of each unit as fits.
func store(f Framing, units ...uint32) (text []byte) {
	for _, unit := range units {
		for i := range f.Size() {
			if f.BigEndian() {
				i = f.Size() - 1 - i
			}
			text = append(text, byte(unit>>(8*i)))
		}
	}
	return text
}

func TestBoundariesAgainstPlainLoop(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	// Most of these hold a terminator's bytes without being one.
	tricky := []uint32{'\n', '\n', 0, 0x0A00, 0x0A0A, 0x010A, 0x1000A, 0xA0000, 0x10000, 0x0A000000}
	for round := range 3000 {
		f := framings[round%len(framings)]
		var text []byte
		var ends []int // just past each terminator
		rarity := 1 + random.IntN(1+random.IntN(600))
		for range random.IntN(1 + random.IntN(3*eitherStep)) {
			unit := uint32('x')
			if random.IntN(rarity) == 0 {
				unit = tricky[random.IntN(len(tricky))] & (1<<(8*f.Size()) - 1)
			}
			text = append(text, store(f, unit)...)
			if unit == uint32(f.Terminator) || f.AtNUL && unit == 0 {
				ends = append(ends, len(text))
			}
		}
		check := func(method string, got, want int) {
			if got != want {
				t.Fatalf("round %d, %+v: %s is %d, want %d", round, f, method, got, want)
			}
		}
		first, last := -1, -1
		if len(ends) > 0 {
			first, last = ends[0]-f.Size(), ends[len(ends)-1]-f.Size()
		}
		check("Index", f.Index(text), first)
		check("LastIndex", f.LastIndex(text), last)
		check("Count", f.Count(text), len(ends))

		bounds := slices.Concat([]int{0}, ends, []int{len(text)})
		at, limit, long := f.Whole(random.IntN(len(text)+1)), 1+random.IntN(len(text)+1), -1
		line, _ := slices.BinarySearch(ends, at+1)
		check("Start", f.Start(text, 0, at), bounds[line])
		check("Start with a floor", f.Start(text, f.Whole(at/2), at), max(bounds[line], f.Whole(at/2)))
		check("End", f.End(text, at), bounds[line+1])
		for i := len(bounds) - 2; i >= line; i-- {
			if bounds[i+1]-bounds[i] > limit {
				long = bounds[i]
			}
		}
		check("FirstLong", f.FirstLong(text, bounds[line], limit), long)
	}
}

func TestTrim(t *testing.T) {
	for _, c := range []struct {
		line       string
		crlf       bool
		terminator byte
		want       int
	}{
		{"", true, '\n', 0}, {"\n", true, '\n', 0}, {"\r\n", true, '\n', 0}, {"a\r\r\n", true, '\n', 1},
		{"a\r\n", false, '\n', 2}, {"a\r", true, '\n', 2}, {"a\r\x00", true, 0, 2}, {"a\r\n", true, 0, 3},
	} {
		for _, f := range framings {
			var line []byte
			for _, r := range c.line {
				line = append(line, store(f, uint32(r))...)
			}
			if got := len(f.Trim(line, c.crlf)) / f.Size(); f.Terminator == c.terminator && got != c.want {
				t.Errorf("%+v: %d units of %q are left, want %d", f, got, c.line, c.want)
			}
		}
	}
}

func TestCharacters(t *testing.T) {
	const invalid = utf8.RuneError
	type char struct {
		units []uint32
		want  rune
	}
	high, low := utf16.EncodeRune('😀')
	narrow := []char{
		{[]uint32{0x80}, invalid}, {[]uint32{'a'}, 'a'}, {[]uint32{0xD1, 0x88}, 'ш'}, {[]uint32{0x88}, invalid},
		{[]uint32{0xF0, 0x9F, 0x98, 0x80}, '😀'}, {[]uint32{0xE4}, invalid}, {[]uint32{0xB8}, invalid},
	}
	wide := []char{
		{[]uint32{uint32(low)}, invalid}, {[]uint32{'ш'}, 'ш'}, {[]uint32{uint32(high)}, invalid},
		{[]uint32{uint32(high), uint32(low)}, '😀'}, {[]uint32{uint32(low)}, invalid}, {[]uint32{uint32(high)}, invalid},
	}
	for f, chars := range map[Framing][]char{{Form: UTF8}: narrow, {Form: UTF16LE}: wide, {Form: UTF16BE}: wide} {
		var text []byte
		for _, c := range chars {
			text = append(text, store(f, c.units...)...)
		}
		start := 0
		for _, c := range chars {
			end := start + len(c.units)*f.Size()
			if first, last := f.First(text[start:]), f.Last(text[:end]); first != c.want || last != c.want {
				t.Errorf("%+v at %d: First is %q and Last %q, want %q", f, start, first, last, c.want)
			}
			for at := start; at <= end; at += f.Size() {
				if got := f.Inside(text, at); got != (start < at && at < end) {
					t.Errorf("%+v: Inside(%d) is %v", f, at, got)
				}
			}
			start = end
		}
	}
}
