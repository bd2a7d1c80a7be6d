package pipeline_test

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/match"
	"github.com/u16find/u16find/internal/match/disguise"
	"github.com/u16find/u16find/internal/pipeline"
	"github.com/u16find/u16find/internal/print"
	"github.com/u16find/u16find/internal/print/output"
	"github.com/u16find/u16find/internal/records"
)

var draws = flag.Int("draws", 250, "how many searches each seeded test draws")

func drawCount() uint64 {
	if testing.Short() {
		return uint64(*draws / 10)
	}
	return uint64(*draws)
}

var marks = strings.NewReplacer("\x1b[1m", "[", "\x1b[m", "]")

// printing says what search prints.
func printing(opts *pipeline.Options) *print.Options {
	colors, _ := print.ParseColors("", "ne:mt=1:fn=:ln=:bn=:se=")
	p := &print.Options{
		LineNumber: opts.LineNumbers, ByteOffset: !opts.LineNumbers, Invert: opts.Invert, Multiline: opts.Multiline,
		Groups: opts.Before+opts.After > 0, GroupSeparator: "--", Colors: colors,
	}
	opts.Detail = p.Detail()
	return p
}

// search prints to out what opts select, with line numbers or else with offsets.
func search(opts pipeline.Options, in pipeline.Input, out io.Writer) (int64, error) {
	printer := print.New(printing(&opts), error.Error)
	searcher, err := pipeline.New(opts)
	if err != nil {
		return 0, err
	}
	streams := output.NewStreams(out, out, false)
	printer.Begin(streams, "", false, -1)
	result, err := searcher.Search(in, printer)
	return result.Selected, errors.Join(err, streams.Flush())
}

func searched(t *testing.T, opts pipeline.Options, in pipeline.Input) (string, int64) {
	t.Helper()
	var out strings.Builder
	count, err := search(opts, in, &out)
	if err != nil {
		t.Fatal(err)
	}
	return marks.Replace(out.String()), count
}

func TestAdjacentLinesKeepTheirNumbers(t *testing.T) {
	var text, want strings.Builder
	for number := 1; number <= 12000; number++ {
		line := strings.Repeat("ж", number%70) + "\n"
		if number%2500 == 0 {
			line = "left out\n"
		} else {
			fmt.Fprintf(&want, "name:%d:%s", number, line)
		}
		text.WriteString(line)
	}
	cyrillic, _ := charset.Lookup("windows-1251")
	for _, e := range []charset.Encoding{charset.UTF8, charset.UTF16LE, charset.UTF16BE, charset.UTF32LE, cyrillic} {
		opts := pipeline.Options{Spec: match.Spec{Patterns: []string{"out"}, Forced: e}, Rules: records.Rules{Invert: true, LineNumbers: true}}
		printing := &print.Options{LineNumber: true, Invert: true}
		opts.Detail = printing.Detail()
		searcher, err := pipeline.New(opts)
		if err != nil {
			t.Fatal(err)
		}
		var got strings.Builder
		printer, streams := print.New(printing, error.Error), output.NewStreams(&got, &got, false)
		printer.Begin(streams, "name", true, -1)
		stored, _ := e.Encode(strings.TrimSuffix(text.String(), "\n"))
		_, err = searcher.Search(pipeline.Input{Data: stored}, printer)
		if err = errors.Join(err, streams.Flush()); err != nil || got.String() != want.String() {
			t.Errorf("%v: got %d bytes and the error %v, want %d bytes", e, got.Len(), err, want.Len())
		}
	}
}

// drawLog draws events of a few lines, now and then very long or very many.
func drawLog(random *rand.Rand) string {
	words := []string{"error", "disk", "full", "ждём", "😀", "at", "ok", "ok", "ok", "x"}
	var text strings.Builder
	rarity, size := 1+random.IntN(1+random.IntN(40)), []int{200, 3000, 90 << 10}[random.IntN(3)]
	for text.Len() < size {
		if random.IntN(3) == 0 {
			text.WriteString("T ")
		}
		length := random.IntN(5)
		if random.IntN(5000) == 0 {
			length = 9000
		}
		for range length {
			if random.IntN(rarity) == 0 {
				text.WriteString(words[random.IntN(len(words))] + " ")
			} else {
				text.WriteString("and ")
			}
		}
		text.WriteString(words[random.IntN(len(words))] + "\n")
	}
	return text.String()[:text.Len()-random.IntN(2)]
}

