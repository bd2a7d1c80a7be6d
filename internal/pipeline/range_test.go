package pipeline_test

import (
	"bytes"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/pipeline"
	"github.com/u16find/u16find/internal/records"
)

// A skippingReader passes over bytes as a file does that is read and not mapped.
type skippingReader struct{ *bytes.Reader }

func (r skippingReader) Skip(n int64) { _, _ = r.Seek(n, io.SeekCurrent) }

func (r skippingReader) Since(n int64) io.ReaderAt {
	return io.NewSectionReader(r, r.Size()-int64(r.Len())-n, r.Size())
}

// unmapped returns data as an input of which only the start is in memory.
func unmapped(data []byte, within *records.Range) pipeline.Input {
	const start = 64 << 10
	rest := skippingReader{bytes.NewReader(data)}
	rest.Skip(start)
	return pipeline.Input{Data: data[:start], Reader: rest, Range: within}
}

func TestRangeTakesItsCodePageFromWhatItSkips(t *testing.T) {
	page, _ := charset.Lookup("windows-1251")
	filler := strings.Repeat("nothing to report in this line\n", 12000)
	before := filler + strings.Repeat("Мы ещё не закончили работу, но скоро всё будет готово.\n", 20) + filler + filler
	data, _ := page.Encode(before + "id=й\n" + filler)
	within := &records.Range{Start: int64(len(data) - len(filler) - 100), End: int64(len(data))}
	for needle, want := range map[string]int64{"й": 1, "é": 0} {
		opts := pipeline.Options{}
		opts.Patterns = []string{needle}
		for _, in := range []pipeline.Input{{Data: data, Range: within}, unmapped(data, within)} {
			if _, count := searched(t, opts, in); count != want {
				t.Errorf("%s, mapped %t: %d lines, want %d", needle, in.Reader == nil, count, want)
			}
		}
	}
}

// scripts returns characters to draw text from: those of each language's sample, and
// ranges that are no language.
func scripts(t *testing.T) (all [][]rune) {
	t.Helper()
	paths, _ := filepath.Glob("../encoding/detect/testdata/text/*")
	if len(paths) == 0 {
		t.Fatal("no samples")
	}
	for _, path := range paths {
		sample, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, []rune(strings.ReplaceAll(string(sample), "\n", " ")))
	}
	for _, span := range [][2]rune{{'0', '9'}, {0x4E00, 0x9FFF}, {0xAC00, 0xD7A3}, {0x2190, 0x28FF}, {0x1F300, 0x1F5FF}} {
		var chars []rune
		for i := range rune(4000) {
			chars = append(chars, span[0]+i*7919%(span[1]-span[0]+1))
		}
		all = append(all, chars)
	}
	return all
}

// drawLines draws about size characters, in lines of up to longest.
func drawLines(random *rand.Rand, chars []rune, size, longest int) string {
	var text []rune
	ending := []rune([]string{"\n", "\r\n"}[random.IntN(2)])
	for len(text) < size {
		for end := len(text) + 1 + random.IntN(longest); len(text) < end; {
			phrase := chars[random.IntN(len(chars)):]
			text = append(text, phrase[:min(len(phrase), 12)]...)
		}
		text = append(text, ending...)
	}
	return string(text)
}

func TestRangesAddUpInEveryScript(t *testing.T) {
	all := scripts(t)
	for seed := range drawCount() / 10 {
		random := rand.New(rand.NewPCG(seed, 3))
		chars, longest := all[int(seed)%len(all)], []int{200, 3000, 12_000, 100_000}[random.IntN(4)]
		var data []byte
		var forms []charset.Encoding
		for range 1 + random.IntN(3)/2 {
			e := []charset.Encoding{charset.UTF16LE, charset.UTF16BE, charset.UTF8, charset.UTF32LE, charset.UTF32BE}[random.IntN(2+random.IntN(4))]
			stored, _ := e.Encode([]string{"\uFEFF", "\uFEFF", ""}[random.IntN(3)] + drawLines(random, chars, 150_000, longest))
			data, forms = append(data, stored...), append(forms, e)
		}
		opts := pipeline.Options{BlockSize: 40_000}
		opts.Patterns = []string{""}
		want, _ := searched(t, opts, pipeline.Input{Data: data})
		for _, mapped := range []bool{true, false} {
			var got strings.Builder
			for start := int64(0); start < int64(len(data)); {
				in := pipeline.Input{Data: data, Range: &records.Range{Start: start, End: start + 100_000 + random.Int64N(200_000)}}
				if !mapped {
					in = unmapped(data, in.Range)
				}
				printed, _ := searched(t, opts, in)
				got.WriteString(printed)
				start = in.Range.End
			}
			if got.String() != want {
				t.Errorf("seed %d, %v, lines of %d, mapped %v, %.8q: %s", seed, forms, longest, mapped, string(chars), firstDifference(got.String(), want))
			}
		}
	}
}
