package scan_test

import (
	"bytes"
	"flag"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/u16find/u16find/decode"
	"github.com/u16find/u16find/scan"
)

var oddInputs = flag.Int("odd-inputs", 60, "how many inputs TestBlocksMakeNoDifference draws")

// oddInput draws what has no simple oracle: binary data with wide strings, code
// pages, damaged text and changes of encoding, in lines long and short.
func oddInput(random *rand.Rand) (data []byte, forced decode.Encoding) {
	shiftJIS, _ := decode.Lookup("shift_jis")
	kinds := []decode.Encoding{decode.UTF8, decode.UTF16LE, decode.UTF16BE, decode.UTF32LE, decode.Windows1252, shiftJIS}
	words := []string{"ab", "ab", "aba", "é", "É", " ", " ", "表", "😀", "x", "\r"}
	e, mixed, binary := kinds[random.IntN(len(kinds))], random.IntN(3) == 0, random.IntN(3) == 0
	if !mixed && (e == shiftJIS || random.IntN(4) == 0) {
		forced = e
	}
	for len(data) < 70<<10 {
		lineLength := []int{5, 30, 1 << 20}[random.IntN(3)]
		filler, _ := e.Encode("some more text, ")
		newline, _ := e.Encode("\n")
		for range random.IntN(400) {
			word, _ := e.Encode(words[random.IntN(len(words))])
			data = append(data, word...)
			if random.IntN(lineLength) == 0 {
				data = append(data, newline...)
			} else if random.IntN(10) == 0 {
				data = append(data, bytes.Repeat(filler, random.IntN(min(lineLength, 100)))...)
			}
		}
		if binary {
			data = append(data, "\x00\x00\x00\x01\xff\x00\x00\x00\x00"[:random.IntN(10)]...)
		}
		if mixed {
			data = append(data, newline[:len(newline)*random.IntN(2)]...)
			e = kinds[random.IntN(len(kinds))]
		}
	}
	return data, forced
}

func TestBlocksMakeNoDifference(t *testing.T) {
	count := *oddInputs
	if slowMachine() {
		count /= 10
	}
	for seed := range uint64(count) {
		random := rand.New(rand.NewPCG(seed, 0))
		data, forced := oddInput(random)
		s := everyMode[random.IntN(len(everyMode))]
		opts := s.opts
		opts.Encoding, opts.Binary, opts.BlockSize = forced, scan.BinaryFiles(random.IntN(4)), 1<<20
		opts.Readable = !opts.OnlyMatches && seed%2 == 0
		if random.IntN(2) == 0 {
			opts.Patterns = [][]string{{"é"}, {"abé", "b"}, {"表"}, {"a"}}[random.IntN(4)]
		}
		if _, err := scan.New(opts); err != nil { // the forced encoding lacks a character
			opts.Patterns = of("ab")
		}
		want, _ := record(t, opts, scan.Input{Data: data})
		for _, d := range deliveries[:3] {
			in := d.input(data, random)
			opts.BlockSize, in.Threads = 100+random.IntN(1+random.IntN(20000)), 1+random.IntN(3)
			got, err := record(t, opts, in)
			if difference := got.differs(want); err != nil || difference != "" {
				t.Errorf("seed %d, %s %q, binary %d, %v, %s, blocks of %d: error %v; %s",
					seed, s.name, opts.Patterns, opts.Binary, forced, d.name, opts.BlockSize, err, difference)
				break
			}
		}
	}
}

// Its matches are shown in pieces, which must respect context and MaxCount.
func TestLongLineThatTurnsBinary(t *testing.T) {
	text := padding + "x\nab " + strings.Repeat("text ", 8000) + "\x00\x00\x01\x02 ab\n"
	x := int64(len(padding))
	first, last := x+2, int64(len(text)-3)
	for _, c := range []struct {
		opts scan.Options
		want []string
	}{
		{
			scan.Options{Patterns: of("ab", "ab+"), Before: 1},
			[]string{lineEvent(38, x, true, true, "x\n"), matchEvent(39, first, first, 2), "ab", matchEvent(39, last, last, 2), "ab"},
		},
		{
			scan.Options{Patterns: of("x", "ab+", "ab"), Word: true, After: 1, MaxCount: 1},
			[]string{lineEvent(38, x, false, true, "x\n"), matchEvent(38, x, x, 1), "x"},
		},
	} {
		for _, syntax := range []scan.Syntax{scan.Fixed, scan.Extended} {
			c.opts.Syntax, c.opts.Binary, c.opts.BlockSize = syntax, scan.BinaryMatches, 4096
			got, err := record(t, c.opts, scan.Input{Data: []byte(text)})
			if difference := got.differs(transcript{events: c.want, selected: 1}); err != nil || difference != "" {
				t.Errorf("%+v: error %v; %s", c.opts, err, difference)
			}
		}
	}
}
