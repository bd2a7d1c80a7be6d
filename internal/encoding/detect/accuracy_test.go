package detect_test

import (
	"bytes"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/detect"
	"github.com/u16find/u16find/internal/simd"
)

var (
	textDir      = flag.String("text", "testdata/text", "measure detection on the UTF-8 files in this `folder`")
	trials       = flag.Int("trials", 8, "inputs to build from each file, for each situation and length")
	shown        = flag.Int("show", 0, "log this many of the inputs misread in each situation")
	shownOutcome = flag.Int("outcome", int(missed), "the column, from 0, whose inputs -show logs")
)

// A language is the lines of one sample file.
type language []string

func languages(tb testing.TB) []language {
	tb.Helper()
	paths, _ := filepath.Glob(filepath.Join(*textDir, "*"))
	if len(paths) == 0 {
		tb.Fatalf("no files in %s", *textDir)
	}
	var all []language
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			tb.Fatal(err)
		}
		all = append(all, strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' }))
	}
	return all
}

// someLanguages is languages, cut down for the slow tests under -short.
func someLanguages(tb testing.TB) []language {
	tb.Helper()
	all := languages(tb)
	if testing.Short() {
		return all[:2]
	}
	return all
}

// lines returns n random lines, all ending in LF or all in CRLF.
func (l language) lines(rng *rand.Rand, n int) string {
	ending := pick(rng, "\n", "\r\n")
	var text strings.Builder
	for range n {
		text.WriteString(pick(rng, l...) + ending)
	}
	return text.String()
}

func pick[T any](rng *rand.Rand, among ...T) T { return among[rng.IntN(len(among))] }

func utf16Order(rng *rand.Rand) charset.Encoding { return pick(rng, charset.UTF16LE, charset.UTF16BE) }

// A document is some bytes, and the encoding that each is really in.
type document struct {
	data  []byte
	truth []charset.Encoding // Auto for a BOM or a stray byte
}

const bom = "\uFEFF"

func (d document) add(e charset.Encoding, text string) document {
	stored, _ := e.Encode(text)
	if text == bom {
		e = charset.Auto
	}
	return document{append(d.data, stored...), append(d.truth, slices.Repeat([]charset.Encoding{e}, len(stored))...)}
}

func marked(e charset.Encoding) document { return document{}.add(e, bom) }

// tail returns the document from byte n on, where stray bytes start it.
func (d document) tail(n, stray int) document {
	clear(d.truth[n : n+stray])
	return document{d.data[n:], d.truth[n:]}
}

// An outcome is how a document was read. Larger is worse.
type outcome int

const (
	right   outcome = iota
	doubted         // the right text, with a runner-up or at offsets one byte out
	flagged         // wrong, but the right reading is a runner-up, or the data is taken for binary
	missed
)

func (d document) judge() outcome {
	worst := right
	for _, run := range splitAll(d.data) {
		truth := d.truth[run.Offset:][:run.Len]
		for _, e := range truth {
			switch {
			case e != run.Encoding && e != charset.UTF8 && isLatin16(d.data[run.Offset:][:run.Len], run.Encoding):
				worst = max(worst, doubted) // the other order, one byte on, has the same text
			case run.Damage != 0:
				return missed
			case e == run.Encoding && run.Doubt != 0:
				worst = max(worst, doubted)
			case e == run.Encoding:
			case e == charset.Auto, run.Doubt.Has(e), run.Encoding == charset.Binary && e.UnitSize() < 4:
				worst = max(worst, flagged)
			default:
				return missed
			}
		}
	}
	return worst
}

func isLatin16(data []byte, e charset.Encoding) bool {
	return e.UnitSize() == 2 && simd.PlainUnits(data, 0xFF, e.BigEndian()) == len(data)&^1
}

// String shows how the document is read.
func (d document) String() string {
	var out strings.Builder
	for _, run := range splitAll(d.data) {
		text := run.Encoding.AppendUTF8(nil, d.data[run.Offset:][:run.Len])
		fmt.Fprintf(&out, "[%v at %d, doubt %b, damage %d: %.100q] ", run.Encoding, run.Offset, run.Doubt, run.Damage, text)
	}
	return out.String()
}

func splitAll(data []byte) []detect.Run {
	return splitWith(detect.Splitter{Mends: true}, data)
}

func splitWith(s detect.Splitter, data []byte) []detect.Run {
	var runs []detect.Run
	for st := (detect.State{}); st.Offset() < int64(len(data)); {
		runs, st = s.Split(runs, data[st.Offset():], st, len(data), detect.EOF)
	}
	return runs
}

var logLines = language{"2024-03-01 10:15:02 INFO service started", "Copying 14 files to D:\\backup", "Done.", "exit code 0"}

// A situation builds a document around text, which is lines of l.
type situation struct {
	name  string
	build func(rng *rand.Rand, l language, text string) document
}

// floor returns the percentage of inputs that must be read rightly.
func (s situation) floor() float64 {
	if s.name == "code page inside UTF-16" {
		return 92
	}
	return 96
}

// host returns lines to put around some text: in its language, or an English log.
func host(rng *rand.Rand, l language) string { return pick(rng, l, logLines).lines(rng, 3) }