func drawOptions(random *rand.Rand) (opts pipeline.Options) {
	sometimes := func() bool { return random.IntN(3) == 0 }
	patterns := []string{"error", "ждём|k", "d[a-z]+k", "k\nT", `full\n.*\n.*at`, `x\n(ok\n)*T`}
	choice := random.IntN(len(patterns))
	opts.Patterns, opts.Syntax, opts.Multiline, opts.Invert = patterns[choice:choice+1], match.Extended, choice >= 3, sometimes()
	if sometimes() && !opts.Multiline {
		opts.Record = new("^T")
	}
	if sometimes() && !opts.Multiline {
		opts.And, opts.Not = []string{"ok"}[:random.IntN(2)], []string{"at", "😀"}[:random.IntN(3)]
	}
	if random.IntN(5) == 0 {
		opts.Mode = records.CountLines
	}
	return opts
}

// deliver stores text in some encoding, and returns it as some kind of input.
func deliver(random *rand.Rand, text string, opts *pipeline.Options) (in pipeline.Input, size int64) {
	e := []charset.Encoding{charset.UTF8, charset.UTF16LE, charset.UTF16BE, charset.UTF32LE}[random.IntN(7)/2]
	data, _ := e.Encode("\uFEFF" + text)
	in.Threads, opts.BlockSize = 1+random.IntN(3), []int{16 + len(data)/300, 1000, 20000, 0}[random.IntN(4)]
	if random.IntN(2) == 0 {
		in.Data = data
	} else {
		in.Reader, in.Live = bytes.NewReader(data), random.IntN(2) == 0
	}
	return in, int64(len(data))
}

func firstDifference(got, want string) string {
	at := 0
	for at < min(len(got), len(want)) && got[at] == want[at] {
		at++
	}
	at = max(at-60, 0)
	return fmt.Sprintf("got\n%.200q, want\n%.200q", got[at:], want[at:])
}

func TestSelectionAgainstOracle(t *testing.T) {
	for seed := range drawCount() {
		random := rand.New(rand.NewPCG(seed, 1))
		text, opts := drawLog(random), drawOptions(random)
		opts.LineNumbers = true
		if random.IntN(2) == 0 {
			opts.Before, opts.After = random.IntN(4), random.IntN(4)
		}
		// Under a limit, the lines that a match joins count as one.
		if random.IntN(3) == 0 && (!opts.Multiline || opts.Invert) {
			opts.MaxCount = 1 + random.Int64N(1+random.Int64N(500))
		}
		want, wantCount := newOracle(opts, text).output()
		in, _ := deliver(random, text, &opts)
		got, count := searched(t, opts, in)
		if got != want || count != wantCount && (!opts.Multiline || opts.Mode != records.Lines) {
			t.Fatalf("seed %d, %+v: %d selected, want %d; %s", seed, opts, count, wantCount, firstDifference(got, want))
		}
	}
}

func TestRangesAddUpToTheWhole(t *testing.T) {
	for seed := range drawCount() / 5 {
		random := rand.New(rand.NewPCG(seed, 2))
		text, opts := strings.Repeat(drawLog(random), 1+random.IntN(3)), drawOptions(random)
		if opts.Multiline {
			continue
		}
		fork := random.Uint64()
		input := func() (pipeline.Input, int64) { return deliver(rand.New(rand.NewPCG(fork, 0)), text, &opts) }
		in, size := input()
		want, wantCount := searched(t, opts, in)
		got, count := "", int64(0)
		for start := int64(0); start < size; {
			in, _ = input()
			in.Range = &records.Range{Start: start, End: start + 1 + random.Int64N(size/2+1)}
			printed, selected := searched(t, opts, in)
			got, count, start = got+printed, count+selected, in.Range.End
		}
		if got != want || count != wantCount {
			t.Fatalf("seed %d, %+v: %d selected, want %d; %s", seed, opts, count, wantCount, firstDifference(got, want))
		}
	}
}

func TestMoreMatchesThanABatchRecords(t *testing.T) {
	opts := pipeline.Options{Spec: match.Spec{Patterns: []string{"a"}}, Rules: records.Rules{LineNumbers: true}, BlockSize: 1 << 20}
	text := strings.Repeat(strings.Repeat("aж", 700)+"\nb\n", 100)
	want, _ := newOracle(opts, text).output()
	for _, e := range []charset.Encoding{charset.UTF8, charset.UTF16BE} {
		data, _ := e.Encode("\uFEFF" + text)
		if got, _ := searched(t, opts, pipeline.Input{Data: data}); got != want {
			t.Errorf("%v: %s", e, firstDifference(got, want))
		}
	}
}

func TestLongRecordIsRefusedAndTheSearchGoesOn(t *testing.T) {
	text := "T a\n" + strings.Repeat("more\n", 20) + "T b\n" + strings.Repeat("more\n", 20) + "T a\nend\n"
	for _, size := range []int{8, 64, 0} {
		opts := pipeline.Options{
			Spec: match.Spec{Patterns: []string{"a"}}, Rules: records.Rules{LineNumbers: true, MaxLine: 50}, Record: new("^T"), BlockSize: size,
		}
		const want = "the record at byte 0 is longer than the limit of 50 bytes\n43:T [a]\n44:end\n"
		if got, _ := searched(t, opts, pipeline.Input{Reader: strings.NewReader(text)}); got != want {
			t.Errorf("blocks of %d: got %q", size, got)
		}
	}
}

type channelWriter chan string

func (c channelWriter) Write(p []byte) (int, error) {
	c <- marks.Replace(string(p))
	return len(p), nil
}

func TestStalledPipeShowsWhatIsDecided(t *testing.T) {
	for name, c := range map[string]struct {
		opts  pipeline.Options
		steps [][2]string // what is written, and what must then be printed
	}{
		"record": {
			pipeline.Options{Spec: match.Spec{Patterns: []string{"error"}}, And: []string{"disk"}, Record: new("^T")},
			[][2]string{{"T error\n at disk\n", "1:T [error]\n2: at disk\n"}, {" more\nT ok\n", "3: more\n"}},
		},
		"a match that ends as wrapped base64 does": {
			pipeline.Options{Spec: match.Spec{Patterns: []string{"0123456789abcdef0123"}, Also: disguise.Base64}},
			[][2]string{{"id 0123456789abcdef0123\n", "1:id [0123456789abcdef0123]\n"}},
		},
		"match across lines": {
			pipeline.Options{Spec: match.Spec{Patterns: []string{"a\nb"}, Multiline: true}},
			[][2]string{{"x\na\nb\n", "2:[a]\n3:[b]\n"}, {"a\nb\n", "4:[a]\n5:[b]\n"}},
		},
	} {
		c.opts.LineNumbers = true
		r, w := io.Pipe()
		printed, ended := make(channelWriter, 8), make(chan error)
		go func() {
			_, err := search(c.opts, pipeline.Input{Reader: r, Live: true, Threads: 2}, printed)
			ended <- err
		}()
		for _, step := range c.steps {
			if _, err := io.WriteString(w, step[0]); err != nil {
				t.Fatal(err)
			}
			select {
			case got := <-printed:
				if got != step[1] {
					t.Errorf("%s: got %q, want %q", name, got, step[1])
				}
			case <-time.After(time.Minute):
				t.Fatalf("%s: %q never came", name, step[1])
			}
		}
		if err := errors.Join(w.Close(), <-ended); err != nil || len(printed) > 0 {
			t.Errorf("%s: error %v, and %d more writes", name, err, len(printed))
		}
	}
}

func TestStringsDoNotDependOnBlocks(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	data, want := []byte("\x7fELF\x00\x00\x01\x02"), ""
	for i := range 600 {
		text := fmt.Sprintf("string %d %s", i, strings.Repeat("long ", random.IntN(2)*random.IntN(2)*random.IntN(2000)))
		stored, _ := []charset.Encoding{charset.UTF8, charset.UTF16LE}[i%2].Encode(text)
		if i%10 == 7 {
			want += fmt.Sprintf("%d:%s\n", len(data), strings.Replace(text, "7 ", "[7 ]", 1))
		}
		data = append(append(data, stored...), "\x00\x00\xff\xff\xff\x01"...)
	}
	for _, size := range []int{100, 5000, 0} {
		opts := pipeline.Options{Spec: match.Spec{Patterns: []string{"7 "}, Strings: true}, Rules: records.Rules{Binary: records.BinaryText}, BlockSize: size}
		if got, _ := searched(t, opts, pipeline.Input{Reader: bytes.NewReader(data), Threads: 2}); got != want {
			t.Errorf("blocks of %d: %s", size, firstDifference(got, want))
		}
	}
}