var situations = []situation{
	{"UTF-8", func(_ *rand.Rand, _ language, text string) document { return document{}.add(charset.UTF8, text) }},
	{"UTF-16, BOM", func(rng *rand.Rand, _ language, text string) document {
		e := utf16Order(rng)
		return marked(e).add(e, pick(rng, text, strings.TrimRight(text, "\r\n")))
	}},
	{"UTF-16", func(rng *rand.Rand, _ language, text string) document { return document{}.add(utf16Order(rng), text) }},
	{"UTF-16, no last newline", func(rng *rand.Rand, _ language, text string) document {
		return document{}.add(utf16Order(rng), strings.TrimRight(text, "\r\n"))
	}},
	{"UTF-32", func(rng *rand.Rand, _ language, text string) document {
		return document{}.add(pick(rng, charset.UTF32LE, charset.UTF32BE), text)
	}},
	{"UTF-16LE after tail -n", func(_ *rand.Rand, _ language, text string) document {
		return document{}.add(charset.UTF16LE, "\n"+text).tail(1, 1)
	}},
	{"UTF-16 after tail -c", func(rng *rand.Rand, l language, text string) document {
		return document{}.add(utf16Order(rng), string([]rune(pick(rng, l...))[:1])+text).tail(1, 1)
	}},
	{"UTF-16 after UTF-8", func(rng *rand.Rand, l language, text string) document {
		return document{}.add(charset.UTF8, host(rng, l)).add(utf16Order(rng), text)
	}},
	{"UTF-16 inside UTF-8", func(rng *rand.Rand, l language, text string) document {
		return document{}.add(charset.UTF8, host(rng, l)).add(utf16Order(rng), text).add(charset.UTF8, host(rng, l))
	}},
	{"UTF-8 after UTF-16", func(rng *rand.Rand, l language, text string) document {
		e := utf16Order(rng)
		return marked(e).add(e, host(rng, l)).add(charset.UTF8, text)
	}},
	{"UTF-8 inside UTF-16", func(rng *rand.Rand, l language, text string) document {
		e := utf16Order(rng)
		return marked(e).add(e, host(rng, l)).add(charset.UTF8, text).add(e, host(rng, l))
	}},
	{"UTF-16 of the other order", func(rng *rand.Rand, l language, text string) document {
		e := utf16Order(rng)
		return marked(e).add(e, host(rng, l)).add(charset.UTF16LE+charset.UTF16BE-e, text)
	}},
	{"code page", func(_ *rand.Rand, _ language, text string) document {
		return document{}.add(charset.UTF8, inCodePage(text))
	}},
	{"code page inside UTF-16", func(rng *rand.Rand, l language, text string) document {
		e := utf16Order(rng)
		return marked(e).add(e, host(rng, l)).add(charset.UTF8, inCodePage(text)).add(e, host(rng, l))
	}},
}

// inCodePage returns text in the first code page that can express it, else as it is.
func inCodePage(text string) string {
	for _, label := range strings.Fields("cp1252 cp1250 cp1251 cp1253 cp1254 cp1255 cp1256 cp874 sjis big5 euc-kr gbk") {
		e, _ := charset.Lookup(label)
		if stored, ok := e.Encode(text); ok && len(stored) <= 2*utf8.RuneCountInString(text) { // not GB18030's catch-all
			return string(stored)
		}
	}
	return text
}

// TestAccuracy logs the table in docs/internals/detection.md.
func TestAccuracy(t *testing.T) {
	all := languages(t)
	table := "percent right / right with a runner-up / wrong but searched / missed, for 1, 3 and 20 lines\n"
	for _, s := range situations {
		table += fmt.Sprintf("%-26s", s.name)
		toShow := *shown
		for _, n := range []int{1, 3, 20} {
			rng := rand.New(rand.NewPCG(1, uint64(n)))
			var share [missed + 1]float64
			for range *trials {
				for _, l := range all {
					d := s.build(rng, l, l.lines(rng, n))
					result := d.judge()
					share[result] += 100 / float64(*trials*len(all))
					if result == outcome(*shownOutcome) && toShow > 0 {
						toShow--
						t.Logf("%s: %s", s.name, d)
					}
				}
			}
			table += fmt.Sprintf(" | %6.2f %5.2f %5.2f %5.2f", share[right], share[doubted], share[flagged], share[missed])
			if share[right]+share[doubted] < s.floor() {
				t.Errorf("%s, %d lines: %.2f", s.name, n, share)
			}
		}
		table += "\n"
	}
	t.Log(table)
}

func TestStrayNULMakesNoCodePageWide(t *testing.T) {
	all := languages(t)
	for _, n := range []int{3, 20} {
		rng := rand.New(rand.NewPCG(17, uint64(n)))
		var results share
		for range *trials {
			for _, l := range all {
				var data []byte
				for line := range strings.Lines(l.lines(rng, n)) {
					data = append(data, inCodePage(line)...)
				}
				at := rng.IntN(len(data))
				data = slices.Insert(data, pick(rng, at, bytes.LastIndexByte(data[:at], '\n')+1), 0)
				got := ""
				if slices.ContainsFunc(splitAll(data), func(r detect.Run) bool { return r.Encoding.UnitSize() > 1 }) {
					got = document{data: data}.String()
				}
				results.add(t, fmt.Sprintf("%.80q", data), got, "")
			}
		}
		results.check(t, fmt.Sprintf("a NUL in %d lines", n), 0)
	}
}