// Git puts a CR before the byte 0x0A that 上 holds, as before every other.
func TestNeedleAcrossDamageInALongLine(t *testing.T) {
	data, _ := charset.UTF16LE.Encode("\uFEFF" + strings.Repeat("a short line\r\n", 20) + strings.Repeat("and so on ", 5000) + "到上海了 and on\r\n")
	data = bytes.ReplaceAll(data, []byte("\n"), []byte("\r\n"))
	opts := pipeline.Options{Spec: match.Spec{Patterns: []string{"到上海"}}, Rules: records.Rules{Mode: records.CountLines}, BlockSize: 4096}
	if _, count := searched(t, opts, pipeline.Input{Data: data}); count != 1 {
		t.Errorf("%d lines selected", count)
	}
}

func TestEncodingThatChangesOnEveryLine(t *testing.T) {
	changesOnEveryLine(t, "needle", charset.UTF8)
	changesOnEveryLine(t, "иголка в стоге", charset.UTF8)
	changesOnEveryLine(t, "aiguille cachée", charset.Windows1252)
}

func changesOnEveryLine(t *testing.T, needle string, narrow charset.Encoding) {
	t.Helper()
	var data []byte
	var hits, numbered strings.Builder
	for i := range 3000 {
		line := fmt.Sprintf("%s %d\r\n", []string{"all is well", "a " + needle}[i%7/6], i)
		if i%7 == 6 {
			marked := strings.Replace(line, needle, "["+needle+"]", 1)
			fmt.Fprintf(&hits, "%d:%s", len(data), marked)
			fmt.Fprintf(&numbered, "%d:%s", i+1, marked)
		}
		stored, _ := []charset.Encoding{charset.UTF16LE, narrow}[i%2].Encode(line)
		data = append(data, stored...)
	}
	for want, numbers := range map[string]bool{hits.String(): false, numbered.String(): true} {
		opts := pipeline.Options{BlockSize: 10_000}
		opts.Patterns, opts.LineNumbers = []string{needle}, numbers
		if got, _ := searched(t, opts, pipeline.Input{Data: data, Threads: 2}); strings.ReplaceAll(got, "\xE9", "é") != want {
			t.Errorf("%s: %s", needle, firstDifference(got, want))
		}
	}
}

func TestLongLineInISO2022JPWithFewEscapes(t *testing.T) {
	page, _ := charset.Lookup("iso-2022-jp")
	prose := strings.Repeat("今日は朝から雨が降っています。", 700)
	data, _ := page.Encode(strings.Repeat("plain ", 9000) + prose + "会議室" + prose + " and " + prose[:450] + "会議室" + prose + "\n")
	code, _ := page.Encode("会議室")
	code = code[3 : len(code)-3]
	want := fmt.Sprintf("%d:会議室\n%d:会議室\n", bytes.Index(data, code), bytes.LastIndex(data, code))
	printsMatches(t, "会議室", data, want)
}

func TestLongLineInTwoPagesIsShownByItsCells(t *testing.T) {
	russian, _ := charset.Lookup("windows-1251")
	prose := strings.Repeat("Мы ещё не закончили работу, но скоро всё будет готово. ", 400)
	stored, _ := russian.Encode(prose + "Вот и отчёт за месяц. " + prose)
	data := []byte(prose + string(stored) + prose + "\n")
	word, _ := russian.Encode("отчёт")
	printsMatches(t, "отчёт", data, fmt.Sprintf("%d:отчёт\n", bytes.Index(data, word)))
}

// printsMatches checks the output of -o -b, however data is cut.
func printsMatches(t *testing.T, needle string, data []byte, want string) {
	t.Helper()
	for _, size := range []int{1000, 20000, 0} {
		for _, in := range []pipeline.Input{{Data: data}, {Reader: bytes.NewReader(data)}} {
			opts := pipeline.Options{Spec: match.Spec{Patterns: []string{needle}}, BlockSize: size}
			printing := &print.Options{OnlyMatching: true, ByteOffset: true, ToUTF8: true}
			opts.Detail = printing.Detail()
			searcher, err := pipeline.New(opts)
			if err != nil {
				t.Fatal(err)
			}
			var got strings.Builder
			printer, streams := print.New(printing, error.Error), output.NewStreams(&got, &got, false)
			printer.Begin(streams, "", false, -1)
			_, err = searcher.Search(in, printer)
			if err = errors.Join(err, streams.Flush()); err != nil || got.String() != want {
				t.Errorf("blocks of %d: error %v; %s", size, err, firstDifference(got.String(), want))
			}
		}
	}
}

// 上 holds the byte 0x0A, so a string with it has 8-bit lines, some of which may be long.
func TestWideStringOverLongLinesCountsOnce(t *testing.T) {
	lines, unbroken := strings.Repeat("他们在山上看见了很多东西", 900), strings.Repeat("他们看见了很多东西", 1200)
	stored, _ := charset.UTF16LE.Encode("朋友" + unbroken + lines + "朋友" + lines + unbroken + "朋友")
	noise := strings.Repeat("\x81\xE1", 40_000) // which makes the string's first and last lines long
	data := []byte("\x7FELF\x02\x01\x00\x00\x00\x03\x00\x00" + noise + string(stored) + noise + string(stored) + noise)
	for _, pattern := range []string{"朋友", "朋.?友"} {
		for _, size := range []int{1000, 20000, 70000, 0} {
			for _, in := range []pipeline.Input{{Data: data}, {Reader: bytes.NewReader(data)}} {
				opts := pipeline.Options{Rules: records.Rules{Mode: records.CountLines}, BlockSize: size}
				opts.Patterns, opts.Syntax = []string{pattern}, match.Extended
				if _, count := searched(t, opts, in); count != 2 {
					t.Errorf("%s in blocks of %d, mapped %t: %d strings, want 2", pattern, size, in.Data != nil, count)
				}
			}
		}
	}
}

func TestCodePageInATableWithBinaryFields(t *testing.T) {
	page, _ := charset.Lookup("866")
	cells := []string{"Я думаю, что это не смешно.", "Скажи, что нам теперь делать?", "Он знает, что мы здесь были", "Мы ещё не закончили работу."}
	data := []byte("TABLE\x00\x00\x01")
	for i := range 400 {
		cell, _ := page.Encode(cells[i%len(cells)])
		data = append(append(data, byte(i), byte(i>>8), 0, 0, byte(len(cell)), 0), cell...)
	}
	for _, mode := range []records.Mode{records.CountLines, records.CountOffsets} {
		opts := pipeline.Options{Spec: match.Spec{Patterns: []string{"что"}}, Rules: records.Rules{Mode: mode}}
		if _, count := searched(t, opts, pipeline.Input{Data: data}); count != 300 {
			t.Errorf("mode %d: %d selected, want 300", mode, count)
		}
	}
}

func TestPhraseInALineOfNoise(t *testing.T) {
	page, _ := charset.Lookup("windows-1251")
	phrase, _ := page.Encode("Не удалось открыть файл")
	noise := strings.Repeat("\x01\x83\xC4\x08\x00\x00\x0F\xB6\x04\xE8\x00", 40)
	data := []byte(noise + string(phrase) + "\x00" + noise + "\n")
	opts := pipeline.Options{Spec: match.Spec{Patterns: []string{"файл"}}, Rules: records.Rules{Mode: records.CountOffsets}}
	if _, count := searched(t, opts, pipeline.Input{Data: data}); count != 1 {
		t.Errorf("%d matches, want 1", count)
	}
}

// A hit in the other byte order is far from the match that selects its line.
func TestNetAsksAboutAllOfALineThatIsNeverCut(t *testing.T) {
	line := "first needle" + strings.Repeat(" and so on", 1200) + " 上海市浦东新区"
	wide, _ := charset.UTF16BE.Encode("needle")
	data, _ := charset.UTF16LE.Encode("\uFEFF" + line + string(charset.UTF16LE.AppendUTF8(nil, wide)) + "上海市浦东新区\r\n")
	searcher, err := pipeline.New(pipeline.Options{Spec: match.Spec{Patterns: []string{"needle"}}, Rules: records.Rules{Mode: records.CountLines}})
	if err != nil {
		t.Fatal(err)
	}
	printer := print.New(&print.Options{}, error.Error)
	printer.Begin(output.NewStreams(io.Discard, io.Discard, false), "", false, -1)
	result, err := searcher.Search(pipeline.Input{Data: data}, printer)
	if err != nil || result.Selected != 1 || result.RunnerUp != charset.Auto {
		t.Errorf("%d lines selected, a catch in %v, error %v", result.Selected, result.RunnerUp, err)
	}
}
